"""Sending work to other processes, in lanes, so that a long run never holds up a short one."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from rulewright.errors import RulewrightError, TooLarge

T = TypeVar("T")
Progress = Callable[..., None]


class Busy(RulewrightError):
    """A lane has as much work as it takes."""


class Lane:
    """Up to `size` calls at once, each for up to `seconds`, with up to `queue` more waiting."""

    def __init__(self, folder: Path, size: int, seconds: float, queue: int) -> None:
        self._folder, self._size, self._seconds, self._most = folder, size, seconds, size + queue
        self._turns = asyncio.Semaphore(size)
        self._calls = 0
        self._idle: list[_Worker] = []
        self._working: set[_Worker] = set()

    async def run(
        self, function: Callable[..., T], *arguments: object, progress: Progress | None = None
    ) -> T:
        """The function, its arguments and its result have to pickle. Cancelling this stops it.

        With `progress`, the function is given one too, and some of its calls to that arrive here.
        """
        if self._calls >= self._most:
            raise Busy(f"{self._calls} runs are under way already; wait for one, or cancel it")
        self._calls += 1
        try:
            async with self._turns:
                kind, outcome = await self._call(function, arguments, progress)
        except TimeoutError:
            raise TooLarge(f"stopped at the limit of {self._seconds:,g} seconds") from None
        except (EOFError, ConnectionError):
            raise TooLarge("the run ended early, perhaps for lack of memory") from None
        finally:
            self._calls -= 1
        if kind != "result":
            raise RulewrightError(outcome) if kind == "refusal" else RuntimeError(outcome)
        result: T = outcome
        return result

    def close(self) -> None:
        for worker in [*self._idle, *self._working]:
            worker.stop()

    async def _call(
        self, function: object, arguments: object, progress: Progress | None
    ) -> tuple[str, Any]:
        worker = self._idle.pop() if self._idle else _Worker(self._folder)
        self._working.add(worker)
        try:
            async with asyncio.timeout(self._seconds):
                message = await worker.ask((function, arguments, progress is not None))
                while progress and message[0] == "progress":
                    progress(*message[1])
                    message = await worker.ask(None)
        except BaseException:
            worker.stop()
            raise
        finally:
            self._working.discard(worker)
        self._idle.append(worker)
        return message


class Lanes:
    def __init__(self, folder: Path) -> None:
        self.typing = Lane(folder, size=1, seconds=30, queue=16)  # what answers a keystroke
        self.short = Lane(folder, size=1, seconds=60, queue=8)  # odds, and glances at a fight
        self.forecasts = Lane(folder, size=1, seconds=60, queue=8)  # which would delay odds
        self.long = Lane(folder, size=2, seconds=3_600, queue=0)  # the lab

    def close(self) -> None:
        for lane in (self.typing, self.short, self.forecasts, self.long):
            lane.close()


class _Worker:
    def __init__(self, folder: Path) -> None:
        from rulewright.systems import PLUGIN_FILES
        from rulewright.web.worker import work

        spawning = multiprocessing.get_context("spawn")  # a fork would hold the server's sockets
        self._pipe, far_end = spawning.Pipe()
        self._process = spawning.Process(target=work, args=(far_end, folder, PLUGIN_FILES))
        self._process.start()
        far_end.close()
        self._thread = ThreadPoolExecutor(1)

    async def ask(self, call: object) -> tuple[str, Any]:
        """Its next message, after sending it a call if there is one."""

        def exchange() -> Any:
            if call is not None:
                self._pipe.send(call)
            return self._pipe.recv()

        return await asyncio.wrap_future(self._thread.submit(exchange))

    def stop(self) -> None:
        self._process.kill()
        self._thread.submit(self._process.join)
        self._thread.submit(self._pipe.close)
