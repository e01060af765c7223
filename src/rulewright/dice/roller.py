"""One roll in progress: where its dice come from, and the record of how they fell."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.arithmetic import Number, as_text
from rulewright.dice.faces import Faces
from rulewright.dice.limits import MAX_DICE
from rulewright.dice.mixer import face
from rulewright.dice.place import Place


class Die:
    """A die on the table. It prints as how it came by its value, then what became of it."""

    def __init__(self, value: Number) -> None:
        self.value = value
        self.kept = True
        self.exploded = False
        self.history = ""
        self.remarks = ""

    def __str__(self) -> str:
        text = as_text(self.value)
        if self.history or self.exploded or self.remarks:
            return f"{self.history}{text}{'!' if self.exploded else ''}{self.remarks}"
        return text

    def __repr__(self) -> str:
        return f"<{self}>"

    def change(self, value: Number) -> None:
        if value != self.value:
            self.history += f"{as_text(self.value)}->"
            self.value = value

    def remark(self, word: str) -> None:
        self.remarks += f" {word}"

    def discard(self, why: str) -> None:
        self.kept = False
        self.remark(why)


@final
class Member(Die):
    """One total in a group, which modifiers treat as a die."""

    def __init__(self, value: Number, working: str, dice: list[Die]) -> None:
        super().__init__(value)
        if working != as_text(value):
            self.history = f"{working} = "
        self._dice: Final = dice

    def discard(self, why: str) -> None:
        super().discard(why)
        for die in self._dice:
            die.kept = False


def kept(dice: list[Die]) -> list[Die]:
    return [die for die in dice if die.kept]


def sum_of(dice: list[Die]) -> Number:
    total: Number = 0
    for die in dice:
        if die.kept:
            total += die.value
    return total


@final
class Roller:
    """Its dice are the stream that `key` seeds. The `record` becomes text only if it is read."""

    def __init__(self, key: i64) -> None:
        self._key: Final = key
        self.thrown: i64 = 0
        self.dice: Final[list[Die]] = []
        self.record: Final[list[str | list[Die]]] = []

    def next_face(self, faces: Faces, place: Place) -> int:
        if self.thrown == MAX_DICE:
            raise place.refusal(f"one roll may use at most {MAX_DICE:,} dice")
        self.thrown += 1
        return faces.nth(face(self._key, self.thrown - 1, faces.sides) - 1)

    def throw(self, faces: Faces, place: Place) -> Die:
        die = Die(self.next_face(faces, place))
        self.dice.append(die)
        return die

    def write(self, entry: str | list[Die]) -> None:
        self.record.append(entry)

    def write_dice(self, dice: list[Die]) -> None:
        self.write(" (")
        self.write(dice)
        self.write(")")

    def working(self, start: int = 0) -> str:
        """The record from entry number `start`, as text."""
        pieces: list[str] = []
        for index in range(start, len(self.record)):
            entry = self.record[index]
            if isinstance(entry, str):
                pieces.append(entry)
            else:
                pieces.append(", ".join([die.__str__() for die in entry]))
        return "".join(pieces)
