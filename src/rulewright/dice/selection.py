"""Which dice a modifier acts on."""

from operator import attrgetter
from typing import Final, final

from rulewright.dice.arithmetic import Number
from rulewright.dice.faces import Faces
from rulewright.dice.roller import Die

BY_VALUE: Final = attrgetter("value")

# A relation is its own wording.
EXACTLY: Final = "{}"
BELOW: Final = "less than {}"
AT_MOST: Final = "{} or less"
ABOVE: Final = "more than {}"
AT_LEAST: Final = "{} or more"
TOP_FACE: Final = "the highest face"
BOTTOM_FACE: Final = "the lowest face"
EVEN: Final = "an even number"
ODD: Final = "an odd number"


@final
class Target:
    """A test of one die's value."""

    def __init__(self, relation: str, number: int = 0) -> None:
        self.relation: Final = relation
        self.number: Final = number

    def is_met(self, value: Number, faces: Faces) -> bool:
        relation = self.relation
        if relation == TOP_FACE:
            return value == faces.highest
        if relation == BOTTOM_FACE:
            return value == faces.lowest
        if relation == EXACTLY:
            return value == self.number
        if relation == BELOW:
            return value < self.number
        if relation == AT_MOST:
            return value <= self.number
        if relation == ABOVE:
            return value > self.number
        if relation == AT_LEAST:
            return value >= self.number
        return value % 2 == (1 if relation == ODD else 0)


@final
class Selector:
    """Picks the `highest` few dice, the `lowest` few, and those that meet any of the `targets`."""

    def __init__(self, targets: list[Target], highest: int = 0, lowest: int = 0) -> None:
        self.targets: Final = targets
        self.highest: Final = highest
        self.lowest: Final = lowest
        self.is_ranked: Final = highest > 0 or lowest > 0

    def union(self, other: "Selector") -> "Selector":
        highest, lowest = max(self.highest, other.highest), max(self.lowest, other.lowest)
        return Selector(self.targets + other.targets, highest, lowest)

    def matches(self, value: Number, faces: Faces) -> bool:
        for target in self.targets:
            if target.is_met(value, faces):
                return True
        return False

    def matches_every_face(self, faces: Faces) -> bool:
        # A run of faces that meet no target must start at an end or beside a target.
        turning_points = [0, faces.sides - 1]
        for target in self.targets:
            turning_points.append((target.number - faces.lowest) // faces.step)
        for point in turning_points:
            for index in range(max(0, point - 1), min(faces.sides, point + 2)):
                if not self.matches(faces.nth(index), faces):
                    return False
        return True

    def split(self, dice: list[Die], faces: Faces) -> tuple[list[Die], list[Die]]:
        """The dice that are picked, and the rest. Of equal dice, the earlier is picked first."""
        picked: list[Die] = []
        if self.highest:
            dice = sorted(dice, key=BY_VALUE, reverse=True)
            picked, dice = dice[: self.highest], dice[self.highest :]
        if self.lowest:
            dice = sorted(dice, key=BY_VALUE)
            picked, dice = picked + dice[: self.lowest], dice[self.lowest :]
        rest: list[Die] = []
        for die in dice:
            (picked if self.matches(die.value, faces) else rest).append(die)
        return picked, rest

    def words(self) -> str:
        parts = [f"the highest {self.highest}"] if self.highest else []
        if self.lowest:
            parts.append(f"the lowest {self.lowest}")
        if self.targets:
            shown = [target.relation.format(target.number) for target in self.targets]
            parts.append(f"each showing {' or '.join(shown)}")
        return " and ".join(parts) or "none"
