"""Which hexes are taken, and the way around them. The map has no edge."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, remove, vec
from mypy_extensions import i64

from rulewright.engine.hexes import DIRECTIONS, NOWHERE, directions_toward, distance, tile

if TYPE_CHECKING:
    from rulewright.engine.combatant import Combatant

# For each set of directions, held as bits: how many it has, and its first.
_HOW_MANY: Final = vec[i64]([bits.bit_count() for bits in range(64)])
_FIRST: Final = vec[i64]([DIRECTIONS[(bits & -bits).bit_length() - 1] for bits in range(64)])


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
        """A free hex next to `who`: nearer the goal if it can be, else no farther, else NOWHERE."""
        here = who.hex
        directions = self._free(here, directions_toward(here, goal))
        if not directions:
            directions = self._ways_around(here, goal)
        if not directions:
            return NOWHERE
        # Drawn by lot, since a fixed order would favour one edge of the map.
        skipped = who.draw_lot(_HOW_MANY[directions])
        while skipped:
            directions &= directions - 1
            skipped -= 1
        return here + _FIRST[directions]

    def has_way_toward(self, here: i64, goal: i64) -> bool:
        return self._free(here, directions_toward(here, goal)) != 0

    def _ways_around(self, here: i64, goal: i64) -> i64:
        """The free sidesteps and, if some open a way nearer, only those."""
        sidesteps: i64 = 0
        promising: i64 = 0
        for index in range(i64(6)):
            hex = here + DIRECTIONS[index]
            if distance(hex, goal) == distance(here, goal) and self.is_free(hex):
                sidesteps |= 1 << index
                if self.has_way_toward(hex, goal):
                    promising |= 1 << index
        return promising if promising else sidesteps

    def _free(self, here: i64, directions: i64) -> i64:
        untried = directions
        while untried:
            if not self.is_free(here + _FIRST[untried]):
                directions ^= untried & -untried
            untried &= untried - 1
        return directions
