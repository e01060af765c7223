"""What a system offers if its players put actions together out of parts, and keep them by name."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

Character = TypeVar("Character")
C = TypeVar("C")


@dataclass(frozen=True)
class Piece:
    """Something that a character can put into a combo."""

    name: str
    cost: int
    repeats: bool
    text: str


@dataclass(frozen=True)
class Measure:
    """A size of a combo, on which the rules set a limit."""

    name: str
    value: int
    most: int
    working: str = ""


@dataclass(frozen=True)
class Fault:
    rule: str
    reason: str


@dataclass(frozen=True)
class Appraisal:
    """It is legal if it has no `faults`. Its `steps` are spelled as a file should have them."""

    steps: tuple[str, ...]
    measures: tuple[Measure, ...]
    faults: tuple[Fault, ...]


class Harm(IntEnum):
    NONE = 0
    WOUND = 1
    KILL = 2


@dataclass(frozen=True)
class Part:
    """Parts with equal keys have to do the same in any one state, whatever combos they are of."""

    key: Hashable
    play: Callable[[], object]


@dataclass(frozen=True)
class Candidate:
    """A legal combo, to be ranked. All that its parts pass on is in the fight's state."""

    appraisal: Appraisal
    note: str  # what has to happen first
    begin: Callable[[], object]  # makes that so, with no dice
    parts: Sequence[Part]
    variants: Callable[[], Iterable["Candidate"]] = tuple  # to try if it is among the best


class Composer(Generic[Character, C]):
    key = ""  # of a character's file: a table of its combos, each a list of steps
    coverage = ""  # which combos are `candidates`, in words

    def pieces(self, character: Character) -> list[Piece]:
        raise NotImplementedError

    def kept(self, character: Character) -> dict[str, Appraisal]:
        raise NotImplementedError

    def appraise(self, character: Character, steps: Sequence[str]) -> Appraisal:
        """It raises InputError only for steps that cannot be read."""
        raise NotImplementedError

    def candidates(self, actor: C, target: C) -> Iterable[Candidate]:
        """Each begins from the state that the fight is in when it is given."""
        raise NotImplementedError

    def simplify(self, target: C) -> None:
        """After each part: clears what neither `harm` nor a later part reads, so states merge."""

    def harm(self, target: C) -> Harm:
        """The worst that the parts so far have done. No later part may lessen it."""
        raise NotImplementedError
