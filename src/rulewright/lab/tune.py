"""The count, or other number, that makes a fight as hard as is wanted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from rulewright.errors import FieldError
from rulewright.files.encounters import Encounter
from rulewright.lab import measures
from rulewright.lab.changes.applying import change
from rulewright.lab.changes.syntax import Axis, read_axis
from rulewright.lab.findings import Chart, Finding, Series, Table
from rulewright.lab.formats.wording import in_full, number
from rulewright.lab.goals import Goal, Result, Tried, best_of, crossings, search
from rulewright.lab.study import Options, Study
from rulewright.lab.sweep import table_of_values
from rulewright.lab.trials import Fights, side_named
from rulewright.names import fold

_ANY_COUNT = "1..100"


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
    is_any_count = isinstance(vary, str) and fold(vary.rpartition(".")[2]) == "count"
    axis = _in_order(read_axis(f"{vary}={_ANY_COUNT}" if is_any_count else vary))
    goal, side = Goal(win, deaths), side_named(encounter, side)
    settings = {"vary": str(axis), "goal": str(goal), "side": side}
    precision = 0.01 if deaths is None else min(0.01, max(deaths / 10, 0.0005))
    with Study("tune", [encounter], settings, options, precision) as study:
        wins, death = measures.win(side), measures.death(side)
        watch = [wins] * (win is not None) + [death] * (deaths is not None)

        def play(
            places: Sequence[int], stage: str, *, most: int | None = None, seed: int | None = None
        ) -> Tried:
            trials = [Fights(change(encounter, axis.at(axis.values[at]))) for at in places]
            fights = most and min(most, study.fights)
            sample = study.run(trials, watch=watch, fights=fights, seed=seed, stage=stage)
            return {
                at: Result(sample, trial, sample.figure(trial, wins), sample.figure(trial, death))
                for trial, at in enumerate(places)
            }

        tried = search(play, len(axis.values), goal, from_the_start=is_any_count)
        if len(crossings(tried, goal)) > 1:
            study.warn("The goal is crossed more than once, so other values may do as well.")
        best = best_of(tried, goal)
        confirmed = play([best], "Confirming", seed=study.fresh_seed())[best]
        is_reached = goal.is_confirmed(tried[best], confirmed)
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


def _in_order(axis: Axis) -> Axis:
    if not axis.is_numeric:
        raise FieldError("vary", "tune takes numbers; `sweep` sets other values side by side")
    is_in_order = isinstance(axis.values, range)
    return axis if is_in_order else Axis(axis.path, axis.operator, sorted(set(axis.values)))


def _headline(
    axis: Axis,
    goal: Goal,
    side: str,
    tried: Tried,
    best: int,
    confirmed: Result,
    is_reached: bool,
) -> str:
    chosen = axis.at(axis.values[best])
    figures = f"on fresh dice, a win in {in_full(confirmed.wins)}"
    figures += f" and a death in {in_full(confirmed.deaths)}"
    if is_reached:
        verdict = f"{chosen} gives {side} {goal}: {figures}."
    elif goal.may_be_met(confirmed):
        limit = "the limit on deaths" if goal.is_near(confirmed) else "the goal"
        verdict = f"{chosen} is too close to {limit} to tell without more fights: {figures}."
    else:
        verdict = f"No value in {axis} gives {side} {goal}. The nearest is {chosen}: {figures}."
    return f"{verdict} {_what_lies_beyond(axis, goal, tried, best)}".strip()


def _what_lies_beyond(axis: Axis, goal: Goal, tried: Tried, best: int) -> str:
    if not (crossed := crossings(tried, goal)):
        ease = "easier" if goal.is_easy_enough(tried[best]) else "harder"
        return f"Every value tried is {ease} than the goal, so try a wider range or another number."
    beyond = next((a + b - best for a, b in crossed if best in (a, b)), None)
    if beyond is None:
        return ""
    wins, deaths = number(tried[beyond].wins), number(tried[beyond].deaths)
    doubt = ", too close to the limit to be sure" * goal.is_too_close_to_tell(tried[beyond])
    return f"At {axis.values[beyond]}, a win in {wins} and a death in {deaths}{doubt}."


def _tables(axis: Axis, side: str, tried: Tried, best: int, confirmed: Result) -> list[Table]:
    def table(title: str, results: Tried) -> Table:
        places = sorted(results)
        found = [(results[at].sample, results[at].trial) for at in places]
        listed = table_of_values([axis], [[axis.values[at]] for at in places], found, side)
        return replace(listed, title=title)

    fresh = f"On fresh dice (seed {confirmed.sample.seed})"
    return [table(f"Values tried, for {side}", tried), table(fresh, {best: confirmed})]


def _charts(axis: Axis, goal: Goal, side: str, tried: Tried) -> list[Chart]:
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
