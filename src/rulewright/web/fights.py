"""The fights that are open. Each has a thread of its own, which does one thing at a time."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from rulewright.errors import InputError, Refusal, RulewrightError
from rulewright.table.replies import Reply
from rulewright.table.saves import SUFFIX
from rulewright.table.table import Table
from rulewright.web.folder import Folder

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 1  # at the save, which a table in a terminal may change


class Stale(Refusal):
    """A command that was given with an older revision of the fight in view."""


class OpenFight:
    def __init__(self, name: str, table: Table, thread: ThreadPoolExecutor) -> None:
        self.name = name
        self.revision = table.save.revision  # it only grows, even through undo and restarts
        self._table, self._thread, table.is_shared = table, thread, True
        self._changed = asyncio.Event()
        self._built: dict[Hashable, asyncio.Future[tuple[int, Any]]] = {}

    async def do(self, command: str, revision: int) -> Reply:
        """A command of the game master's, who had that revision in view."""
        return await self.change(lambda table: table.do(command), revision)

    async def change(self, deed: Callable[[Table], T], revision: int) -> T:
        def if_current(table: Table) -> T:
            table.catch_up()
            if table.save.revision != revision:
                raise Stale("The fight has moved on, so that was not done. Look, and try again.")
            return deed(table)

        return await self.read(if_current)

    async def read(self, look: Callable[[Table], T]) -> T:
        """What it gives must be plain data: the table belongs to its thread."""
        return await asyncio.shield(self._queued(look))

    async def view(self, build: Callable[..., T], *arguments: Hashable) -> tuple[int, T]:
        """A revision, and `build(table, *arguments)`, which is called once for all who ask."""
        key = (build, *arguments)
        if key not in self._built:
            self._built[key] = self._queued(
                lambda table: (table.save.revision, build(table, *arguments))
            )
        try:
            return await asyncio.shield(self._built[key])
        except RulewrightError:  # such as a save that is locked for the moment
            self._built.pop(key, None)
            raise

    async def changed_since(self, revision: int) -> None:
        while self.revision == revision:
            try:
                async with asyncio.timeout(_SECONDS_BETWEEN_LOOKS):
                    await self._changed.wait()
            except TimeoutError:
                with suppress(RulewrightError):  # the next command reports it
                    await self.read(Table.catch_up)

    def close(self) -> None:
        self._thread.submit(self._table.close)
        self._thread.shutdown()

    def _queued(self, job: Callable[[Table], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()

        def run() -> T:
            try:
                return job(self._table)
            finally:
                loop.call_soon_threadsafe(self._reach, self._table.save.revision)

        return loop.run_in_executor(self._thread, run)

    def _reach(self, revision: int) -> None:
        if revision != self.revision:
            self.revision, self._built = revision, {}
            self._changed.set()
            self._changed = asyncio.Event()


class Fights:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._open: dict[tuple[Path, int], OpenFight] = {}
        self._opening = asyncio.Lock()

    async def open(self, name: str) -> OpenFight:
        """By the name of its save."""
        path = self._folder.path(name)
        name = self._folder.name(path)
        if not path.is_file():
            raise InputError(f"{name}: no such file")
        if _identity(path) not in self._open:
            async with self._opening:
                if _identity(path) not in self._open:
                    return await self._sit_down(name, lambda: Table.open(path))
        return self._open[_identity(path)]

    async def start(self, source: str, seed: int | None = None) -> OpenFight:
        """From an encounter or a campaign. The save goes beside it."""
        path = self._folder.path(source)
        if not path.is_file():
            raise InputError(f"{source}: no such file")
        async with self._opening:
            stem = Path(self._folder.name(path)).parent / path.stem
            name = self._folder.free_name(stem.as_posix(), SUFFIX)
            save = self._folder.path(name)
            return await self._sit_down(name, lambda: Table.start(path, save, seed))

    def close(self) -> None:
        for fight in self._open.values():
            fight.close()

    async def _sit_down(self, name: str, opened: Callable[[], Table]) -> OpenFight:
        thread = ThreadPoolExecutor(1, thread_name_prefix="fight")
        table = await asyncio.wrap_future(thread.submit(opened))
        fight = self._open[_identity(table.save.path)] = OpenFight(name, table, thread)
        return fight


def _identity(save: Path) -> tuple[Path, int]:
    """A file that has been put in the place of another is another fight."""
    return save.resolve(), save.stat().st_ino
