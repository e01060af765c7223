"""The odds of notation, and the questions that can be asked of them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from math import fsum, sqrt
from typing import NamedTuple

from rulewright.dice.arithmetic import Number
from rulewright.dice.exact.distribution import Distribution
from rulewright.dice.exact.tree import distribution_of
from rulewright.dice.limits import CUT_OFF, MAX_CUT_OFF, MAX_EFFORT, MIN_CUT_OFF
from rulewright.dice.parser import Notation, parse
from rulewright.errors import FieldError


@dataclass(frozen=True)
class Contest:
    """The chances that one roll is higher than another, equal to it and lower."""

    higher: Fraction
    equal: Fraction
    lower: Fraction
    cut_off: Fraction


class Row(NamedTuple):
    exactly: float
    at_least: float
    at_most: float


class Odds:
    """Exact chances. With open-ended dice, each may be short by up to `cut_off`."""

    def __init__(self, notation: Notation, distribution: Distribution) -> None:
        self.expression = notation.text
        self.reading = notation.tree.words()
        self.totals = distribution.totals
        self._distribution = distribution

    def __repr__(self) -> str:
        return f"<odds of {self.expression}: mean {float(self.mean):g}>"

    @cached_property
    def pmf(self) -> dict[Number, Fraction]:
        """The chance of each possible total, from the lowest."""
        return {total: self._chance(ways) for total, ways in self._distribution}

    @property
    def cut_off(self) -> Fraction:
        """The chance that is left out."""
        return self._chance(self._distribution.out_of - self._ways_below[-1])

    @cached_property
    def mean(self) -> Fraction:
        """The mean of the rolls that are not left out."""
        by_denominator: Counter[int] = Counter()
        for total, ways in self._distribution:
            by_denominator[total.denominator] += total.numerator * ways
        parts = (Fraction(summed, denominator) for denominator, summed in by_denominator.items())
        return sum(parts, Fraction(0)) / self._ways_below[-1]

    @property
    def spread(self) -> float:
        """The standard deviation."""
        mean, out_of = float(self.mean), self._ways_below[-1]
        return sqrt(
            fsum((total - mean) ** 2 * (ways / out_of) for total, ways in self._distribution)
        )

    def between(self, low: Number | float, high: Number | float) -> Fraction:
        return self._chance(max(0, self._ways_through(high) - self._ways_under(low)))

    def exactly(self, total: Number | float) -> Fraction:
        return self.between(total, total)

    def at_least(self, total: Number | float) -> Fraction:
        return self._chance(self._ways_below[-1] - self._ways_under(total))

    def at_most(self, total: Number | float) -> Fraction:
        return self._chance(self._ways_through(total))

    def rows(self) -> list[Row]:
        """The chances of each of the `totals` as floats, which is far quicker than fractions."""
        counted, out_of = self._ways_below[-1], self._distribution.out_of
        return [
            Row((through - under) / out_of, (counted - under) / out_of, through / out_of)
            for under, through in pairwise(self._ways_below)
        ]

    def likely_range(self, rare: Fraction) -> tuple[Number, Number]:
        """The lowest and highest totals, once a tail of at most `rare` is cut from each end."""
        counted = self._ways_below[-1]
        tail = int(rare * counted)
        first = bisect_right(self._ways_below, tail) - 1
        return self.totals[first], self.totals[bisect_left(self._ways_below, counted - tail) - 1]

    def versus(self, other: "Odds") -> Contest:
        """This roll against another that is made separately."""
        higher = no_lower = 0
        for total, ways in self._distribution:
            higher += ways * other._ways_under(total)
            no_lower += ways * other._ways_through(total)
        counted = self._ways_below[-1] * other._ways_below[-1]
        out_of = self._distribution.out_of * other._distribution.out_of
        parts = (higher, no_lower - higher, counted - no_lower, out_of - counted)
        return Contest(*(Fraction(ways, out_of) for ways in parts))

    @cached_property
    def _ways_below(self) -> list[int]:
        return list(accumulate(self._distribution.ways, initial=0))

    def _ways_under(self, total: Number | float) -> int:
        return self._ways_below[bisect_left(self.totals, total)]

    def _ways_through(self, total: Number | float) -> int:
        return self._ways_below[bisect_right(self.totals, total)]

    def _chance(self, ways: int) -> Fraction:
        return Fraction(ways, self._distribution.out_of)


def odds(
    expression: str, dialect: str | None = None, cut_off: float = CUT_OFF, effort: int = 1
) -> Odds:
    """The exact odds of notation. `dialect` is "roll20", "foundry" or "avrae".

    Open-ended dice leave out a chance below `cut_off`. `effort` multiplies the work allowed.
    """
    if not MIN_CUT_OFF <= cut_off <= MAX_CUT_OFF:
        raise FieldError("cut-off", f"must be from {MIN_CUT_OFF} to {MAX_CUT_OFF}")
    if not 1 <= effort <= MAX_EFFORT:
        raise FieldError("effort", f"must be from 1 to {MAX_EFFORT}")
    notation = parse(expression, dialect)
    return Odds(notation, distribution_of(notation.tree, cut_off, effort))
