"""The ground of a map: what is on each hex, and who can see whom across it."""

from collections.abc import Mapping
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rulewright.engine.hexes import Grid, along_line, axial, directions_from, distance

# What can be on a hex, one bit each.
OPEN: Final[i64] = 0
WALL: Final[i64] = 1
COVER: Final[i64] = 2
DIFFICULT: Final[i64] = 4

_SIGHTS_KEPT: Final[i64] = 1 << 15


@final
class Terrain:
    """A rectangle of hexes that never changes. Whatever lies beyond it counts as wall.

    Each hex has a numbered cell, laid out so that a step in one direction always adds the same.
    """

    def __init__(self, grid: Grid, columns: range, rows: range, ground: Mapping[int, int]) -> None:
        self.columns: Final = columns
        self.rows: Final = rows
        west, south = axial(grid(columns[0], rows[-1]))
        east, north = axial(grid(columns[-1], rows[0]))
        self._west: Final[i64] = west - 1
        self._north: Final[i64] = north - 1
        self._width: Final[i64] = east - west + 3
        self._height: Final[i64] = south - north + 3
        self.cells: Final[i64] = self._width * self._height
        self.ground: Final = vec[i64]([WALL] * self.cells)  # by cell
        self.hexes: Final = vec[i64]([0] * self.cells)  # by cell
        self.edge: Final[list[int]] = []  # the hexes from which one can leave the map
        self._sights: Final = vec[i64]([0] * _SIGHTS_KEPT)
        for column in columns:
            for row in rows:
                hex = grid(column, row)
                self.ground[self.cell(hex)] = ground.get(hex, 0)
                self.hexes[self.cell(hex)] = hex
                is_inside = columns[0] < column < columns[-1] and rows[0] < row < rows[-1]
                if not is_inside and not self.has(hex, WALL):
                    self.edge.append(hex)
        corner = grid(columns[0], rows[0])
        self.steps: Final = vec[i64](
            [self.cell(corner + step) - self.cell(corner) for step in directions_from(corner)]
        )

    def cell(self, hex: i64) -> i64:
        across, along = axial(hex)
        across -= self._west
        along -= self._north
        if across < 0 or across >= self._width or along < 0 or along >= self._height:
            return 0
        return across * self._height + along

    def contains(self, hex: i64) -> bool:
        return self.hexes[self.cell(hex)] == hex

    def has(self, hex: i64, feature: i64) -> bool:
        return self.ground[self.cell(hex)] & feature != 0

    def in_sight(self, one: i64, other: i64) -> bool:
        """The same both ways. A line along the side of two hexes is blocked only by both."""
        pair = self.cell(min(one, other)) * self.cells + self.cell(max(one, other)) + 1
        place = (pair * 2_654_435_761 >> 16) & (_SIGHTS_KEPT - 1)
        known = self._sights[place]
        if known >> 1 != pair:
            known = self._sights[place] = pair << 1 | i64(self._is_clear(one, other))
        return known & 1 != 0

    def _is_clear(self, one: i64, other: i64) -> bool:
        for step in range(i64(1), distance(one, other)):
            left, right = along_line(one, other, step)
            if self.has(left, WALL) and self.has(right, WALL):
                return False
        return True

    def shelters(self, target: i64, attacker: i64) -> bool:
        """Whether the target is in cover, or right behind it as the attacker sees it."""
        if self.has(target, COVER):
            return True
        if distance(target, attacker) < 2:
            return False
        left, right = along_line(target, attacker, 1)
        return self.has(left, COVER) or self.has(right, COVER)
