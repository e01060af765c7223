"""What a fight takes a campaign file to say."""

from dataclasses import dataclass
from typing import Any

from rulewright.engine.system import System
from rulewright.errors import InputError
from rulewright.files.campaigns import Campaign
from rulewright.files.documents import Document
from rulewright.files.encounter_schema import Member
from rulewright.names import spelling_in


@dataclass(frozen=True)
class Ledger:
    members: dict[str, Document]
    rules: dict[str, Document]  # its own, by section

    def awards(self, member: str) -> dict[str, int]:
        return {name: int(each) for name, each in self.members[member].get("awards", {}).items()}


class ChangedMeanwhile(InputError):
    pass


def ledger_of(campaign: Campaign, system: System[Any, Any]) -> Ledger:
    keys = [*Member.model_fields, *system.character_file.known_keys(), "awards"]
    members = {
        name: {spelling_in(keys, key): value for key, value in table.items()}
        for name, table in campaign.members.items()
    }
    return Ledger(members, campaign.file.own_rules())
