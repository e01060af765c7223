"""Playing batches of fights in other processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor

from rulewright.analysis.tally import Arena, Tally
from rulewright.files.encounters import Encounter

_arena: Arena  # each worker builds its own


def play_in_workers(
    encounter: Encounter, seed: int, batches: Iterable[range], workers: int
) -> Iterator[Tally]:
    """Each batch's tally, in order. Few are in flight at once, so memory stays flat."""
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(encounter, seed))
    in_flight: deque[Future[Tally]] = deque()
    try:
        for batch in batches:
            in_flight.append(pool.submit(_play, batch))
            if len(in_flight) > 2 * workers:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(encounter: Encounter, seed: int) -> None:
    global _arena
    leave_with_parent()
    _arena = Arena(encounter.start(), encounter.time_limit, seed)


def leave_with_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(batch: range) -> Tally:
    return _arena.play(batch.start, len(batch))
