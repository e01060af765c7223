"""Drawing up an encounter's combatants: their names, their tactics and where they stand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulewright.engine.game import Game
from rulewright.engine.hexes import NOWHERE, hex_at
from rulewright.engine.lineup import Entrant, Lineup, Tactic
from rulewright.errors import FieldError
from rulewright.files.documents import blame
from rulewright.files.encounter_schema import EncounterFile, Member, SideFile
from rulewright.files.placement import Spot, place
from rulewright.names import fold, look_up


@dataclass(frozen=True)
class Recruit:
    """One `[[side.member]]` table, and the character that its system built from it."""

    side: int
    member: Member
    character: Any


def draw_up(
    file: EncounterFile, recruits: list[Recruit], game: Game, tactics: Sequence[Tactic]
) -> Lineup:
    _check_sides(file.side)
    entrants: list[Entrant] = []
    spots: list[Spot] = []
    for recruit in recruits:
        side, member = file.side[recruit.side], recruit.member
        with blame(f"side {side.name!r} > member {member.name!r}"):
            tactic = _tactic(member.tactic or side.tactic, tactics)
            spots += _spots(recruit.side, side, member)
        entrants += [
            Entrant(member.name, recruit.side, recruit.character, tactic, NOWHERE)
        ] * member.count
    names = list(_numbered([entrant.name for entrant in entrants]))
    hexes = place([replace(spot, name=name) for spot, name in zip(spots, names, strict=True)])
    entrants = [
        replace(entrant, name=name, hex=hex)
        for entrant, name, hex in zip(entrants, names, hexes, strict=True)
    ]
    return Lineup([side.name for side in file.side], entrants, game)


def _check_sides(sides: list[SideFile]) -> None:
    if len(sides) < 2:
        raise FieldError("side", "a fight needs at least two [[side]] tables")
    for name, count in Counter(side.name for side in sides).items():
        if count > 1:
            raise FieldError("side", f"{count} sides are named {name!r}")


def _tactic(name: str | None, tactics: Sequence[Tactic]) -> Tactic:
    with blame("tactic"):
        return look_up("tactic", name or tactics[0].name, {each.name: each for each in tactics})


def _spots(side_index: int, side: SideFile, member: Member) -> Iterator[Spot]:
    if len(member.at) not in (0, 1, member.count):
        raise FieldError("at", f"{len(member.at)} positions for a count of {member.count}")
    positions = member.at or (side.at,)
    for copy in range(member.count):
        position = positions[min(copy, len(positions) - 1)]
        hex = None if position is None else hex_at(*position)
        yield Spot(member.name, side_index, hex, exact=copy < len(member.at))


def _numbered(names: list[str]) -> Iterator[str]:
    """Tells namesakes apart: Lizardman 1, Lizardman 2."""
    counts = Counter(fold(name) for name in names)
    last: Counter[str] = Counter()
    for name in names:
        if counts[fold(name)] == 1:
            yield name
            continue
        last[fold(name)] += 1
        while fold(f"{name} {last[fold(name)]}") in counts:
            last[fold(name)] += 1
        yield f"{name} {last[fold(name)]}"
