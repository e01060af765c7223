"""The ways to roll each total of a whole-numbered expression, arranged for quick look-up."""

from bisect import bisect_left
from itertools import accumulate
from typing import Final, final


@final
class Table:
    """`totals` ascend. `left_out` is the ways of open-ended dice that reach none of them."""

    def __init__(self, totals: list[int], ways: list[int], left_out: int) -> None:
        self.totals: Final = totals
        self.left_out: Final = left_out
        self._ways_below: Final = list(accumulate(ways, initial=0))

    def rank(self, total: int) -> int:
        return bisect_left(self.totals, total)

    def ways(self, low: int, high: int) -> int:
        return self._ways_below[self.rank(high + 1)] - self._ways_below[self.rank(low)]
