"""Telling a comment from notation that was mistyped, so that no operator is lost in one."""

import re

from rulewright.dice.dialects import ANY, DIALECTS, Dialect
from rulewright.dice.modifier_parser import read_treatment, spelt_at
from rulewright.dice.scanner import Scanner
from rulewright.errors import InputError

_HINT = "if it is a comment, put # before it"
_MARK = r"[#\\]"  # Foundry's and Roll20's
_PROSE = r"""["'(]?[^\W\d_]"""  # a letter, perhaps in quotes or brackets
_NOTATION = r"(?i)\(?(?:d[\d%]|df\b|ms[<>=]*\d|[a-z]+\d*\( *\d)"  # dice, a margin or a function
# A hyphen or slash inside a word, as in "level-1", is no operator.
_ARITHMETIC = r"(?i)(?:[+*]|(?<= )[-/%<>=\u2013\u2212\u00d7]+) *[-({]*(?:\d|d[\d%f])"
_LIKE_A_MODIFIER = r"(?i)(?:[a-z!]{1,3}[<>=]*\d+)+"
_IN_WORDS = r"(?i)\b(?:keep|drop)\w* (?:the )?(?:\d+ )?(?:high|low|best|worst)\w*|\bre-?roll \d\w*"


def read_comment(scanner: Scanner, dialect: Dialect) -> str:
    """Reads all that is left after an expression."""
    rest = scanner.text[scanner.index :]
    if bare := _before_mark(rest):
        _check_bare_comment(scanner, bare, dialect)
        return rest
    return rest[1:].strip()


def advantage_in(rest: str) -> int:
    """1 for `adv`, -1 for `dis`, and 0 for neither or both, in the text after an expression."""
    words = _before_mark(rest).lower().split()
    return ("adv" in words) - ("dis" in words)


def _before_mark(text: str) -> str:
    return re.split(_MARK, text)[0]


def _check_bare_comment(scanner: Scanner, comment: str, dialect: Dialect) -> None:
    word = comment.split()[0]
    is_apart = scanner.text[scanner.index - 1] in " ]"
    if not is_apart or not re.match(_PROSE, comment):
        raise scanner.refusal(_unreadable(scanner, word, dialect, is_apart))
    later = [each for each in comment.split() if re.fullmatch(_LIKE_A_MODIFIER, each)]
    for each in filter(_starts_with_modifiers, [word, *later]):
        raise scanner.refusal(f"{each!r} must follow its dice with no space or label; {_HINT}")
    if order := re.search(_IN_WORDS, comment):
        raise scanner.refusal(f"write {order[0]!r} as notation, such as 4d6dl1; {_HINT}")
    if re.match(_NOTATION, comment):
        raise scanner.refusal(f"{word!r} looks like notation with no operator; {_HINT}")
    if arithmetic := re.search(_ARITHMETIC, comment):
        raise scanner.refusal(f"{word!r} cuts off {arithmetic[0]!r} from the roll; {_HINT}")
    if not dialect.bare_comments:
        raise scanner.refusal(f"in {dialect.name}, a comment starts with #")


def _unreadable(scanner: Scanner, word: str, dialect: Dialect, is_apart: bool) -> str:
    if word[0] in ")}]":
        return f"this {word[0]!r} closes nothing"
    if is_apart:
        return f"expected an operator, not {word!r}; {_HINT}"
    if dialect is not ANY and not spelt_at(scanner, dialect.modifiers):
        homes = [each.name for each in DIALECTS.values() if spelt_at(scanner, each.modifiers)]
        if homes:
            return f"{dialect.name} has no {word!r}, which looks like {' or '.join(homes)} notation"
    return f"cannot read {word!r} here"


def _starts_with_modifiers(word: str) -> bool:
    scanner = Scanner(word)
    try:
        spelt = read_treatment(scanner, ANY.modifiers, on_dice=True).text
    except InputError:
        return False
    # A real word, such as "odds", can spell modifiers by chance, but not with a number in it.
    has_number = any(letter.isdigit() for letter in spelt)
    return has_number or (spelt.lower() in ANY.modifiers and not scanner.peek().isalpha())
