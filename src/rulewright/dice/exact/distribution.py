"""The chance of each total, in whole numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from math import lcm

from flint import fmpq

from rulewright.dice.arithmetic import Number
from rulewright.dice.exact.budget import Budget

_WORK_PER_WHOLE = 1.5
_WORK_PER_FRACTION = 20


class Distribution:
    """Each of the ascending `totals` comes up in so many `ways` out of `out_of`.

    For open-ended dice the ways add up to less than that, and the rest are left out.
    """

    def __init__(self, totals: Iterable[Number], ways: Iterable[int], out_of: int) -> None:
        self.totals = tuple(totals)
        self.ways = tuple(ways)
        self.out_of = out_of

    @classmethod
    def of(cls, ways: Mapping[Number, int], out_of: int) -> "Distribution":
        totals = sorted(ways)
        return cls(totals, [ways[total] for total in totals], out_of)

    @classmethod
    def certain(cls, total: Number) -> "Distribution":
        return cls([total], [1], 1)

    def __iter__(self) -> Iterator[tuple[Number, int]]:
        return zip(self.totals, self.ways, strict=True)

    def __len__(self) -> int:
        return len(self.totals)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self._identity == other._identity

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.totals, self.ways, self.out_of

    @cached_property
    def _hash(self) -> int:
        return hash(self._identity)

    @cached_property
    def is_whole(self) -> bool:
        return set(map(type, self.totals)) <= {int}

    @property
    def left_out(self) -> int:
        return self.out_of - sum(self.ways)

    @property
    def work(self) -> float:
        """What it costs to go through the totals once."""
        each = _WORK_PER_WHOLE if self.is_whole else _WORK_PER_FRACTION
        return len(self) * (each + self.out_of.bit_length() / 2_000)

    def map(self, function: Callable[[Number], Number], budget: Budget) -> "Distribution":
        budget.spend(self.work)
        mapped: dict[Number, int] = defaultdict(int)
        for total, ways in self:
            mapped[function(total)] += ways
        return Distribution.of(mapped, self.out_of)

    def combine(
        self, other: "Distribution", function: Callable[[Number, Number], Number], budget: Budget
    ) -> "Distribution":
        """The function of two independent totals."""
        multiplying = self.out_of.bit_length() * other.out_of.bit_length() / 500_000
        budget.spend(max(self.work * len(other), other.work * len(self)))
        budget.spend(len(self) * len(other) * multiplying)
        combined: dict[Number, int] = defaultdict(int)
        for left, left_ways in self:
            for right, right_ways in other:
                combined[function(left, right)] += left_ways * right_ways
        return Distribution.of(combined, self.out_of * other.out_of)

    def part(self, start: int, stop: int) -> "Part":
        """The totals with these indexes."""
        return Part(self.totals[start:stop], self.ways[start:stop], self.out_of)

    def partition(self, test: Callable[[Number], bool], budget: Budget) -> tuple["Part", "Part"]:
        """The totals that pass the test, and those that fail it."""
        budget.spend(self.work)
        passing: dict[Number, int] = {}
        failing: dict[Number, int] = {}
        for total, ways in self:
            (passing if test(total) else failing)[total] = ways
        return (
            Part(tuple(passing), tuple(passing.values()), self.out_of),
            Part(tuple(failing), tuple(failing.values()), self.out_of),
        )


class Part:
    """Some of a die's totals: the `chance` of showing one, and the `die` given that it does."""

    def __init__(self, totals: tuple[Number, ...], ways: tuple[int, ...], out_of: int) -> None:
        within = sum(ways)
        self.chance = fmpq(within, out_of)
        self.die = (
            Distribution.certain(totals[0])
            if len(totals) == 1
            else Distribution(totals, ways, within or 1)
        )


def mixture(cases: Iterable[tuple[fmpq, Distribution]], budget: Budget) -> Distribution:
    """One of several distributions, each with its chance."""
    scaled = [(chance / case.out_of, case) for chance, case in cases if chance]
    out_of = lcm(*(int(scale.q) for scale, _ in scaled))
    mixed: dict[Number, int] = defaultdict(int)
    for scale, case in scaled:
        budget.spend(case.work + len(case) * out_of.bit_length() / 1_000)
        factor = int((scale * out_of).p)
        for total, ways in case:
            mixed[total] += ways * factor
    return Distribution.of(mixed, out_of)
