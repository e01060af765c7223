"""Where a live fight starts from."""

from collections.abc import Sequence
from pathlib import Path

from rulewright.errors import InputError, about
from rulewright.files.documents import read
from rulewright.files.encounters import Encounter, load_encounter, load_party
from rulewright.files.kinds import kind_of
from rulewright.files.ledgers import ledger_of
from rulewright.table.position import Position, Seat


def load_source(path: Path, rules: Sequence[Path]) -> Encounter:
    document = read(path)
    with about(str(path)):
        kind = kind_of(document)
        if kind not in ("encounter", "campaign"):
            raise InputError(f"a table needs an encounter or a campaign, not a {kind} file")
    return (load_party if kind == "campaign" else load_encounter)(path, list(rules))


def first_position(encounter: Encounter) -> Position:
    """A person runs everyone, and the program rolls."""
    fight, party = encounter.start(), encounter.party
    if len(fight.sides) == 1:
        fight.winner = 0
    seats, ledger = [Seat()] * len(fight.combatants), None
    if party is not None:
        ledger = ledger_of(party.campaign, encounter.system)
        side = (each for each in fight.combatants if each.side == party.side)
        for name, who in zip(party.present, side, strict=False):
            seats[who.id] = Seat(awards=ledger.awards(name))
    return Position(fight.snapshot().by_name(), tuple(seats), None, None, 0, {}, ledger)
