"""What a kept die adds to the total, when that is not simply its value."""

from typing import final

from rulewright.dice.arithmetic import Number
from rulewright.dice.faces import Faces
from rulewright.dice.selection import Selector


@final
class Scoring:
    """A `counted` die scores 1 and any other 0. A `failing` die scores -1 instead, or minus its
    value if failures are `negated`. The parser fills this in, one modifier at a time.
    """

    def __init__(self) -> None:
        self.counted: Selector | None = None
        self.counted_as = "success"
        self.failing: Selector | None = None
        self.misses_fail = False  # whether every die that is not counted fails
        self.negated = False

    def score(self, value: Number, faces: Faces) -> Number:
        if self._fails(value, faces):
            return -value if self.negated else -1
        return value if self.counted is None else int(self._is_counted(value, faces))

    def verdict(self, value: Number, faces: Faces) -> str:
        if self._fails(value, faces):
            return "failure"
        return self.counted_as if self._is_counted(value, faces) else ""

    def words(self) -> str:
        parts = [] if self.counted is None else [f"count 1 for {self.counted.words()}"]
        penalty = "minus its value" if self.negated else "-1"
        if self.failing is not None:
            parts.append(f"count {penalty} instead for {self.failing.words()}")
        elif self.misses_fail:
            parts.append(f"count {penalty} for each other")
        return "; ".join(parts)

    def _is_counted(self, value: Number, faces: Faces) -> bool:
        return self.counted is not None and self.counted.matches(value, faces)

    def _fails(self, value: Number, faces: Faces) -> bool:
        if self.failing is not None:
            return self.failing.matches(value, faces)
        return self.misses_fail and not self._is_counted(value, faces)
