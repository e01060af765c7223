"""The count, or other number, that makes a fight as hard as is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Unpack

from rulewright.errors import FieldError, InputError
from rulewright.files.encounters import Encounter
from rulewright.lab import measures
from rulewright.lab.changes.applying import change
from rulewright.lab.changes.syntax import Axis, read_axis
from rulewright.lab.findings import Chart, Figure, Finding, Series, Table
from rulewright.lab.formats.wording import in_full, number
from rulewright.lab.sample import Sample
from rulewright.lab.study import Options, Study
from rulewright.lab.sweep import table_of_values
from rulewright.lab.trials import Fights, side_named
from rulewright.names import fold

NEAR_ENOUGH = 0.025  # to a win rate that is wanted
USUAL_COUNTS = "1..12"
_FIRST_LOOK = 7


@dataclass(frozen=True)
class _Result:
    sample: Sample
    trial: int
    wins: Figure
    deaths: Figure


@dataclass(frozen=True)
class _Goal:
    win: float | None
    deaths: float | None

    def is_safe(self, result: _Result) -> bool:
        return self.deaths is None or result.deaths.high <= self.deaths

    def is_easy_enough(self, result: _Result) -> bool:
        return self.is_safe(result) and (self.win is None or result.wins.value >= self.win)

    def is_near(self, result: _Result) -> bool:
        return self.win is None or abs(result.wins.value - self.win) <= NEAR_ENOUGH

    def shortfall(self, result: _Result) -> tuple[float, ...]:
        """Least for the best: of the safe, the nearest to the win rate, or else the hardest."""
        if not self.is_safe(result):
            return 1, result.deaths.value
        if self.win is None:
            return 0, -result.deaths.value, result.wins.value
        return 0, abs(result.wins.value - self.win)

    def __str__(self) -> str:
        parts = [] if self.win is None else [f"a {self.win * 100:g}% win"]
        if self.deaths is not None:
            parts.append(f"at most a {self.deaths * 100:g}% chance of a death")
        return " with ".join(parts)


def tune(
    encounter: Encounter,
    vary: str | Axis,
    *,
    win: float | None = None,
    deaths: float | None = None,
    side: str | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Looks through `vary`, such as `"Orc.body=5..40"`, for `side`. A count needs no range.

    It finds the value nearest to the chance `win`, or the hardest whose chance of a death is at
    most `deaths`, or the first within the second. The answer has that `value`, its `wins` and
    `deaths` on fresh dice, and whether those `reached` the goal.
    """
    axis, goal, side = _axis(vary), _goal(win, deaths), side_named(encounter, side)
    settings = {"vary": str(axis), "goal": str(goal), "side": side}
    precision = 0.01 if deaths is None else min(0.01, max(deaths / 10, 0.0005))
    with Study("tune", [encounter], settings, options, precision) as study:
        watch = [measures.win(side)] * (win is not None)
        watch += [measures.death(side)] * (deaths is not None)

        def play(places: Sequence[int], stage: str, seed: int | None = None) -> dict[int, _Result]:
            trials = [Fights(change(encounter, axis.at(axis.values[at]))) for at in places]
            sample = study.run(trials, watch=watch, seed=seed, stage=stage)
            return {at: _result(sample, trial, side) for trial, at in enumerate(places)}

        tried = play(_spread(len(axis.values)), "Searching")
        while gaps := [(a, b) for a, b in _crossings(tried, goal) if b - a > 1]:
            tried |= play([sum(gaps[0]) // 2], "Narrowing down")
        if len(_crossings(tried, goal)) > 1:
            study.warn("The goal is crossed more than once, so other values may do as well.")
        best = min(sorted(tried), key=lambda at: goal.shortfall(tried[at]))
        confirmed = play([best], "Confirming", study.fresh_seed())[best]
        is_reached = goal.is_near(confirmed) and _is_under(confirmed, goal, tried[best])
        return study.finding(
            f"{encounter.name}: {axis.label} for {goal}",
            _headline(axis, goal, side, tried, best, confirmed, is_reached),
            _tables(axis, side, tried, best, confirmed),
            _charts(axis, goal, side, tried),
            value=axis.values[best],
            change=str(axis.at(axis.values[best])),
            reached=is_reached,
            wins=confirmed.wins,
            deaths=confirmed.deaths,
            confirming_seed=confirmed.sample.seed,
        )


def _axis(vary: str | Axis) -> Axis:
    if isinstance(vary, str) and "=" not in vary and fold(vary.rpartition(".")[2]) == "count":
        vary = f"{vary}={USUAL_COUNTS}"
    axis = read_axis(vary)
    if not axis.is_numeric:
        raise FieldError("vary", "tune takes numbers; `sweep` sets other values side by side")
    is_in_order = isinstance(axis.values, range)
    return axis if is_in_order else Axis(axis.path, axis.operator, sorted(set(axis.values)))


def _goal(win: float | None, deaths: float | None) -> _Goal:
    if win is None and deaths is None:
        raise InputError("give a goal: a chance to win, or the most for the chance of a death")
    for name, chance in (("win", win), ("deaths", deaths)):
        if chance is not None and not 0 < chance < 1:
            raise FieldError(name, "must be above 0% and below 100%, which no sample can show")
    return _Goal(win, deaths)


def _result(sample: Sample, trial: int, side: str) -> _Result:
    wins, deaths = (sample.figure(trial, each(side)) for each in (measures.win, measures.death))
    return _Result(sample, trial, wins, deaths)


def _spread(count: int) -> list[int]:
    return sorted({round(step * (count - 1) / (_FIRST_LOOK - 1)) for step in range(_FIRST_LOOK)})


def _crossings(tried: dict[int, _Result], goal: _Goal) -> list[tuple[int, int]]:
    """Neighbours among those tried, of which just one is easy enough."""
    is_easy = {at: goal.is_easy_enough(result) for at, result in tried.items()}
    return [(a, b) for a, b in pairwise(sorted(tried)) if is_easy[a] != is_easy[b]]


def _is_under(confirmed: _Result, goal: _Goal, found: _Result) -> bool:
    """The search has to show it, and fresh dice to agree."""
    return goal.deaths is None or (goal.is_safe(found) and confirmed.deaths.value <= goal.deaths)


def _headline(
    axis: Axis,
    goal: _Goal,
    side: str,
    tried: dict[int, _Result],
    best: int,
    confirmed: _Result,
    is_reached: bool,
) -> str:
    chosen = axis.at(axis.values[best])
    figures = f"on fresh dice {side} wins {in_full(confirmed.wins)}"
    figures += f", and has a death in {in_full(confirmed.deaths)}"
    if is_reached:
        verdict = f"{chosen} gives {side} {goal}: {figures}."
    elif goal.deaths is not None and not goal.is_safe(confirmed) and _may_be_safe(confirmed, goal):
        verdict = f"{chosen} is too close to the limit on deaths to tell: {figures}."
    else:
        verdict = f"No value in {axis} gives {side} {goal}. The nearest is {chosen}: {figures}."
    crossings = _crossings(tried, goal)
    if not crossings:
        is_easy = goal.is_easy_enough(tried[best])
        ease = "easier than that" if is_easy else "harder than that"
        return f"{verdict} Every value tried is {ease}, so try a wider range."
    beyond = next((a + b - best for a, b in crossings if best in (a, b)), None)
    if beyond is None:
        return verdict
    wins, deaths = number(tried[beyond].wins), number(tried[beyond].deaths)
    return f"{verdict} At {axis.values[beyond]} it wins {wins}, with a death in {deaths}."


def _may_be_safe(result: _Result, goal: _Goal) -> bool:
    return goal.is_near(result) and result.deaths.low <= (goal.deaths or 0)


def _tables(
    axis: Axis, side: str, tried: dict[int, _Result], best: int, confirmed: _Result
) -> list[Table]:
    def table(title: str, results: dict[int, _Result]) -> Table:
        places = sorted(results)
        found = [(results[at].sample, results[at].trial) for at in places]
        listed = table_of_values([axis], [[axis.values[at]] for at in places], found, side)
        return Table(title, listed.headings, listed.rows)

    fresh = f"On fresh dice (seed {confirmed.sample.seed})"
    return [table(f"Values tried, for {side}", tried), table(fresh, {best: confirmed})]


def _charts(axis: Axis, goal: _Goal, side: str, tried: dict[int, _Result]) -> list[Chart]:
    places = sorted(tried)
    steps = [axis.values[at] for at in places]
    curves = [
        (measures.win(side).label, [tried[at].wins for at in places], goal.win),
        (measures.death(side).label, [tried[at].deaths for at in places], goal.deaths),
    ]
    return [
        Chart("curve", label, steps, [Series(label, figures)], axis.label, target=target)
        for label, figures, target in curves
        if target is not None
    ]
