"""Which hexes are taken, and the way around them on open ground."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, remove, vec
from mypy_extensions import i64

from rulewright.engine.hexes import (
    DIRECTIONS,
    NOWHERE,
    directions_from,
    directions_toward,
    distance,
    tile,
)
from rulewright.engine.terrain import WALL, Terrain

if TYPE_CHECKING:
    from rulewright.engine.combatant import Combatant

# For each set of directions, held as bits: how many it has, and its first.
_HOW_MANY: Final = vec[i64]([bits.bit_count() for bits in range(64)])
_FIRST: Final = vec[i64]([DIRECTIONS[(bits & -bits).bit_length() - 1] for bits in range(64)])


@final
class Board:
    """An index of where standing combatants are. The fallen block nobody."""

    def __init__(self, sides: list[int]) -> None:
        """`sides` has each combatant's, by id."""
        self._taken_by_tile: Final = vec[vec[i64]]([vec[i64]() for _ in range(256)])
        self._sides: Final = vec[i64](sides)
        self._hexes: Final = vec[i64]([NOWHERE] * len(sides))  # by id
        self._nearest: Final = vec[i64]([0] * len(sides))

    def occupy(self, who: Combatant) -> None:
        hex = who.hex
        if hex != NOWHERE:
            self._taken_by_tile[tile(hex)] = append(self._taken_by_tile[tile(hex)], hex)
            self._hexes[who.id] = hex

    def vacate(self, who: Combatant) -> None:
        hex = who.hex
        if hex != NOWHERE:
            self._taken_by_tile[tile(hex)] = remove(self._taken_by_tile[tile(hex)], hex)
            self._hexes[who.id] = NOWHERE

    def nearest_foes(self, who: Combatant, within: i64) -> vec[i64]:
        """Their ids, in order. All who are within that distance count as equally near."""
        here, side, sides, hexes = who.hex, who.side, self._sides, self._hexes
        least = distance(here, NOWHERE) - 1  # so those who are not standing never count
        nearest, count = self._nearest, i64(0)
        for id in range(i64(len(hexes))):
            if sides[id] != side:
                # Without branches, which the processor would guess wrong half of the time.
                gap = max(distance(here, hexes[id]), within)
                count *= i64(gap >= least)
                nearest[count] = id
                count += i64(gap <= least)
                least = min(least, gap)
        return nearest[:count]

    def is_free(self, hex: i64) -> bool:
        return hex not in self._taken_by_tile[tile(hex)]

    def move(self, who: Combatant, hex: i64) -> None:
        if who.is_standing:
            self.vacate(who)
            who.hex = hex
            self.occupy(who)
        else:
            who.hex = hex

    def room_near(self, hex: i64, terrain: Terrain | None) -> list[int]:
        """The free hexes that are the shortest walk from this one or, failing any, itself."""
        if not self.is_free(hex):
            for ring in rings_around(hex, terrain):
                if free := [near for near in ring if self.is_free(near)]:
                    return free
        return [hex]

    def step_toward(self, who: Combatant, goal: i64) -> i64:
        """A free hex next to `who`: nearer the goal if it can be, else no farther, else NOWHERE."""
        here = who.hex
        directions = self._free(here, directions_toward(here, goal))
        if not directions:
            directions = self._ways_around(here, goal)
        return step_by_lot(who, directions)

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


def step_by_lot(who: Combatant, directions: i64) -> i64:
    """The next hex in one of these directions. A fixed order would favour one edge of the map."""
    if not directions:
        return NOWHERE
    skipped = who.draw_lot(_HOW_MANY[directions])
    while skipped:
        directions &= directions - 1
        skipped -= 1
    return who.hex + _FIRST[directions]


def rings_around(centre: i64, terrain: Terrain | None) -> Iterator[list[int]]:
    """The hexes that are one step's walk away, then two, and so on."""
    ring: list[int] = [centre]
    seen = set(ring)
    while ring:
        near = {hex + int(step) for hex in ring for step in directions_from(centre)} - seen
        seen |= near
        ring = sorted([hex for hex in near if terrain is None or not terrain.has(hex, WALL)])
        yield ring
