"""Where a map's cells lie in its drawing. All corners are whole numbers, so edges meet exactly."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rulewright.table.offers import Cell

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, width and height

CELL = 52  # from one centre to the next one down


@dataclass(frozen=True)
class Lattice:
    across: int  # from one column to the next
    drop: int  # of odd columns
    corners: tuple[Point, ...]  # clockwise
    beyond: tuple[Point, ...]  # the centre of the cell past the edge that follows each corner

    def centre(self, cell: Cell) -> Point:
        column, row = cell
        return column * self.across, row * CELL + column % 2 * self.drop

    def box(self, cells: Iterable[Cell], margin: float) -> Box:
        """Around their centres, with so many cells to spare."""
        xs, ys = zip(*map(self.centre, cells), strict=True)
        spare = round(margin * CELL)
        left, top = min(xs) - spare, min(ys) - spare
        return left, top, max(xs) + spare - left, max(ys) + spare - top


SQUARES = Lattice(
    CELL,
    0,
    ((-26, -26), (26, -26), (26, 26), (-26, 26)),
    ((0, -52), (52, 0), (0, 52), (-52, 0)),
)
HEXES = Lattice(
    45,
    26,
    ((-15, -26), (15, -26), (30, 0), (15, 26), (-15, 26), (-30, 0)),
    ((0, -52), (45, -26), (45, 26), (0, 52), (-45, 26), (-45, -26)),
)


@lru_cache(maxsize=64)
def outline(lattice: Lattice, cells: frozenset[Cell]) -> str:
    """An SVG path around these cells, holes included."""
    centres = set(map(lattice.centre, cells))
    sides = pairwise([*lattice.corners, lattice.corners[0]])
    onward: dict[Point, list[Point]] = {}
    for ((x1, y1), (x2, y2)), (dx, dy) in zip(sides, lattice.beyond, strict=True):
        for x, y in centres:
            if (x + dx, y + dy) not in centres:
                onward.setdefault((x + x1, y + y1), []).append((x + x2, y + y2))
    loops = []
    for start, ends in onward.items():
        while ends:
            loop = [ends.pop()]
            while loop[-1] != start:
                loop.append(onward[loop[-1]].pop())
            loops.append(f"M{' '.join(f'{x} {y}' for x, y in loop)}Z")
    return "".join(loops)
