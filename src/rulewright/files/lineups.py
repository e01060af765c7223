"""Drawing up an encounter's combatants: their names, tactics, places, times and plans."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from rulewright.engine.fight import Fight
from rulewright.engine.game import Game
from rulewright.engine.hexes import NOWHERE, Grid, column_and_row
from rulewright.engine.lineup import AS_RULED, LOOK_AHEAD, Entrant, Lineup, Tactic
from rulewright.engine.plans import Plan
from rulewright.engine.priorities import NO_PRIORITIES, TRAITS, Priorities
from rulewright.engine.system import System
from rulewright.engine.terrain import Terrain
from rulewright.errors import FieldError, InputError, Problems, about
from rulewright.files.encounter_schema import EncounterFile, Member, PrioritiesFile, SideFile
from rulewright.files.map_schema import MapFile
from rulewright.files.maps import build_terrain
from rulewright.files.placement import Spot, place
from rulewright.files.plans import Roster, plan_for
from rulewright.files.priorities import check_uses, priorities_from
from rulewright.names import fold, look_up

MOST_TO_FORESEE = 40


@dataclass(frozen=True)
class Recruit:
    """One `[[side.member]]` table, and the character that its system built from it."""

    side: int
    member: Member
    character: Any


def draw_up(
    file: EncounterFile,
    recruits: list[Recruit],
    game: Game,
    system: System[Any, Any],
    problems: Problems,
) -> Lineup:
    """It is fit to play only if no problems have been noted."""
    with problems.about():
        _check_sides(file.side)
    entrants: list[Entrant] = []
    listed: list[Recruit] = []  # those who are among the entrants
    spots: list[Spot] = []
    for recruit in recruits:
        side, member = file.side[recruit.side], recruit.member
        with problems.about(_place_of(recruit, file)):
            _check_in_time("arrives", _arrival(side, member), file, system)
            entrant = _entrant(recruit, side, system.tactics)
            spots += list(_spots(recruit.side, side, member, system.grid))
            entrants += [entrant] * member.count
            listed.append(recruit)
    terrain = None
    with problems.about("map"):
        terrain = _terrain(file.map, spots, system) if file.map else None
    shared_names = [entrant.name for entrant in entrants]
    names = list(numbered(shared_names))
    hexes = [NOWHERE] * len(names)
    with problems.about():
        spots = [replace(spot, name=name) for spot, name in zip(spots, names, strict=True)]
        hexes = place(spots, terrain)
    entrants = [
        replace(entrant, name=name, hex=hex)
        for entrant, name, hex in zip(entrants, names, hexes, strict=True)
    ]
    roster = Roster(entrants, shared_names)
    plans = _plans(file, roster, system, problems)
    entrants = list(_with_priorities(file, listed, roster, game, problems))
    lineup = Lineup([side.name for side in file.side], entrants, game, plans, terrain)
    if lineup.needs_a_referee and not system.has_referee:
        raise InputError(f"{system.name} has no surprise, morale, reinforcements or objectives")
    check_crowd(entrants)
    is_built = not problems.found and all(each.character is not None for each in listed)
    if is_built and any(each.priorities.use for each in entrants):
        _check_uses(file, listed, system.start(lineup), problems)
    return lineup


def check_crowd(entrants: Sequence[Entrant]) -> None:
    if len(entrants) > MOST_TO_FORESEE and any(each.tactic.looks_ahead for each in entrants):
        raise FieldError(
            "tactic",
            f"{LOOK_AHEAD} is too slow for more than {MOST_TO_FORESEE} combatants,"
            f" and there are {len(entrants):,}",
        )


def _place_of(recruit: Recruit, file: EncounterFile) -> str:
    return f"side {file.side[recruit.side].name!r} > member {recruit.member.name!r}"


def _with_priorities(
    file: EncounterFile, recruits: list[Recruit], roster: Roster, game: Game, problems: Problems
) -> Iterator[Entrant]:
    def read(table: PrioritiesFile | None, side: int, place: str) -> Priorities:
        def find(name: str) -> list[int]:
            return roster.find(name, "foe or trait", side.__ne__, "is on this side", TRAITS)

        with problems.about(place):
            return NO_PRIORITIES if table is None else priorities_from(table, game, find)
        return NO_PRIORITIES

    shared = [read(side.priorities, at, f"side {side.name!r}") for at, side in enumerate(file.side)]
    entrants = iter(roster.entrants)
    for recruit in recruits:
        table, side = recruit.member.priorities, recruit.side
        own = shared[side] if table is None else read(table, side, _place_of(recruit, file))
        for entrant in islice(entrants, recruit.member.count):
            yield replace(entrant, priorities=own)


def _check_uses(
    file: EncounterFile, recruits: list[Recruit], fight: Fight[Any], problems: Problems
) -> None:
    first = 0
    for recruit in recruits:
        with problems.about(_place_of(recruit, file)):
            if (who := fight.combatants[first]).priorities.use:
                check_uses(fight, who)
        first += recruit.member.count


def _plans(
    file: EncounterFile, roster: Roster, system: System[Any, Any], problems: Problems
) -> list[Plan]:
    plans = []
    for index, side in enumerate(file.side):
        with problems.about(f"side {side.name!r}"):
            if side.victory:
                _check_in_time("victory > survive_until", side.victory.survive_until, file, system)
        with problems.about(f"side {side.name!r}"):
            plans.append(plan_for(index, side, roster))
    return plans


def _entrant(recruit: Recruit, side: SideFile, tactics: Sequence[Tactic]) -> Entrant:
    member = recruit.member
    arrives = _arrival(side, member)
    if arrives and member.surprised:
        raise FieldError("surprised", "is only for those who are there from the start")
    surprised = side.surprised if member.surprised is None else member.surprised
    return Entrant(
        name=member.name,
        side=recruit.side,
        character=recruit.character,
        tactic=_tactic(member.tactic or side.tactic, tactics),
        hex=NOWHERE,
        arrives=arrives,
        surprised=0 if arrives else AS_RULED if surprised is True else int(surprised),
    )


def _arrival(side: SideFile, member: Member) -> int:
    return member.arrives or side.arrives or 0


def _check_in_time(
    field: str, time: int | None, file: EncounterFile, system: System[Any, Any]
) -> None:
    limit, unit = file.time_limit or system.time_limit, system.time_unit
    if time is not None and time > limit:
        raise FieldError(
            field, f"{unit} {time:,} is after the fight stops, at {limit:,}; raise time_limit"
        )


def _terrain(file: MapFile, spots: list[Spot], system: System[Any, Any]) -> Terrain:
    if not system.has_terrain:
        raise InputError(f"{system.name} has no movement, so it cannot use a map")
    positions = [column_and_row(spot.hex) for spot in spots if spot.hex is not None]
    if not positions:
        raise InputError("nobody has a position on it; give each side or member at = [column, row]")
    return build_terrain(file, system.grid, positions)


def _check_sides(sides: list[SideFile]) -> None:
    for name, count in Counter(side.name for side in sides).items():
        if count > 1:
            raise FieldError("side", f"{count} sides are named {name!r}")


def _tactic(name: str | None, tactics: Sequence[Tactic]) -> Tactic:
    with about("tactic"):
        return look_up("tactic", name or tactics[0].name, {each.name: each for each in tactics})


def _spots(side_index: int, side: SideFile, member: Member, grid: Grid) -> Iterator[Spot]:
    if len(member.at) not in (0, 1, member.count):
        raise FieldError("at", f"{len(member.at)} positions for a count of {member.count}")
    positions = member.at or (side.at,)
    for copy in range(member.count):
        position = positions[min(copy, len(positions) - 1)]
        hex = None if position is None else grid(*position)
        yield Spot(member.name, side_index, hex, copy < len(member.at), _arrival(side, member))


def numbered(names: list[str]) -> Iterator[str]:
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
