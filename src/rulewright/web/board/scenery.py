"""What is drawn on the map under the tokens."""

from itertools import product

from rulewright.table.ground import Ground, Ranges
from rulewright.table.offers import Cell
from rulewright.web.board.lattice import CELL, HEXES, SQUARES, Lattice, outline
from rulewright.web.board.markup import Node, el, sentence
from rulewright.web.pictures import Picture

_FAR = 1_000_000  # ground with no edge is drawn this far each way
_MOST_SHADED = 200  # cells. A longer stride is only outlined.


def lattice_of(ground: Ground) -> Lattice:
    return SQUARES if ground.is_square else HEXES


def terrain(ground: Ground, picture: Picture | None) -> list[Node | None]:
    lattice = lattice_of(ground)
    if ground.corners is None:
        edge = f"M{-_FAR} {-_FAR}H{_FAR}V{_FAR}H{-_FAR}Z"
    else:
        (left, top), (right, bottom) = ground.corners
        edge = outline(lattice, frozenset(product(range(left, right + 1), range(top, bottom + 1))))
    features = {"difficult": ground.difficult, "cover": ground.cover, "wall": ground.walls}
    return [
        _patterns(lattice, picture is not None),
        el("path.rw-floor", d=edge),
        None if picture is None else _image(lattice, picture),
        *(
            el(f"path.rw-{name}", el("title", sentence(name)), d=outline(lattice, cells))
            for name, cells in features.items()
            if cells
        ),
        el("path.rw-gridlines", d=edge),
    ]


def zones(lattice: Lattice, ranges: Ranges | None, tone: str, chosen: Cell | None) -> list[Node]:
    """The longest stride is at the bottom, so the easiest that fits is the one under a pointer."""
    drawn = []
    if ranges is not None:
        drawn += [
            el(
                f"path.rw-stride.{tone}.{'is-far' * (len(each.cells) > _MOST_SHADED or place > 1)}",
                d=outline(lattice, each.cells),
                data_hint=each.label,
            )
            for place, each in reversed([*enumerate(ranges.strides)])
        ]
        drawn.append(el("path.rw-reach", d=outline(lattice, ranges.reach)))
    if chosen is not None:
        drawn.append(el("path.rw-chosen", d=outline(lattice, frozenset([chosen]))))
    return drawn


def legend(ground: Ground, ranges: Ranges | None, tone: str) -> list[Node]:
    strides = ranges.strides if ranges else ()
    labels = ", ".join(dict.fromkeys(each.wish.verb for each in strides))
    entries = [
        ("reach", "reach", ranges and ranges.reach),
        (f"stride.{tone}", labels, strides),
        ("wall", "wall", ground.walls),
        ("cover", "cover", ground.cover),
        ("difficult", "difficult", ground.difficult),
    ]
    return [
        el("span", el("svg", el(f"path.rw-{name}", d="M2 2H26V26H2Z"), viewBox="0 0 28 28"), label)
        for name, label, is_shown in entries
        if is_shown
    ]


def _image(lattice: Lattice, picture: Picture) -> Node:
    return el(
        "image.rw-picture",
        href=picture.address,
        x=(picture.placing.left - 0.5) * lattice.across,
        y=(picture.placing.top - 0.5) * CELL,
        width=picture.placing.width * lattice.across,
    )


def _patterns(lattice: Lattice, has_a_picture: bool) -> Node:
    tile = product(range(3), range(-1, 2))
    lines = "".join(outline(lattice, frozenset([cell])) for cell in tile)
    return el(
        "defs" + ".is-over-a-picture" * has_a_picture,
        _pattern("grid", 2 * lattice.across, CELL, lines),
        _pattern("waves", 16, 13, "M0 6q4 -5 8 0t8 0"),
        _pattern("crosses", 13, 13, "M6.5 3v7M3 6.5h7"),
    )


def _pattern(name: str, width: int, height: int, lines: str) -> Node:
    return el(
        "pattern",
        el("rect", width=width, height=height),
        el("path", d=lines),
        id=f"rw-{name}",
        width=width,
        height=height,
        patternUnits="userSpaceOnUse",
    )
