"""Work in another process, of which only the latest result is wanted."""

from collections.abc import Callable
from typing import Generic, TypeVar

from nicegui import ui

from rulewright.errors import RulewrightError
from rulewright.web.lanes import Lane
from rulewright.web.latest import Latest

T = TypeVar("T")

_SECONDS_TO_DRAW = 0.2  # the screens get the cores first


class Reckoning(Generic[T]):
    """Stale work is left to finish, since stopping it would cost a new process."""

    def __init__(self, lane: Lane, work: Callable[..., T], on_done: Callable[[], object]) -> None:
        self.result: T | None = None
        self.failure = ""
        self._lane, self._work, self._on_done = lane, work, on_done
        self._client = ui.context.client
        self._latest = Latest(self._work_out, pause=_SECONDS_TO_DRAW)
        self._key: object = None
        self._arguments: tuple[object, ...] = ()

    def want(self, key: object, *arguments: object) -> None:
        """It does nothing if the key is the same as last time."""
        if key != self._key:
            self._key, self._arguments, self.result, self.failure = key, arguments, None, ""
            self._latest.request()

    async def _work_out(self) -> None:
        key = self._key
        try:
            result, failure = await self._lane.run(self._work, *self._arguments), ""
        except RulewrightError as error:
            result, failure = None, str(error)
        if key == self._key and not self._client.is_deleted:
            self.result, self.failure = result, failure
            self._on_done()
