"""One NiceGUI element that holds any amount of markup."""

from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from nicegui import json, ui
from nicegui.events import GenericEventArguments
from pydantic import TypeAdapter

from rulewright.web.board.markup import Content, flat

# Takes a value, such as a command, and the revision that was on the screen. The browser can send
# any value at all, so whoever acts on one has to check it.
Handler = Callable[[str, int], Awaitable[object] | None]

_EVENT = TypeAdapter(tuple[str, str, int])
_LATELY_DRAWN: deque[tuple[object, str]] = deque(maxlen=12)  # views cannot be hashed


class Panel(ui.element, component="panel.js"):
    def __init__(self, classes: str = "", tag: str = "div", **handlers: Handler | None) -> None:
        super().__init__()
        self.classes(classes)
        self.props.update(tag=tag, nodes="[]", revision=0)
        self.handlers = {name: each for name, each in handlers.items() if each is not None}
        self.on("act", self._handle)

    def draw(self, *content: Content, revision: int = 0) -> None:
        """It sends nothing if nothing has changed."""
        self._send(json.dumps(flat(content)), revision)

    def draw_once(self, build: Callable[..., Content], *arguments: object) -> None:
        """Draws `build(*arguments)`, which is worked out once for all the pages that show it."""
        key = (build, *arguments)
        nodes = next((nodes for known, nodes in _LATELY_DRAWN if known == key), None)
        if nodes is None:
            nodes = json.dumps(flat([build(*arguments)]))
            _LATELY_DRAWN.appendleft((key, nodes))
        self._send(nodes, 0)

    def _send(self, nodes: str, revision: int) -> None:
        drawn = {"nodes": nodes, "revision": revision}
        if any(self.props[name] != value for name, value in drawn.items()):
            self.props.update(drawn)

    def _handle(self, event: GenericEventArguments) -> Any:
        name, value, revision = _EVENT.validate_python(event.args)
        return self.handlers[name](value, revision) if name in self.handlers else None
