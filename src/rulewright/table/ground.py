"""The map as plain data: its cells, and where on it someone can strike and go."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from rulewright.engine.combatant import Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.hexes import NOWHERE, Grid, column_and_row, distance, is_square
from rulewright.engine.terrain import COVER, DIFFICULT, WALL, Terrain
from rulewright.engine.turns import Wish
from rulewright.table.offers import Cell, command_for, command_to_place
from rulewright.table.play import Play

_HORIZON = 26  # how far ranges are followed across ground that has no edge


@dataclass(frozen=True)
class Ground:
    is_square: bool  # or else hexes, whose odd columns sit half a hex lower
    corners: tuple[Cell, Cell] | None = None  # top left and bottom right, if it has an edge
    walls: frozenset[Cell] = frozenset()
    cover: frozenset[Cell] = frozenset()
    difficult: frozenset[Cell] = frozenset()


@dataclass(frozen=True)
class Stride:
    """A way to move, and where it gets to in a round."""

    label: str
    wish: Wish
    cells: frozenset[Cell]

    def command(self, cell: Cell) -> str:
        return command_for(self.wish, f"{cell[0]} {cell[1]}")


@dataclass(frozen=True)
class Ranges:
    who: int
    reach: frozenset[Cell]  # of its usual attack. Empty if that goes past the horizon.
    strides: tuple[Stride, ...]  # the easiest first


def ground_of(play: Play) -> Ground | None:
    """None for a fight with no map."""
    return ground_under(play.fight, play.encounter.system.grid)


def ground_under(fight: Fight[Any], grid: Grid) -> Ground | None:
    if all(each.hex == NOWHERE for each in fight.combatants):
        return None
    return _ground(grid, fight.terrain)


@lru_cache(maxsize=8)
def _ground(grid: Grid, terrain: Terrain | None) -> Ground:
    if terrain is None:
        return Ground(is_square(grid(0, 0)))
    columns, rows = terrain.columns, terrain.rows
    features = (
        frozenset(cell for cell in product(columns, rows) if terrain.has(grid(*cell), feature))
        for feature in (WALL, COVER, DIFFICULT)
    )
    corners = (columns[0], rows[0]), (columns[-1], rows[-1])
    return Ground(is_square(grid(0, 0)), corners, *features)


def ranges_of(play: Play, unseen: Collection[int] = ()) -> Ranges | None:
    """For whoever has the turn. Those who are `unseen` leave no trace in it."""
    who = play.whose_turn
    if who is None or who.hex == NOWHERE:
        return None
    cells, steward = _cells_around(play, who), play.steward
    foes = [
        each
        for each in play.combatants
        if each.is_standing and each.side != who.side and each.id not in unseen
    ]

    def of(hexes: Iterable[int]) -> frozenset[Cell]:
        return frozenset(cells[hex] for hex in hexes if hex in cells)

    strides = tuple(
        Stride(" ".join([wish.verb, *wish.details]), wish, of(hexes))
        for wish, hexes in steward.strides(who, list(cells), foes)
    )
    return Ranges(who.id, of(_within_reach(play, who, cells)), strides)


def command_to_move(ranges: Ranges | None, who: int, name: str, cell: Cell) -> str:
    """The easiest legal move that gets there, or else the game master's `place`."""
    strides = ranges.strides if ranges is not None and ranges.who == who else ()
    moves = (each.command(cell) for each in strides if cell in each.cells)
    return next(moves, command_to_place(name, cell))


def _cells_around(play: Play, who: Combatant) -> dict[int, Cell]:
    grid, terrain = play.encounter.system.grid, play.fight.terrain
    if terrain is None:
        spans = [range(at - _HORIZON, at + _HORIZON + 1) for at in column_and_row(who.hex)]
        return {grid(*cell): cell for cell in product(spans[0], spans[1])}
    return _open_cells(grid, terrain)


@lru_cache(maxsize=8)
def _open_cells(grid: Grid, terrain: Terrain) -> dict[int, Cell]:
    cells = {grid(*cell): cell for cell in product(terrain.columns, terrain.rows)}
    return {hex: cell for hex, cell in cells.items() if not terrain.has(hex, WALL)}


def _within_reach(play: Play, who: Combatant, hexes: Iterable[int]) -> list[int]:
    reach, here = play.steward.reach(who), who.hex
    if not reach or (play.fight.terrain is None and reach > _HORIZON):
        return []
    gaps = ((hex, distance(here, hex)) for hex in hexes)
    return [hex for hex, gap in gaps if gap <= reach and (gap < 2 or who.sees(hex))]
