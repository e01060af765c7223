"""All that went into a finding, so that it can be found again."""

from dataclasses import dataclass, field
from typing import Any

from rulewright.files.documents import Document
from rulewright.files.encounters import Encounter


@dataclass(frozen=True)
class Input:
    name: str
    system: str
    changes: list[str]
    house_rules: list[str]
    off: list[str]  # the ids of rules
    rulings: dict[str, str | int]  # those that are changed
    usual_rulings: dict[str, str | int]  # all the others
    tactics: dict[str, str]  # by combatant
    document: Document  # the encounter in full, which names no other file


@dataclass(frozen=True)
class Record:
    inputs: list[Input]
    settings: dict[str, Any]  # those of the question
    seed: int
    fights: int  # in all, with those of any pilot
    precision: float | None
    version: str
    plugins: list[str]
    command: str = field(compare=False)  # "" if it was not asked by one
    seconds: float = field(compare=False)
    resumed: int = field(compare=False)  # the fights that an interrupted run had already played
    unit: str = "fights"  # what `fights` and `resumed` count


def input_of(encounter: Encounter) -> Input:
    game = encounter.lineup.game
    changed = game.rulings.changes
    return Input(
        name=encounter.name,
        system=encounter.system.name,
        changes=list(encounter.changes),
        house_rules=game.house_rules,
        off=sorted(game.off),
        rulings=changed,
        usual_rulings={
            id: next(iter(ruling.choices), ruling.number)
            for id, ruling in game.book.rulings.items()
            if id not in changed and not ruling.is_switch
        },
        tactics={each.name: each.policy for each in encounter.lineup.entrants},
        document=encounter.document,
    )
