"""Dice that are known only by kind, and splitting them as a selector would.

Listing every fall of 50d10 is hopeless. But once we know that the 25th highest is a 6 and that
20 dice beat it, the best 25 are five 6s and twenty independent dice numbered 7 to 10. That is a
hand: so many independent dice of each of a few kinds. Every modifier turns a hand into a mixture
of hands, so modifiers combine freely, and a hand's total is a product of polynomials.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import TypeAlias

from flint import fmpq, fmpq_poly

from rulewright.dice.arithmetic import Number
from rulewright.dice.exact.budget import Budget
from rulewright.dice.exact.distribution import Distribution, Part

Hand: TypeAlias = frozenset[tuple[Distribution, int]]  # each kind of die, and how many
Hands: TypeAlias = dict[Hand, fmpq]  # each hand, and its chance
Split: TypeAlias = tuple[Hand, Hand, fmpq]  # the dice picked, the rest, and the chance of that
Cut: TypeAlias = Callable[[Distribution], tuple[Part, Part]]  # what is picked of a die, and not

EMPTY: Hand = frozenset()
CERTAIN = fmpq(1)

_WORK_PER_HAND = 8


def batch(die: Distribution, count: int) -> Hand:
    return frozenset([(die, count)]) if count else EMPTY


def join(*hands: Iterable[tuple[Distribution, int]]) -> Hand:
    counts: dict[Distribution, int] = {}
    for hand in hands:
        for die, count in hand:
            counts[die] = counts.get(die, 0) + count
    return frozenset(counts.items())


def size(hand: Hand) -> int:
    return sum([count for _, count in hand])


def work_of(hand: Hand, chance: fmpq) -> float:
    """What it costs to make a hand and its chance."""
    return _WORK_PER_HAND + len(hand) + math.pow(chance.q.bit_length() / 700, 1.5)


def collect(cases: Iterable[tuple[Hand, fmpq]], budget: Budget) -> Hands:
    hands: Hands = defaultdict(fmpq)
    for hand, chance in cases:
        budget.spend(work_of(hand, chance))
        hands[hand] += chance
    return hands


def split_by_value(hand: Hand, cut: Cut, budget: Budget, most: int | None = None) -> list[Split]:
    """Every way for a test of each die to fall, or only those that pick at `most` so many."""
    splits: list[Split] = [(EMPTY, EMPTY, CERTAIN)]
    for die, count in hand:
        passing, failing = cut(die)
        fewest = 0 if failing.chance else count
        earlier, splits = splits, []
        for picked, rest, chance in earlier:
            room = count if most is None else min(count, most - size(picked))
            for passed in range(fewest, (room if passing.chance else 0) + 1):
                failed = count - passed
                odds = math.comb(count, passed) * passing.chance**passed * failing.chance**failed
                budget.spend(work_of(hand, odds))
                now_picked = join(picked, batch(passing.die, passed))
                splits.append((now_picked, join(rest, batch(failing.die, failed)), chance * odds))
    return splits


class Ranking:
    """Picks the highest dice of hands, or the lowest."""

    def __init__(self, highest: bool, budget: Budget) -> None:
        self._highest = highest
        self._budget = budget
        self._cut = cache(self._cut_at)

    def split(self, hand: Hand, count: int) -> Iterator[Split]:
        """Every way for the best `count` to fall, with the rest."""
        spare = size(hand) - count
        if count == 0 or spare <= 0:
            yield (hand, EMPTY, CERTAIN) if count else (EMPTY, hand, CERTAIN)
            return
        for last, best, others, chance in self._by_last_picked(hand, count):
            behind = self._beyond(last, not self._highest)
            for worse, _, odds in split_by_value(others, behind, self._budget, most=spare):
                tied = batch(Distribution.certain(last), spare - size(worse))
                yield best, join(worse, tied), chance * odds

    def best(self, hand: Hand, count: int) -> Iterator[tuple[Hand, fmpq]]:
        """Like `split` without the rest, which makes for far fewer cases."""
        spare = size(hand) - count
        if count == 0 or spare <= 0:
            yield hand if count else EMPTY, CERTAIN
            return
        if count == 1:
            yield batch(self._best_one(hand), 1), CERTAIN
            return
        for last, best, others, chance in self._by_last_picked(hand, count):
            # The coefficient of x^n is the chance that n of the others are worse than the last.
            by_worse = fmpq_poly([1])
            for die, copies in others:
                worse, tied = self._cut(die, last, not self._highest)
                self._budget.spend(_WORK_PER_HAND + copies * (1 + copies) / 100)
                by_worse *= fmpq_poly([tied.chance, worse.chance]) ** copies
            if odds := by_worse.truncate(spare + 1)(CERTAIN):
                yield best, chance * odds

    def _best_one(self, hand: Hand) -> Distribution:
        """A short cut for the commonest case: the best is no better than a total if no die is."""
        totals = sorted(
            {total for die, _ in hand for total in die.totals}, reverse=not self._highest
        )
        no_better, out_of = [1] * len(totals), 1
        bits = sum([count * die.out_of.bit_length() for die, count in hand])
        for die, count in hand:
            self._budget.spend(len(totals) * (die.work / len(die) + math.pow(bits / 700, 1.6)))
            ways = dict(die)
            running = accumulate(ways.get(total, 0) for total in totals)
            no_better = [
                others * own**count for others, own in zip(no_better, running, strict=True)
            ]
            out_of *= die.out_of**count
        steps = zip(totals, pairwise([0, *no_better]), strict=True)
        return Distribution.of(
            {total: to - start for total, (start, to) in steps if to > start}, out_of
        )

    def _by_last_picked(self, hand: Hand, count: int) -> Iterator[tuple[Number, Hand, Hand, fmpq]]:
        """For each value of the last die picked and each set of dice that beat it: that value,
        the dice picked, and the dice that do not beat it, of which enough must still tie.
        """
        self._budget.spend(sum(die.work for die, _ in hand) / 10)
        for last in {total for die, _ in hand for total in die.totals}:
            ahead, tied = self._beyond(last, self._highest), Distribution.certain(last)
            self._budget.spend(_WORK_PER_HAND)
            for better, others, chance in split_by_value(hand, ahead, self._budget, count - 1):
                yield last, join(better, batch(tied, count - size(better))), others, chance

    def _beyond(self, value: Number, upward: bool) -> Cut:
        return lambda die: self._cut(die, value, upward)

    def _cut_at(self, die: Distribution, value: Number, upward: bool) -> tuple[Part, Part]:
        self._budget.spend(_WORK_PER_HAND + die.work / 15)
        index = (bisect_right if upward else bisect_left)(die.totals, value)
        below, above = die.part(0, index), die.part(index, len(die))
        return (above, below) if upward else (below, above)
