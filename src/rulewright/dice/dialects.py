"""What each spelling means in Roll20, Foundry and Avrae, and when no dialect is named."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from rulewright.dice.arithmetic import (
    ARITHMETIC,
    COMPARISONS,
    JAVASCRIPT_REMAINDER,
    LOGIC,
    PYTHON_REMAINDER,
    Operator,
)
from rulewright.dice.faces import PERCENTILE, TENS, Faces
from rulewright.names import look_up


class Meaning(Enum):
    KEEP_HIGHEST = auto()
    KEEP_LOWEST = auto()
    DROP_HIGHEST = auto()
    DROP_LOWEST = auto()
    KEEP_SELECTED = auto()
    DROP_SELECTED = auto()
    REROLL = auto()
    REROLL_ONCE = auto()
    EXPLODE = auto()
    EXPLODE_ONCE = auto()
    ADD_ONE_DIE = auto()
    COMPOUND = auto()
    PENETRATE = auto()
    MINIMUM = auto()
    MAXIMUM = auto()
    COUNT_SUCCESSES = auto()
    COUNT_FAILURES = auto()
    COUNT_EVEN = auto()
    COUNT_ODD = auto()
    DEDUCT_FAILURES = auto()
    NEGATE_FAILURES = auto()
    MARGIN = auto()
    MARK_CRITICALS = auto()
    MARK_FUMBLES = auto()
    SORT_UP = auto()
    SORT_DOWN = auto()


@dataclass(frozen=True)
class Spelling:
    """A modifier's meaning, and how to read what follows it."""

    meaning: Meaning
    inclusive: bool = False  # `>3` takes in 3
    ranks: bool = False  # `h2` and `l2` select the highest and the lowest two
    needs_target: bool = False
    merges: bool = False  # repeats side by side are one modifier with several targets
    caps: bool = False  # the 2 of `x2>=9` limits the extra dice


def _roll20(meaning: Meaning, merges: bool = False) -> Spelling:
    return Spelling(meaning, inclusive=True, merges=merges)


def _avrae(meaning: Meaning) -> Spelling:
    return Spelling(meaning, ranks=True, needs_target=True, merges=True)


_KEEP_AND_DROP = {
    "k": Spelling(Meaning.KEEP_HIGHEST),
    "kh": Spelling(Meaning.KEEP_HIGHEST),
    "kl": Spelling(Meaning.KEEP_LOWEST),
    "d": Spelling(Meaning.DROP_LOWEST),
    "dl": Spelling(Meaning.DROP_LOWEST),
    "dh": Spelling(Meaning.DROP_HIGHEST),
}
# A comparison at the end of a key is only looked at: it is read as part of the target.
_ROLL20 = {
    **_KEEP_AND_DROP,
    "r": _roll20(Meaning.REROLL, merges=True),
    "ro": _roll20(Meaning.REROLL_ONCE, merges=True),
    "!": _roll20(Meaning.EXPLODE, merges=True),
    "!!": _roll20(Meaning.COMPOUND, merges=True),
    "!p": _roll20(Meaning.PENETRATE, merges=True),
    ">": _roll20(Meaning.COUNT_SUCCESSES),
    "<": _roll20(Meaning.COUNT_SUCCESSES),
    "=": _roll20(Meaning.COUNT_SUCCESSES),
    "f": Spelling(Meaning.DEDUCT_FAILURES, inclusive=True, needs_target=True),
    "cs": _roll20(Meaning.MARK_CRITICALS, merges=True),
    "cf": _roll20(Meaning.MARK_FUMBLES, merges=True),
    "s": Spelling(Meaning.SORT_UP),
    "sa": Spelling(Meaning.SORT_UP),
    "sd": Spelling(Meaning.SORT_DOWN),
}
_FOUNDRY = {
    **_KEEP_AND_DROP,
    "r": Spelling(Meaning.REROLL_ONCE),
    "rr": Spelling(Meaning.REROLL),
    "x": Spelling(Meaning.EXPLODE, caps=True),
    "xo": Spelling(Meaning.EXPLODE_ONCE, caps=True),
    "min": Spelling(Meaning.MINIMUM),
    "max": Spelling(Meaning.MAXIMUM),
    "cs": Spelling(Meaning.COUNT_SUCCESSES),
    "cf": Spelling(Meaning.COUNT_FAILURES),
    "even": Spelling(Meaning.COUNT_EVEN),
    "odd": Spelling(Meaning.COUNT_ODD),
    "df": Spelling(Meaning.DEDUCT_FAILURES),
    "sf": Spelling(Meaning.NEGATE_FAILURES),
    "ms": Spelling(Meaning.MARGIN),
}
_AVRAE = {
    "k": _avrae(Meaning.KEEP_SELECTED),
    "p": _avrae(Meaning.DROP_SELECTED),
    "rr": _avrae(Meaning.REROLL),
    "ro": _avrae(Meaning.REROLL_ONCE),
    "ra": _avrae(Meaning.ADD_ONE_DIE),
    "e": _avrae(Meaning.EXPLODE),
    "mi": Spelling(Meaning.MINIMUM),
    "ma": Spelling(Meaning.MAXIMUM),
}
# Where the dialects differ, Foundry's reading comes first, then Avrae's.
_ANY: dict[str, Spelling | None] = {
    **_ROLL20,
    **_AVRAE,
    **_FOUNDRY,
    "k<": _AVRAE["k"],
    "k>": _AVRAE["k"],
    "rr": replace(_AVRAE["rr"], needs_target=False),
    "ro": replace(_AVRAE["ro"], needs_target=False),
    # Only Avrae has these straight after dice, where they compare totals and are no modifier.
    **dict.fromkeys([">=", "<=", "=="]),
}


def _by_symbol(*operators: Operator) -> dict[str, Operator]:
    return {operator.symbol: operator for operator in [*ARITHMETIC, *operators]}


@dataclass(frozen=True)
class Dialect:
    name: str
    modifiers: dict[str, Spelling | None]
    operators: dict[str, Operator]
    percentile: Faces = PERCENTILE
    pools_lone_sums: bool = False  # `{4d6+3d8}` is seven dice, not one total
    truncates: bool = False  # the final total loses its fraction
    bare_comments: bool = True  # a comment needs no `#`
    advantage: bool = False  # `adv` or `dis` in a comment alters a d20
    has_names: bool = False  # words such as `foe.body` stand for numbers


ROLL20 = Dialect("Roll20", {**_ROLL20}, _by_symbol(JAVASCRIPT_REMAINDER), pools_lone_sums=True)
FOUNDRY = Dialect("Foundry", {**_FOUNDRY}, _by_symbol(JAVASCRIPT_REMAINDER), bare_comments=False)
AVRAE = Dialect(
    "Avrae",
    {**_AVRAE},
    _by_symbol(PYTHON_REMAINDER, *COMPARISONS),
    percentile=TENS,
    truncates=True,
    advantage=True,
)
ANY = Dialect(
    "any dialect",
    _ANY,
    _by_symbol(JAVASCRIPT_REMAINDER, *COMPARISONS),
    pools_lone_sums=True,
    advantage=True,
)
# For rules. A comparison after dice always compares their total.
FORMULA = Dialect(
    "a formula",
    _ANY | dict.fromkeys([">", "<", "=", "!="]),
    _by_symbol(JAVASCRIPT_REMAINDER, *COMPARISONS, *LOGIC),
    pools_lone_sums=True,
    has_names=True,
)
DIALECTS = {"roll20": ROLL20, "foundry": FOUNDRY, "avrae": AVRAE}


def dialect_named(name: str | None) -> Dialect:
    return ANY if name is None else DIALECTS.get(name) or look_up("dialect", name, DIALECTS)
