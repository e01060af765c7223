"""The table's own command line, with completion."""

from collections.abc import Awaitable, Callable

from nicegui import ui
from nicegui.events import GenericEventArguments

from rulewright.errors import RulewrightError
from rulewright.table.words import MAX_LENGTH
from rulewright.web.fights import OpenFight
from rulewright.web.parts import message_of

_MOST_SUGGESTED = 12


class CommandBox(ui.element, component="command_box.js"):
    def __init__(self, fight: OpenFight, do: Callable[[str, int], Awaitable[None]]) -> None:
        super().__init__()
        self._fight, self._do = fight, do
        self.props.update(longest=MAX_LENGTH, revision=0)
        self.on("typed", self._suggest, throttle=0.05).on("entered", self._enter)

    def show(self, revision: int) -> None:
        if self.props["revision"] != revision:
            self.props["revision"] = revision

    async def _suggest(self, event: GenericEventArguments) -> None:
        start = str(event.args)
        found = await self._fight.read(lambda table: table.complete(start))
        suggestions = [(name, f"{start[:at]}{name} ") for at, name in found[:_MOST_SUGGESTED]]
        self.run_method("suggest", start, suggestions)

    async def _enter(self, event: GenericEventArguments) -> None:
        command, revision = event.args
        try:
            await self._do(command, revision)
        except RulewrightError as error:
            self.run_method("refuse", command, message_of(error))
