"""What a command says, apart from its lines of the log."""

from rulewright.table.position import Line
from rulewright.table.replies import Grid, Part, Reply, Screen
from rulewright.web.board.markup import Node, el
from rulewright.web.board.panel import Panel
from rulewright.web.parts import dialog, tell

_LONGEST_TOAST = 240


def show_reply(reply: Reply) -> None:
    """A few words pop up, and more open a dialog."""
    parts = [each for each in reply.parts if not isinstance(each, Screen)]
    texts = [each for each in parts if isinstance(each, str)]
    said = "\n".join(texts)
    if reply.is_a_change or (texts == parts and len(said) <= _LONGEST_TOAST):
        if said:
            tell(said)
        return
    title, first = "The table says", parts[0]
    if isinstance(first, Grid) and len(parts) == 1 and not any(first.headings[1:]):
        title, parts[0] = first.headings[0], Grid([""] * len(first.headings), first.rows)
    with dialog(title):
        Panel("rw-stack").draw(map(markup_of, parts))


def markup_of(part: Part) -> Node:
    if not isinstance(part, Grid):
        return el("p.rw-said", part.text if isinstance(part, Line) else str(part))
    kinds = [".rw-number" * each.startswith(">") for each in part.headings]
    heads = (
        el(f"{'th' if name else 'td'}{kind}", name.removeprefix(">"))
        for name, kind in zip(part.headings, kinds, strict=True)
    )
    rows = (
        el("tr", (el(f"td{kind}", cell) for cell, kind in zip(row, kinds, strict=True)))
        for row in part.rows
    )
    return el(
        "table.rw-table", any(part.headings) and el("thead", el("tr", heads)), el("tbody", rows)
    )
