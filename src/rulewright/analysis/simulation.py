"""Playing an encounter many times."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from rulewright.analysis.report import Report, report
from rulewright.analysis.seeds import MAX_FIGHTS, seed_or_new, within
from rulewright.analysis.tally import Arena, Tally
from rulewright.analysis.workers import Workers
from rulewright.files.encounters import Encounter

DEFAULT_FIGHTS = 100_000


@dataclass(frozen=True)
class Simulation:
    """A `Job` for workers."""

    encounter: Encounter
    seed: int

    def prepare(self) -> Callable[[range], Tally]:
        arena = Arena(self.encounter.start(), self.encounter.time_limit, self.seed)
        return lambda fights: arena.play(fights.start, len(fights))


def simulate(
    encounter: Encounter,
    fights: int | None = None,
    *,
    seconds: float | None = None,
    seed: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """Plays fights 0, 1, 2... until there are `fights` of them, or `seconds` have passed.

    Fight i depends only on the seed and i, so `workers`, or the address of a Dask `cluster`,
    changes nothing but the time taken. `progress` is told how many are done. Ctrl-C ends the run
    early, with the result so far.
    """
    if fights is None:
        fights = DEFAULT_FIGHTS if seconds is None else MAX_FIGHTS
    within("fights", fights, 1, MAX_FIGHTS)
    seed = seed_or_new(seed)
    started = perf_counter()
    total: Tally | None = None
    interrupted = False
    try:
        with Workers(workers, cluster) as hands:
            for _, _, batch in hands.play([(Simulation(encounter, seed), range(fights))]):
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
