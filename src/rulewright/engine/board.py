"""Which hexes are taken, and the way around them. The map has no edge."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, remove, vec
from mypy_extensions import i64

from rulewright.engine.hexes import DIRECTIONS, NOWHERE, distance, tile

if TYPE_CHECKING:
    from rulewright.engine.combatant import Combatant


@final
class Board:
    """An index of where standing combatants are. The fallen block nobody."""

    def __init__(self) -> None:
        self._taken_by_tile: Final = vec[vec[i64]]([vec[i64]() for _ in range(256)])

    def occupy(self, hex: i64) -> None:
        if hex != NOWHERE:
            self._taken_by_tile[tile(hex)] = append(self._taken_by_tile[tile(hex)], hex)

    def vacate(self, hex: i64) -> None:
        if hex != NOWHERE:
            self._taken_by_tile[tile(hex)] = remove(self._taken_by_tile[tile(hex)], hex)

    def is_free(self, hex: i64) -> bool:
        return hex not in self._taken_by_tile[tile(hex)]

    def move(self, who: Combatant, hex: i64) -> None:
        self.vacate(who.hex)
        self.occupy(hex)
        who.hex = hex

    def step_toward(self, who: Combatant, goal: i64) -> i64:
        """A free hex next to `who` that is nearer the goal, or else beside a free way to it."""
        here = who.hex
        gap = distance(here, goal)
        nearer = self._free_directions(here, goal, gap - 1)
        if nearer:
            return here + _any_direction(who, nearer)
        promising: i64 = 0
        level = self._free_directions(here, goal, gap)
        for index in range(i64(6)):
            if level >> index & 1 and self._free_directions(
                here + DIRECTIONS[index], goal, gap - 1
            ):
                promising |= 1 << index
        if not level:
            return NOWHERE
        return here + _any_direction(who, promising if promising else level)

    def _free_directions(self, here: i64, goal: i64, wanted_gap: i64) -> i64:
        """One bit for each direction that leads to a free hex so far from the goal."""
        directions: i64 = 0
        for index in range(i64(6)):
            hex = here + DIRECTIONS[index]
            if distance(hex, goal) == wanted_gap and self.is_free(hex):
                directions |= 1 << index
        return directions


def _any_direction(who: Combatant, directions: i64) -> i64:
    """Drawn by lot, since a fixed order would favour one edge of the map."""
    count: i64 = 0
    for index in range(i64(6)):
        count += directions >> index & 1
    skipped = who.draw_lot(count)
    while skipped:
        directions &= directions - 1
        skipped -= 1
    first: i64 = 0
    while not directions >> first & 1:
        first += 1
    return DIRECTIONS[first]
