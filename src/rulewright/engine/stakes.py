"""What hangs on a roll, so that a person can call out its total or just its outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

RollKind = Literal["attack", "damage", "check"]

MISS = "miss"

Outcomes = dict[str, Sequence[int]]


@dataclass(frozen=True)
class Stakes:
    kind: RollKind
    text: str  # such as "+5 against AC 11"
    total: Callable[[int], int]  # what the dice come to; it never falls as they rise
    attack: str = ""  # tells the attack that this roll is part of from the roller's others
    # The rolls that give each outcome. The first has no side effects, if any is without them.
    outcomes: Outcomes = field(default_factory=dict)
    # One of those that, if it was called for the attack's roll to hit, stands for this roll too.
    confirms: str = ""


def of_a_check(bonus: int, lowest_pass: int, sides: int, text: str, near_from: int = 0) -> Stakes:
    faces = range(1, sides + 1)
    outcomes: Outcomes = {
        "pass": [face for face in faces if face >= lowest_pass],
        "fail": [face for face in faces if face < lowest_pass],
    }
    return Stakes(
        "check",
        f"{bonus:+d} {text}",
        bonus.__add__,
        outcomes=with_near_miss(outcomes, "fail", near_from),
    )


def with_near_miss(outcomes: Outcomes, failure: str, lowest: int) -> Outcomes:
    """Tells the failures from that face up apart from the rest. With 0, it leaves them alone."""
    if not lowest:
        return outcomes
    faces = outcomes[failure]
    near, far = ([each for each in faces if (each >= lowest) is are] for are in (True, False))
    return outcomes | {failure: far, "near miss": near}
