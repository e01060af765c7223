"""Work that follows what a user types, where only the newest result matters."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import background_tasks, ui

from rulewright.errors import RulewrightError
from rulewright.web.parts import show_error


class Latest:
    """However often it is requested while it waits or runs, it runs just once more."""

    def __init__(self, work: Callable[[], Awaitable[None]], pause: float = 0.1) -> None:
        self._work, self._pause = work, pause
        self._client = ui.context.client
        self._is_wanted = False
        self._task: asyncio.Task[None] | None = None

    def request(self) -> None:
        self._is_wanted = True
        if self._task is None or self._task.done():
            self._task = background_tasks.create(self._catch_up(), name="latest")

    async def settled(self) -> None:
        if self._task is not None:
            await asyncio.shield(self._task)

    async def _catch_up(self) -> None:
        with self._client:
            while self._is_wanted and not self._client.is_deleted:
                await asyncio.sleep(self._pause)
                self._is_wanted = False
                try:
                    await self._work()
                except RulewrightError as error:
                    show_error(error)
