"""What hangs on a roll, so that a person can call out its total or just its outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

RollKind = Literal["attack", "damage", "check"]

MISS = "miss"


@dataclass(frozen=True)
class Stakes:
    kind: RollKind
    text: str  # such as "+5 against AC 11"
    total: Callable[[int], int]  # what the dice come to; it never falls as they rise
    attack: str = ""  # tells the attack that this roll is part of from the roller's others
    # The rolls that give each outcome. The first has no side effects, if any is without them.
    outcomes: dict[str, Sequence[int]] = field(default_factory=dict)


def of_a_check(bonus: int, lowest_pass: int, sides: int, text: str) -> Stakes:
    faces = range(1, sides + 1)
    outcomes: dict[str, Sequence[int]] = {
        "pass": [face for face in faces if face >= lowest_pass],
        "fail": [face for face in faces if face < lowest_pass],
    }
    return Stakes("check", f"{bonus:+d} {text}", bonus.__add__, outcomes=outcomes)
