"""The log, where a line opens to show its reasons."""

from collections.abc import Sequence
from itertools import groupby

from rulewright.table.journal import Logged
from rulewright.web.board.markup import Node, act, el
from rulewright.web.board.panel import Handler, Panel


class Log(Panel):
    def __init__(
        self, on_command: Handler | None = None, on_earlier: Handler | None = None
    ) -> None:
        """With `on_command`, a hit can be corrected."""
        super().__init__("rw-log", command=on_command, earlier=on_earlier)
        self.props.update({"role": "log", "aria-label": "Log", "tabindex": 0})

    def show(
        self, lines: Sequence[Logged], time_unit: str, revision: int = 0, has_more: bool = False
    ) -> None:
        nodes = [act(".rw-chip", "earlier", "", "Earlier lines", key="earlier")] * has_more
        for time, group in groupby(lines, key=lambda line: line.time):
            these = list(group)
            nodes.append(el(".rw-eyebrow", f"{time_unit} {time}", key=f"at {these[0].number}"))
            nodes += map(self._line, these)
        self.draw(el("", nodes or el("p.rw-muted", "Nothing has happened yet.")), revision=revision)

    def _line(self, line: Logged) -> Node:
        selector = f".rw-logged.is-{line.kind}.{'is-hit' * (line.damage is not None)}"
        text = line.kind == "override" and el("b", "Override: "), line.text
        if not line.reasons:
            return el(f"p{selector}", text, key=line.number)
        can_correct = line.damage is not None and "command" in self.handlers
        return el(
            f"details{selector}",
            el("summary", text),
            el("ul", (el("li", each) for each in line.reasons)),
            can_correct and _correction(line),
            key=line.number,
        )


def _correction(line: Logged) -> Node:
    field = el("input.rw-field", name="n", type="number", min=0, required=True)
    return el(
        "form.rw-row",
        el("label.rw-row", "It should have been", field),
        act(".rw-chip", "command", f"correct {line.number}", "Correct"),
    )
