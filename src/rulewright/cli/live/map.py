"""A map in text. Odd columns of hexes sit half a hex lower, so a row of them takes two lines."""

from itertools import product

from rulewright.engine.hexes import Grid, is_square
from rulewright.engine.terrain import COVER, DIFFICULT, WALL, Terrain
from rulewright.table.view import View

_GROUND = {WALL: "##", COVER: "++", DIFFICULT: "~~"}
CELL = 3


def map_lines(
    view: View, grid: Grid, terrain: Terrain | None, tags: dict[int, str], columns: int, rows: int
) -> list[str]:
    """All who stand, or as much around whoever is asked as fits in so many columns and rows."""
    placed = {each.id: each.at for each in view.combatants if each.at and each.fate == "standing"}
    if not placed:
        return []
    centre = placed.get(view.waiting_for.who if view.waiting_for else -1) or min(placed.values())
    across = _window(
        [at[0] for at in placed.values()], terrain and terrain.columns, centre[0], columns
    )
    down = _window([at[1] for at in placed.values()], terrain and terrain.rows, centre[1], rows)
    marks = {each.at: "x" for each in view.combatants if each.fate in ("down", "dead")}
    marks |= {at: tags[id] for id, at in placed.items()}
    margin = max(len(str(row)) for row in down) + 1
    step = 2 if max(len(str(column)) for column in across) < 2 * CELL else 4
    ruler = "".join(f"{each:<{step * CELL}}" for each in across[::step])
    lines = [" " * margin + ruler.rstrip()]
    lines_a_row = 1 if is_square(grid(0, 0)) else 2
    for row, parity in product(down, range(lines_a_row)):
        cells = [
            marks.get((column, row)) or _ground(terrain, grid(column, row))
            if column % lines_a_row == parity
            else ""
            for column in across
        ]
        label = "" if parity else row
        lines.append(f"{label:<{margin}}{''.join(f'{each:<{CELL}}' for each in cells)}".rstrip())
    return lines


def _window(places: list[int], whole: range | None, centre: int, most: int) -> range:
    """The whole map if it fits, and else what is taken of it."""
    span = whole if whole and len(whole) <= most else range(min(places), max(places) + 1)
    if len(span) + 2 <= most and span is not whole:
        return range(span.start - 1, span.stop + 1)
    start = max(span.start, min(centre - most // 2, span.stop - most))
    return range(start, min(start + max(most, 1), span.stop))


def _ground(terrain: Terrain | None, hex: int) -> str:
    if terrain is not None and not terrain.contains(hex):
        return ""
    return next((mark for kind, mark in _GROUND.items() if terrain and terrain.has(hex, kind)), ".")
