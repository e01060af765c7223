"""The numbers that are printed on a die."""

from typing import Final, final

from mypy_extensions import i64


@final
class Faces:
    """Evenly spaced numbers. `name` is what follows the `d`."""

    def __init__(self, name: str, sides: i64, lowest: i64 = 1, step: i64 = 1) -> None:
        self.name: Final = name
        self.sides: Final = sides
        self.lowest: Final = lowest
        self.step: Final = step
        self.highest: Final = lowest + (sides - 1) * step

    def nth(self, index: i64) -> i64:
        return self.lowest + index * self.step

    def words(self) -> str:
        steps = f" in steps of {self.step}" if self.step != 1 else ""
        return f"numbered {self.lowest} to {self.highest}{steps}"


def numbered(sides: i64) -> Faces:
    return Faces(str(sides), sides)


FUDGE: Final = Faces("F", 3, lowest=-1)
COIN: Final = Faces("c", 2, lowest=0)
PERCENTILE: Final = Faces("%", 100)
TENS: Final = Faces("%", 10, lowest=0, step=10)
# Stands in for the faces of a group's members, which no modifier of a group looks at.
NO_FACES: Final = Faces("", 0)
