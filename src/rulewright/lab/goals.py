"""What `tune` aims at, and how it closes in on that."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from rulewright.errors import FieldError, InputError
from rulewright.lab.findings import Figure
from rulewright.lab.sample import Sample

NEAR_ENOUGH = 0.025  # to a win rate that is wanted
_FIRST_LOOK = 7
_FIRST_COUNTS = 4
_MOST_GLANCES = 64
_FIGHTS_A_GLANCE = 200
_MOST_LEADS = 3


@dataclass(frozen=True)
class Result:
    sample: Sample
    trial: int
    wins: Figure
    deaths: Figure


@dataclass(frozen=True)
class Goal:
    win: float | None
    deaths: float | None

    def __post_init__(self) -> None:
        if self.win is None and self.deaths is None:
            raise InputError("give a goal: a chance to win, or the most for the chance of a death")
        for name, chance in (("win", self.win), ("deaths", self.deaths)):
            if chance is not None and not 0 < chance < 1:
                raise FieldError(name, "must be above 0% and below 100%, which no sample can show")

    def is_safe(self, result: Result) -> bool:
        return self.deaths is None or result.deaths.high <= self.deaths

    def is_too_close_to_tell(self, result: Result) -> bool:
        return self.deaths is not None and result.deaths.low <= self.deaths < result.deaths.high

    def is_confirmed(self, found: Result, fresh: Result) -> bool:
        """The search has to show that it is safe, and fresh dice to agree."""
        agrees = self.deaths is None or fresh.deaths.value <= self.deaths
        return self.is_safe(found) and agrees and self.is_near(fresh)

    def is_easy_enough(self, result: Result) -> bool:
        return self.is_safe(result) and (self.win is None or result.wins.value >= self.win)

    def is_near(self, result: Result) -> bool:
        return self.win is None or abs(result.wins.value - self.win) <= NEAR_ENOUGH

    def is_met(self, result: Result) -> bool:
        return self.is_safe(result) and self.is_near(result)

    def may_be_met(self, result: Result) -> bool:
        """Its intervals do not rule that out."""
        low, high = result.wins.low - NEAR_ENOUGH, result.wins.high + NEAR_ENOUGH
        may_be_safe = self.deaths is None or result.deaths.low <= self.deaths
        return may_be_safe and (self.win is None or low <= self.win <= high)

    def shortfall(self, result: Result) -> tuple[float, ...]:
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


# By the place of each value in its range.
Tried = dict[int, Result]


class Play(Protocol):
    def __call__(self, places: Sequence[int], stage: str, *, most: int | None = None) -> Tried:
        """To the question's precision, or else for at `most` so many fights."""


def search(play: Play, size: int, goal: Goal, from_the_start: bool) -> Tried:
    """Looks across a range of `size` values, and halves each gap in which the goal is crossed.

    `from_the_start` is for a count, whose high values are slow: it doubles only while that helps.
    """
    tried = play(
        range(_FIRST_COUNTS) if from_the_start else _spread(_FIRST_LOOK, size), "Searching"
    )
    while max(tried) < size - 1 and not crossings(tried, goal) and not _leads_away(tried, goal):
        tried |= play([min(2 * max(tried) + 1, size - 1)], "Searching")
    tried = _narrowed(play, tried, goal)
    is_found = crossings(tried, goal) and goal.is_met(tried[best_of(tried, goal)])
    if not (is_found or from_the_start) and (leads := _leads(play, size, tried, goal)):
        return _narrowed(play, tried | play(leads, "Looking closer"), goal)
    return tried


def _spread(count: int, size: int) -> list[int]:
    return sorted({round(step * (size - 1) / (count - 1)) for step in range(count)})


def _narrowed(play: Play, tried: Tried, goal: Goal) -> Tried:
    while gaps := [(a, b) for a, b in crossings(tried, goal) if b - a > 1]:
        tried = tried | play([sum(gaps[0]) // 2], "Narrowing down")
    return tried


def _leads(play: Play, size: int, tried: Tried, goal: Goal) -> list[int]:
    """A curve may rise and fall between the values tried. A few fights at each show where."""
    between = [at for at in _spread(_MOST_GLANCES, size) if at not in tried]
    glances = play(between, "Looking between", most=_FIGHTS_A_GLANCE)

    def crosses(at: int) -> bool:
        below = max(each for each in tried if each < at)
        return goal.is_easy_enough(glances[at]) != goal.is_easy_enough(tried[below])

    leads = [at for at in between if crosses(at) or goal.may_be_met(glances[at])]
    return sorted(leads, key=lambda at: (not crosses(at), goal.shortfall(glances[at])))[
        :_MOST_LEADS
    ]


def crossings(tried: Tried, goal: Goal) -> list[tuple[int, int]]:
    """Neighbours among those tried, of which just one is easy enough."""
    is_easy = {at: goal.is_easy_enough(result) for at, result in tried.items()}
    return [(a, b) for a, b in pairwise(sorted(tried)) if is_easy[a] != is_easy[b]]


def best_of(tried: Tried, goal: Goal) -> int:
    """Of equals, as on a plateau at 100%, one that is next to where the goal is crossed."""
    edges = {at for crossing in crossings(tried, goal) for at in crossing}
    return min(tried, key=lambda at: (goal.shortfall(tried[at]), at not in edges, at))


def _leads_away(tried: Tried, goal: Goal) -> bool:
    first, last = tried[min(tried)].wins, tried[max(tried)].wins
    return last.low > first.high if goal.is_easy_enough(tried[0]) else last.high < first.low
