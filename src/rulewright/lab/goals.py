"""What `tune` aims at, and how it closes in on that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulewright.errors import FieldError, InputError
from rulewright.lab.findings import Figure
from rulewright.lab.sample import Sample

NEAR_ENOUGH = 0.025  # to a win rate that is wanted
_FIRST_LOOK = 7
_FIRST_COUNTS = 4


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


def search(
    play: Callable[[Sequence[int], str], Tried], size: int, goal: Goal, from_the_start: bool
) -> Tried:
    """Looks across a range of `size` values, and halves each gap in which the goal is crossed.

    `from_the_start` is for a count, whose high values are slow: it doubles only while that helps.
    """
    spread = {round(step * (size - 1) / (_FIRST_LOOK - 1)) for step in range(_FIRST_LOOK)}
    tried = play(range(_FIRST_COUNTS) if from_the_start else sorted(spread), "Searching")
    while max(tried) < size - 1 and not crossings(tried, goal) and not _leads_away(tried, goal):
        tried |= play([min(2 * max(tried) + 1, size - 1)], "Searching")
    while gaps := [(a, b) for a, b in crossings(tried, goal) if b - a > 1]:
        tried |= play([sum(gaps[0]) // 2], "Narrowing down")
    return tried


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
