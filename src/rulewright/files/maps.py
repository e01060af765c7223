"""Turning a `[map]` table into terrain."""

from collections.abc import Iterator
from itertools import pairwise

from rulewright.engine.hexes import Grid, along_line, column_and_row, distance, is_square
from rulewright.engine.terrain import COVER, DIFFICULT, OPEN, WALL, Terrain
from rulewright.errors import FieldError, InputError, about
from rulewright.files.map_schema import MAX_SPAN, MapFile, Shape

# The open ground on each side of a map that is given no size.
MARGIN = 10
# Shapes may overlap, but not so much that reading them takes long.
MAX_HEXES_LISTED = 20 * MAX_SPAN * MAX_SPAN

_SYMBOLS = {".": OPEN, "#": WALL, "+": COVER, "~": DIFFICULT, "%": COVER | DIFFICULT}
_LEGEND = ". open, # wall, + cover, ~ difficult or % both cover and difficult"

Point = tuple[int, int]


def build_terrain(file: MapFile, grid: Grid, positions: list[Point]) -> Terrain:
    """`positions` are the combatants', which a map with no size is made to take in."""
    with about("drawing"):
        drawn = [] if file.drawing is None else _read_drawing(file.drawing)
    ground = {
        grid(column, row): feature
        for row, features in enumerate(drawn)
        for column, feature in enumerate(features)
    }
    layers = [
        ("walls", file.walls, WALL),
        ("cover", file.cover, COVER),
        ("difficult", file.difficult, DIFFICULT),
        ("open", file.open, OPEN),
    ]
    if size := _size(file, drawn):
        columns, rows = range(size[0]), range(size[1])
    else:
        points = [point for _, shapes, _ in layers for shape in shapes for point in shape.points]
        columns, rows = _around(points + positions)
    listed = 0
    for key, shapes, feature in layers:
        for number, shape in enumerate(shapes, start=1):
            for column, row in shape.points:
                if column not in columns or row not in rows:
                    raise FieldError(f"{key} {number}", off_the_map((column, row), columns, rows))
            for hex in _hexes(shape, grid):
                ground[hex] = OPEN if feature == OPEN else ground.get(hex, OPEN) | feature
                listed += 1
            if listed > MAX_HEXES_LISTED:
                raise FieldError(key, f"more than the limit of {MAX_HEXES_LISTED:,} hexes listed")
    return Terrain(grid, columns, rows, ground)


def off_the_map(point: Point, columns: range, rows: range) -> str:
    corners = f"{[columns[0], rows[0]]} to {[columns[-1], rows[-1]]}"
    return f"{list(point)} is off the map, which runs from {corners}"


def _read_drawing(drawing: str) -> list[list[int]]:
    lines = ["".join(line.split()) for line in drawing.strip().splitlines()]
    if not lines:
        raise InputError("is empty")
    _check_span(max(map(len, lines)), len(lines))
    for row, line in enumerate(lines):
        for column, symbol in enumerate(line):
            if symbol not in _SYMBOLS:
                raise InputError(f"{symbol!r} at {[column, row]} is not one of {_LEGEND}")
        if len(line) != len(lines[0]):
            raise InputError(
                f"row {row} has {len(line)} hexes, but row 0 has {len(lines[0])}"
                " (spaces do not count; open ground is .)"
            )
    return [[_SYMBOLS[symbol] for symbol in line] for line in lines]


def _size(file: MapFile, drawn: list[list[int]]) -> Point | None:
    if not drawn:
        return file.size
    columns, rows = len(drawn[0]), len(drawn)
    if file.size and (file.size[0] < columns or file.size[1] < rows):
        raise FieldError("size", f"is smaller than the drawing, which is {[columns, rows]}")
    return file.size or (columns, rows)


def _around(points: list[Point]) -> tuple[range, range]:
    columns, rows = zip(*points, strict=True)
    _check_span(max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)
    return (
        range(min(columns) - MARGIN, max(columns) + MARGIN + 1),
        range(min(rows) - MARGIN, max(rows) + MARGIN + 1),
    )


def _check_span(columns: int, rows: int) -> None:
    if max(columns, rows) > MAX_SPAN:
        raise InputError(
            f"spans {columns:,} columns by {rows:,} rows; the limit is {MAX_SPAN} by {MAX_SPAN}"
        )


def _hexes(shape: Shape, grid: Grid) -> Iterator[int]:
    if shape.area:
        columns, rows = (range(min(each), max(each) + 1) for each in zip(*shape.area, strict=True))
        yield from (grid(column, row) for column in columns for row in rows)
        return
    yield grid(*shape.points[0])
    for start, end in pairwise(shape.points):
        yield from _without_gaps([grid(*start), *_line_after(start, end, grid)], grid)


def _line_after(start: Point, end: Point, grid: Grid) -> Iterator[int]:
    """Between two hexes it takes the one nearer the middle row, so that a row stays a row."""
    first, last = grid(*start), grid(*end)
    for step in range(1, distance(first, last) + 1):
        either = along_line(first, last, step)
        yield min(
            either, key=lambda hex: (abs(2 * column_and_row(hex)[1] - start[1] - end[1]), hex)
        )


def _without_gaps(line: list[int], grid: Grid) -> Iterator[int]:
    """Squares that met only at a corner would let a diagonal step through."""
    for before, hex in pairwise(line):
        if is_square(hex):
            yield grid(column_and_row(hex)[0], column_and_row(before)[1])
        yield hex
