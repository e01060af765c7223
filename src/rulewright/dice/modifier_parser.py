"""Reading the modifiers that follow dice or a group."""

from typing import Final, final

from rulewright.dice.dialects import Meaning, Spelling
from rulewright.dice.handfuls import UNTREATED, Treatment
from rulewright.dice.modifiers import (
    UNCAPPED,
    Clamp,
    Compound,
    Explode,
    Highlight,
    Keep,
    Modifier,
    Reroll,
    Selective,
    Sort,
)
from rulewright.dice.place import Place
from rulewright.dice.scanner import Scanner
from rulewright.dice.scoring import Scoring
from rulewright.dice.selection import (
    ABOVE,
    AT_LEAST,
    AT_MOST,
    BELOW,
    BOTTOM_FACE,
    EVEN,
    EXACTLY,
    ODD,
    TOP_FACE,
    Selector,
    Target,
)

_LONGEST_SPELLING: Final = 4
_COMPARING: Final = "<>="


def spelt_at(scanner: Scanner, spellings: dict[str, Spelling | None]) -> str:
    """The longest spelling of a modifier that starts here, or ""."""
    letters = scanner.upcoming(_LONGEST_SPELLING)
    while letters and letters not in spellings:
        letters = letters[:-1]
    return letters


def read_treatment(
    scanner: Scanner, spellings: dict[str, Spelling | None], on_dice: bool
) -> Treatment:
    """Reads up to the first thing that is no modifier, or up to a margin, which is arithmetic."""
    start = scanner.index
    reader: _Reader | None = None
    while letters := spelt_at(scanner, spellings):
        spelling = spellings[letters]
        if spelling is None or spelling.meaning is Meaning.MARGIN:
            break
        reader = reader or _Reader(scanner, on_dice)
        reader.read(letters, spelling)
    if reader is None:
        return UNTREATED
    return Treatment(reader.modifiers, reader.scoring, scanner.text[start : scanner.index])


@final
class _Reader:
    def __init__(self, scanner: Scanner, on_dice: bool) -> None:
        self.modifiers: Final[list[Modifier]] = []
        self.scoring: Scoring | None = None
        self._scanner: Final = scanner
        self._on_dice: Final = on_dice
        self._previous: Spelling | None = None

    def read(self, letters: str, spelling: Spelling) -> None:
        place = self._scanner.place()
        self._scanner.index += len(letters.rstrip(_COMPARING))
        modifier = (
            self._keeping(spelling)
            or self._rolling_more(spelling, place)
            or self._presenting(spelling)
        )
        if modifier is None:
            self._score(spelling, place)
        elif spelling is self._previous and spelling.merges:
            earlier = self.modifiers[-1]
            assert isinstance(earlier, Selective)
            assert isinstance(modifier, Selective)
            earlier.selector = earlier.selector.union(modifier.selector)
        else:
            self.modifiers.append(modifier)
        self._previous = spelling

    def _keeping(self, spelling: Spelling) -> Modifier | None:
        meaning = spelling.meaning
        if meaning is Meaning.KEEP_HIGHEST or meaning is Meaning.DROP_HIGHEST:
            return Keep(Selector([], highest=self._how_many()), meaning is Meaning.DROP_HIGHEST)
        if meaning is Meaning.KEEP_LOWEST or meaning is Meaning.DROP_LOWEST:
            return Keep(Selector([], lowest=self._how_many()), meaning is Meaning.DROP_LOWEST)
        if meaning is Meaning.KEEP_SELECTED or meaning is Meaning.DROP_SELECTED:
            return Keep(self._selector(spelling, TOP_FACE), meaning is Meaning.DROP_SELECTED)
        if meaning is Meaning.MINIMUM or meaning is Meaning.MAXIMUM:
            return Clamp(self._scanner.whole_number(), meaning is Meaning.MINIMUM)
        return None

    def _rolling_more(self, spelling: Spelling, place: Place) -> Modifier | None:
        meaning = spelling.meaning
        modifier: Modifier
        if meaning is Meaning.REROLL or meaning is Meaning.REROLL_ONCE:
            modifier = Reroll(
                self._selector(spelling, BOTTOM_FACE), meaning is Meaning.REROLL, place
            )
        elif meaning is Meaning.EXPLODE or meaning is Meaning.EXPLODE_ONCE:
            cap = self._cap() if spelling.caps else UNCAPPED
            modifier = Explode(
                self._selector(spelling, TOP_FACE), meaning is Meaning.EXPLODE, place, cap
            )
        elif meaning is Meaning.ADD_ONE_DIE:
            modifier = Explode(self._selector(spelling, TOP_FACE), False, place, cap=1)
        elif meaning is Meaning.PENETRATE:
            modifier = Explode(self._selector(spelling, TOP_FACE), True, place, penalty=1)
        elif meaning is Meaning.COMPOUND:
            modifier = Compound(self._selector(spelling, TOP_FACE), True, place)
        else:
            return None
        if not self._on_dice:
            raise place.refusal("only dice can be rerolled or explode, not a group")
        return modifier

    def _presenting(self, spelling: Spelling) -> Modifier | None:
        meaning = spelling.meaning
        if meaning is Meaning.MARK_CRITICALS:
            return Highlight(self._selector(spelling, TOP_FACE), "critical")
        if meaning is Meaning.MARK_FUMBLES:
            return Highlight(self._selector(spelling, BOTTOM_FACE), "fumble")
        if meaning is Meaning.SORT_UP or meaning is Meaning.SORT_DOWN:
            return Sort(descending=meaning is Meaning.SORT_DOWN)
        return None

    def _score(self, spelling: Spelling, place: Place) -> None:
        scoring = self.scoring = self.scoring or Scoring()
        meaning = spelling.meaning
        if meaning is Meaning.DEDUCT_FAILURES or meaning is Meaning.NEGATE_FAILURES:
            self._score_failures(scoring, spelling, place)
        elif scoring.counted is not None:
            raise place.refusal("dice can be counted only once; `f` or `df` subtracts failures")
        elif meaning is Meaning.COUNT_SUCCESSES:
            scoring.counted = self._selector(spelling, TOP_FACE)
        elif meaning is Meaning.COUNT_FAILURES:
            scoring.counted, scoring.counted_as = self._selector(spelling, BOTTOM_FACE), "failure"
        else:
            scoring.counted = Selector([Target(EVEN if meaning is Meaning.COUNT_EVEN else ODD)])

    def _score_failures(self, scoring: Scoring, spelling: Spelling, place: Place) -> None:
        if scoring.failing is not None or scoring.misses_fail:
            raise place.refusal("failures can be subtracted only once")
        scoring.negated = spelling.meaning is Meaning.NEGATE_FAILURES
        if self._at_target() or spelling.needs_target or scoring.counted is None:
            scoring.failing = self._selector(spelling, BOTTOM_FACE)
        elif scoring.counted_as == "failure":
            scoring.failing = scoring.counted
        else:
            scoring.misses_fail = True

    def _how_many(self) -> int:
        return self._scanner.whole_number() if self._scanner.at_digit() else 1

    def _cap(self) -> int:
        """A number is a cap only if a comparison follows it. Otherwise it is the target."""
        scanner = self._scanner
        start = scanner.index
        digits = scanner.digits()
        if digits and self._at_target():
            return min(int(digits), UNCAPPED)
        scanner.index = start
        return UNCAPPED

    def _at_target(self) -> bool:
        return self._scanner.at_digit() or self._scanner.peek() in ("<", ">", "=")

    def _selector(self, spelling: Spelling, usual: str) -> Selector:
        scanner = self._scanner
        if spelling.ranks and scanner.take("h"):
            return Selector([], highest=self._how_many())
        if spelling.ranks and scanner.take("l"):
            return Selector([], lowest=self._how_many())
        if self._at_target():
            return Selector([read_target(scanner, spelling.inclusive)])
        if spelling.needs_target or not self._on_dice:
            raise scanner.expected("a target, such as 6 or >4")
        return Selector([Target(usual)])


def read_target(scanner: Scanner, inclusive: bool) -> Target:
    if scanner.take("<"):
        relation = AT_MOST if scanner.take("=") or inclusive else BELOW
    elif scanner.take(">"):
        relation = AT_LEAST if scanner.take("=") or inclusive else ABOVE
    else:
        scanner.take("=")
        relation = EXACTLY
    sign = -1 if scanner.take("-") else 1
    return Target(relation, sign * scanner.whole_number())
