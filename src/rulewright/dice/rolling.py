"""Rolling notation."""

from collections.abc import Iterator
from random import getrandbits
from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.arithmetic import Number, as_text
from rulewright.dice.limits import MAX_SEED, MAX_STEPS_IN_ALL, MAX_TIMES
from rulewright.dice.mixer import mix
from rulewright.dice.parser import Notation, parse
from rulewright.dice.roller import Die, Roller
from rulewright.errors import FieldError

_REMEMBERED: Final = 1_024
_parsed: Final[dict[str | tuple[str, str], Notation]] = {}


@final
class Rolled:
    """One roll. It prints as its working: `4d6kh3 (5, 1 dropped, 3, 6) + 2 = 16`."""

    def __init__(self, notation: Notation, key: i64) -> None:
        self._notation: Final = notation
        self._roller: Final = Roller(key)
        self.total: Final[Number] = notation.tree.roll(self._roller)

    def __str__(self) -> str:
        return f"{self._roller.working()} = {as_text(self.total)}"

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def dice(self) -> list[Die]:
        """Every die in the order thrown, each with its `value` and whether it was `kept`."""
        return self._roller.dice

    @property
    def reading(self) -> str:
        """What was rolled, in words."""
        return self._notation.tree.words()

    @property
    def comment(self) -> str:
        return self._notation.comment

    @property
    def steps(self) -> int:
        """A rough measure of its work: any character may be a modifier that looks at each die."""
        return self._roller.thrown + len(self._notation.text) * (1 + len(self.dice) // 10)


def roll(expression: str, dialect: str | None = None, seed: int | None = None) -> Rolled:
    """Rolls once. `dialect` is "roll20", "foundry" or "avrae"."""
    return Rolled(_notation(expression, dialect), mix(_seed_or_new(seed), 0))


def rolls(
    expression: str, times: int, dialect: str | None = None, seed: int | None = None
) -> Iterator[Rolled]:
    """Rolls again and again. With the same seed, the first is what `roll` gives."""
    if not 1 <= times <= MAX_TIMES:
        raise FieldError("times", f"must be from 1 to {MAX_TIMES:,}")
    notation, stream = _notation(expression, dialect), _seed_or_new(seed)
    steps = 0
    for number in range(times):
        rolled = Rolled(notation, mix(stream, number))
        steps += rolled.steps
        most = MAX_STEPS_IN_ALL * (number + 1) // steps
        if times > most:
            raise FieldError("times", f"a roll this large can be made about {most:,} times at most")
        yield rolled


def _notation(expression: str, dialect: str | None) -> Notation:
    key = expression if dialect is None else (expression, dialect)
    notation = _parsed.get(key)
    if notation is None:
        if len(_parsed) >= _REMEMBERED:
            _parsed.clear()
        notation = _parsed[key] = parse(expression, dialect)
    return notation


def _seed_or_new(seed: int | None) -> i64:
    if seed is None:
        return getrandbits(62)  # the most that compiled code holds without a big integer
    if not 0 <= seed <= MAX_SEED:
        raise FieldError("seed", f"must be from 0 to {MAX_SEED:,}")
    return seed
