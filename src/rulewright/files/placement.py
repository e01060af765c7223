"""Finding a hex for everyone from the positions that an encounter gives."""

from dataclasses import dataclass

from rulewright.engine.hexes import NOWHERE, column_and_row, distance, hex_at, hex_name
from rulewright.errors import InputError


@dataclass(frozen=True)
class Spot:
    """Where a combatant starts: on `hex` if it is `exact`, else as near as there is room."""

    name: str
    side: int
    hex: int | None
    exact: bool


def place(spots: list[Spot]) -> list[int]:
    """A hex for each spot. If none has a position, the fight has no map."""
    anchors = [spot.hex for spot in spots if spot.hex is not None]
    if not anchors:
        return [NOWHERE] * len(spots)
    taken: dict[int, int] = {}
    for index, spot in sorted(enumerate(spots), key=lambda pair: not pair[1].exact):
        if spot.hex is None:
            raise InputError(f"{spot.name}: at: needs a position, since others have one")
        if spot.exact and spot.hex in taken:
            other = spots[taken[spot.hex]].name
            raise InputError(f"{spot.name}: at: {other} is already on {hex_name(spot.hex)}")
        foes = {hex for hex, each in zip(anchors, spots, strict=False) if each.side != spot.side}
        taken[_free_hex_near(spot.hex, foes, taken)] = index
    return sorted(taken, key=taken.__getitem__)


def _free_hex_near(anchor: int, foes: set[int], taken: dict[int, int]) -> int:
    """Forms a group up abreast and then behind, facing its foes, the same way on any side."""
    column, row = column_and_row(anchor)
    facing = sum(_point(foe) - _point(anchor) for foe in foes) or 1

    def preference(hex: int) -> tuple[bool, float, float]:
        offset = (_point(hex) - _point(anchor)) / facing * abs(facing)
        ahead, aside = round(offset.real, 6), round(offset.imag, 6)
        return ahead > 0, abs(ahead), aside

    radius = 0
    while True:
        span = range(-radius, radius + 1)
        near = (hex_at(column + across, row + down) for across in span for down in span)
        free = [hex for hex in near if hex not in taken and distance(hex, anchor) == radius]
        if behind := [hex for hex in free if not preference(hex)[0]]:
            return min(behind, key=preference)
        radius += 1


def _point(hex: int) -> complex:
    column, row = column_and_row(hex)
    return complex(column * 3**0.5 / 2, row + column % 2 / 2)
