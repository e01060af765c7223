"""A handful of like dice, added up."""

import re
from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.mixer import face
from rulewright.errors import InputError


@final
class Dice:
    def __init__(self, count: i64, sides: i64) -> None:
        self.count: Final = count
        self.sides: Final = sides
        self.lowest: Final = count
        self.highest: Final = count * sides
        self._ways_below: list[int] | None = None

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    def total(self, key: i64) -> i64:
        total: i64 = 0
        for index in range(self.count):
            total += face(key, index, self.sides)
        return total

    def ways(self, low: i64, high: i64) -> int:
        """In how many ways the dice can total from `low` to `high`."""
        if self._ways_below is None:
            self._ways_below = self._count_ways_below()
        return self._ways_below[high + 1] - self._ways_below[low]

    def _count_ways_below(self) -> list[int]:
        below = [0] + [1] * (self.highest + 1)
        for _ in range(self.count):
            fewer, below = below, [0]
            for total in range(self.highest + 1):
                below.append(below[-1] + fewer[total] - fewer[max(0, total - self.sides)])
        return below


D6: Final = Dice(1, 6)
D10: Final = Dice(1, 10)
D20: Final = Dice(1, 20)


def dice_and_bonus(text: str) -> tuple[Dice, int]:
    """Reads damage as stat blocks give it: `1d8+2`, `d6` or `3`."""
    match = re.fullmatch(
        r"(?:(\d{0,2})d([1-9]\d{0,2}))?([+-]?\d{1,4})?", "".join(text.lower().split())
    )
    if match is None or not match[0]:
        raise InputError(f"{text!r} is not dice with a bonus, such as '1d8+2'")
    count, sides, bonus = match.groups()
    return Dice(int(count or 1), int(sides)) if sides else Dice(0, 1), int(bonus or 0)
