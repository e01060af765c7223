"""Playing an encounter many times."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from time import perf_counter

from rulewright.analysis.report import Report, report
from rulewright.analysis.seeds import MAX_FIGHTS, seed_or_new, within
from rulewright.analysis.tally import Arena, Tally
from rulewright.files.encounters import Encounter

DEFAULT_FIGHTS = 100_000
MAX_WORKERS = 256

# Compiled code hears Ctrl-C only between batches, so they are short.
_BATCH_SECONDS = 0.05
# Less work than this is done sooner than workers could start.
_WORTH_SHARING_SECONDS = 0.3


def simulate(
    encounter: Encounter,
    fights: int | None = None,
    *,
    seconds: float | None = None,
    seed: int | None = None,
    workers: int = 1,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """Plays fights 0, 1, 2... until there are `fights` of them, or `seconds` have passed.

    Fight i depends only on the seed and i, so `workers` changes nothing but the time taken.
    `progress` is told how many are done. Ctrl-C ends the run early, with the result so far.
    """
    if fights is None:
        fights = DEFAULT_FIGHTS if seconds is None else MAX_FIGHTS
    within("fights", fights, 1, MAX_FIGHTS)
    within("workers", workers, 1, MAX_WORKERS)
    seed = seed_or_new(seed)
    started = perf_counter()
    total: Tally | None = None
    interrupted = False
    share = partial(_in_workers, encounter, seed, workers) if workers > 1 else None
    try:
        arena = Arena(encounter.start(), encounter.time_limit, seed)
        with closing(in_batches(arena, range(fights), share)) as batches:
            for batch in batches:
                total = batch if total is None else total.plus(batch)
                if progress:
                    progress(total.fights)
                if seconds is not None and perf_counter() - started >= seconds:
                    break
    except KeyboardInterrupt:
        if total is None:
            raise
        interrupted = True
    assert total is not None
    return report(encounter, total, seed, perf_counter() - started, interrupted)


def in_batches(
    arena: Arena, fights: range, share: Callable[[Iterable[range]], Iterator[Tally]] | None = None
) -> Generator[Tally, None, None]:
    """Starts here with batches that double, to learn the pace, and may then `share` the rest."""
    size = 1
    while fights:
        started = perf_counter()
        batch = arena.play(fights.start, min(size, len(fights)))
        elapsed = perf_counter() - started
        fights = fights[batch.fights :]
        yield batch
        if elapsed < _BATCH_SECONDS / 2:
            size *= 2
        elif share and len(fights) * elapsed / size > _WORTH_SHARING_SECONDS:
            yield from share(fights[first : first + size] for first in range(0, len(fights), size))
            return


def _in_workers(
    encounter: Encounter, seed: int, workers: int, batches: Iterable[range]
) -> Iterator[Tally]:
    from rulewright.analysis.workers import play_in_workers

    return play_in_workers(encounter, seed, batches, workers)
