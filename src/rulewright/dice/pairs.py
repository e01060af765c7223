"""Two like dice, of which one counts. Advantage is common enough in fights to have a quick way."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.expression import Expression
from rulewright.dice.mixer import face
from rulewright.dice.place import NOWHERE


@final
class Pair(Expression):
    """For rule systems only: notation reads `2d20kh1` as any other dice that keep some."""

    def __init__(self, sides: i64, keeps_higher: bool) -> None:
        super().__init__(NOWHERE)
        self.sides: Final = sides
        self.keeps_higher: Final = keeps_higher
        self._set_bounds(1, sides)

    def __str__(self) -> str:
        return f"2d{self.sides}k{'h' if self.keeps_higher else 'l'}1"

    def kept(self, one: i64, other: i64) -> i64:
        return max(one, other) if self.keeps_higher else min(one, other)

    def total(self, key: i64) -> i64:
        return self.kept(face(key, 0, self.sides), face(key, 1, self.sides))

    def ways(self, low: i64, high: i64) -> int:
        if not self.keeps_higher:
            low, high = self.sides + 1 - high, self.sides + 1 - low
        return high * high - (low - 1) * (low - 1)

    def ways_left_out(self) -> int:
        return 0

    def rank(self, total: i64) -> i64:
        return total - 1

    def ranked(self, rank: i64) -> i64:
        return rank + 1
