"""What a command says, apart from its lines of the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from nicegui import ui

from rulewright.table.position import Line
from rulewright.table.replies import Grid, Part, Reply
from rulewright.web.board.markup import Node, el
from rulewright.web.board.panel import Panel
from rulewright.web.parts import box, heading, icon_button, tell

_LONGEST_TOAST = 240


def show_reply(reply: Reply) -> None:
    parts = [each for each in reply.parts if isinstance(each, str | Grid | Line)]
    said = "\n".join(each for each in parts if isinstance(each, str))
    if reply.is_a_change or (
        len(said) <= _LONGEST_TOAST and all(isinstance(e, str) for e in parts)
    ):
        if said:
            tell(said)
    else:
        is_titled = isinstance(parts[0], Grid) and not any(parts[0].headings[1:])
        with dialog(parts[0].headings[0] if is_titled and isinstance(parts[0], Grid) else "Answer"):
            Panel("rw-stack").draw(map(markup_of, parts))


@contextmanager
def dialog(title: str) -> Iterator[ui.dialog]:
    """It opens at once, and is deleted when it closes."""
    with ui.context.client.content, ui.dialog(value=True) as opened:
        opened.props.update({"aria-label": title, "transition-duration": 100})
        opened.on("hide", opened.delete)
        with ui.card().classes("rw-dialog"):
            with box("rw-spread"):
                heading(title, 2).classes("rw-grow")
                icon_button("close", "Close", opened.close)
            yield opened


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
    return el("table.rw-table", el("thead", el("tr", heads)), el("tbody", rows))
