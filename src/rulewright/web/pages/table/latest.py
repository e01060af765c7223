"""Work in another process, of which only the latest is wanted."""

from collections.abc import Callable
from typing import Generic, TypeVar

from nicegui import background_tasks, ui

from rulewright.errors import RulewrightError
from rulewright.web.lanes import Lane

T = TypeVar("T")


class Latest(Generic[T]):
    """Stale work is left to finish, since stopping it would cost a new process."""

    def __init__(self, lane: Lane, work: Callable[..., T], on_done: Callable[[], object]) -> None:
        self.result: T | None = None
        self.failure = ""
        self._lane, self._work, self._on_done = lane, work, on_done
        self._client = ui.context.client
        self._key: object = None
        self._arguments: tuple[object, ...] | None = None  # until the work begins
        self._is_working = False

    def want(self, key: object, *arguments: object) -> None:
        """It does nothing if the key is the same as last time."""
        if key != self._key:
            self._key, self._arguments, self.result, self.failure = key, arguments, None, ""
            if not self._is_working:
                self._is_working = True
                background_tasks.create(self._catch_up(), name="work out the latest")

    async def _catch_up(self) -> None:
        try:
            while self._arguments is not None and not self._client.is_deleted:
                arguments, self._arguments = self._arguments, None
                try:
                    result, failure = await self._lane.run(self._work, *arguments), ""
                except RulewrightError as error:
                    result, failure = None, str(error)
                if self._arguments is None and not self._client.is_deleted:
                    self.result, self.failure = result, failure
                    self._client.safe_invoke(self._on_done)
        finally:
            self._is_working = False
