"""Finding a hex for everyone from the positions that an encounter gives."""

from collections import defaultdict
from dataclasses import dataclass

from rulewright.engine.board import rings_around
from rulewright.engine.hexes import NOWHERE, column_and_row, hex_name, is_square
from rulewright.engine.terrain import WALL, Terrain
from rulewright.errors import InputError, about
from rulewright.files.maps import off_the_map

# Rather than stand so many hexes farther back, one of a group that walls hem in stands in front.
_TOO_FAR_BACK = 3


@dataclass(frozen=True)
class Spot:
    """Where a combatant starts: on `hex` if it is `exact`, else as near as there is room."""

    name: str
    side: int
    hex: int | None
    exact: bool
    arrives: int


def place(spots: list[Spot], terrain: Terrain | None) -> list[int]:
    """A hex for each spot. If none has a position, the fight has no map.

    Only those who enter at the same time are kept off each other's hexes.
    """
    anchors = {(spot.side, spot.hex) for spot in spots if spot.hex is not None}
    if not anchors:
        return [NOWHERE] * len(spots)
    hexes = [NOWHERE] * len(spots)
    _check_that_sides_start_apart(spots)
    waves: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for index, spot in sorted(enumerate(spots), key=lambda pair: not pair[1].exact):
        taken = waves[spot.arrives]
        with about(f"{spot.name}: at"):
            anchor = _checked_anchor(spot, taken, terrain)
            foes = {hex for side, hex in anchors if side != spot.side}
            hexes[index] = _free_hex_near(anchor, foes, taken, terrain)
        taken[hexes[index]] = spot.name
    return hexes


def _check_that_sides_start_apart(spots: list[Spot]) -> None:
    """Whichever formed up first round a shared hex would get the better ground."""
    first: dict[tuple[int, int], Spot] = {}
    for spot in spots:
        if spot.hex is not None:
            other = first.setdefault((spot.hex, spot.arrives), spot)
            if other.side != spot.side:
                taken = f"{other.name} is already on {hex_name(spot.hex)}"
                raise InputError(f"{spot.name}: at: {taken}, and is on another side")


def _checked_anchor(spot: Spot, taken: dict[int, str], terrain: Terrain | None) -> int:
    if spot.hex is None:
        raise InputError("needs a position, since others have one")
    if spot.exact and spot.hex in taken:
        raise InputError(f"{taken[spot.hex]} is already on {hex_name(spot.hex)}")
    if terrain and not terrain.contains(spot.hex):
        raise InputError(off_the_map(column_and_row(spot.hex), terrain.columns, terrain.rows))
    if terrain and terrain.has(spot.hex, WALL):
        raise InputError(f"{hex_name(spot.hex)} is a wall")
    return spot.hex


def _free_hex_near(
    anchor: int, foes: set[int], taken: dict[int, str], terrain: Terrain | None
) -> int:
    """Forms a group up abreast and then behind, facing its foes, the same way on any side."""
    if anchor not in taken:
        return anchor
    facing = sum(_point(foe) - _point(anchor) for foe in foes) or 1

    def preference(hex: int) -> tuple[bool, float, float]:
        offset = (_point(hex) - _point(anchor)) / facing * abs(facing)
        ahead, aside = round(offset.real, 6), round(offset.imag, 6)
        return ahead > 0, abs(ahead), aside

    in_front: list[int] = []  # the best of each ring that has no room behind
    for ring in rings_around(anchor, terrain):
        if free := [hex for hex in ring if hex not in taken]:
            best = min(free, key=preference)
            if not preference(best)[0]:
                return best
            in_front.append(best)
            if terrain and len(in_front) == _TOO_FAR_BACK:
                break
    if not in_front:
        raise InputError(f"the map leaves no room around {hex_name(anchor)}")
    return in_front[0]


def _point(hex: int) -> complex:
    column, row = column_and_row(hex)
    if is_square(hex):
        return complex(column, row)
    return complex(column * 3**0.5 / 2, row + column % 2 / 2)
