"""What each operator and function does to numbers. Rolling and odds both use these."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Final, TypeAlias, final

from rulewright.dice.limits import MAX_FRACTION_BITS, MAX_NUMBER
from rulewright.dice.place import Place

Number: TypeAlias = int | Fraction

EITHER: Final = -2
BOTH: Final = -1
COMPARISON: Final = 0
SUM: Final = 1
PRODUCT: Final = 2
POWER: Final = 3

TOO_LARGE: Final = f"numbers may be no larger than {MAX_NUMBER:,}"


def checked(number: Number, place: Place) -> Number:
    """The number within its limits, and as an `int` if it is whole."""
    if isinstance(number, int):
        if -MAX_NUMBER <= number <= MAX_NUMBER:
            return number
        raise place.refusal(TOO_LARGE)
    if number.denominator.bit_length() > MAX_FRACTION_BITS:
        raise place.refusal("this fraction is too fine to work with")
    whole = checked(number.numerator // number.denominator, place)
    return whole if number.denominator == 1 else number


def as_plain(number: Number) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)


def as_text(number: Number) -> str:
    return str(number) if isinstance(number, int) else f"{float(number):.12g}"


def nearest(number: Number) -> int:
    """Halves go up, as in JavaScript."""
    return (2 * number + 1) // 2


@final
class Operator:
    def __init__(
        self, symbol: str, level: int, words: str, work: Callable[[Number, Number], Number]
    ) -> None:
        self.symbol: Final = symbol
        self.spaced: Final = f" {symbol} "
        self.level: Final = level
        self.words: Final = words
        self._work: Final = work

    def apply(self, left: Number, right: Number, place: Place) -> Number:
        try:
            result = self._work(left, right)
        except ZeroDivisionError:
            raise place.refusal("this divides by zero") from None
        except OverflowError:
            raise place.refusal(f"this power has too many digits; {TOO_LARGE}") from None
        except ValueError:
            cause = f"{as_text(left)} {self.words} {as_text(right)} has no value"
            raise place.refusal(cause) from None
        return checked(result, place)


@final
class Function:
    """`arity` is 0 for a function of any number of arguments, which `work` takes two at a time."""

    def __init__(self, name: str, arity: int, words: str, work: Callable[..., Number]) -> None:
        self.name: Final = name
        self.arity: Final = arity
        self.words: Final = words
        self._work: Final = work

    def apply(self, arguments: list[Number], place: Place) -> Number:
        try:
            result = self._work(*arguments)
        except (ValueError, ZeroDivisionError):
            listed = ", ".join([as_text(each) for each in arguments])
            raise place.refusal(f"{self.name}({listed}) has no value") from None
        except OverflowError:
            raise place.refusal(TOO_LARGE) from None
        return checked(result, place)


def _power(base: Number, exponent: Number) -> Number:
    if not isinstance(exponent, int):
        return Fraction(math.pow(base, exponent))
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(exponent) > MAX_FRACTION_BITS:
        raise OverflowError
    return Fraction(base) ** exponent


def _remainder(left: Number, right: Number) -> Number:
    return left - right * math.trunc(Fraction(left, right))


def _in_floats(work: Callable[[float], float]) -> Callable[[Number], Number]:
    return lambda number: Fraction(work(float(number)))


PLUS: Final = Operator("+", SUM, "plus", lambda a, b: a + b)
MINUS: Final = Operator("-", SUM, "minus", lambda a, b: a - b)
DIVIDE: Final = Operator("/", PRODUCT, "divided exactly by", Fraction)
RAISE: Final = Operator("**", POWER, "to the power of", _power)
# The two differ only when an operand is negative.
JAVASCRIPT_REMAINDER: Final = Operator("%", PRODUCT, "modulo (keeping its sign)", _remainder)
PYTHON_REMAINDER: Final = Operator("%", PRODUCT, "modulo", lambda a, b: a % b)

ARITHMETIC: Final = [
    PLUS,
    MINUS,
    DIVIDE,
    RAISE,
    Operator("*", PRODUCT, "times", lambda a, b: a * b),
    Operator("//", PRODUCT, "divided, rounding down, by", lambda a, b: a // b),
]
COMPARISONS: Final = [
    Operator("==", COMPARISON, "is", lambda a, b: int(a == b)),
    Operator("!=", COMPARISON, "is not", lambda a, b: int(a != b)),
    Operator("<", COMPARISON, "is less than", lambda a, b: int(a < b)),
    Operator("<=", COMPARISON, "is at most", lambda a, b: int(a <= b)),
    Operator(">", COMPARISON, "is more than", lambda a, b: int(a > b)),
    Operator(">=", COMPARISON, "is at least", lambda a, b: int(a >= b)),
]

LOGIC: Final = [
    Operator("or", EITHER, "or", lambda a, b: int(bool(a or b))),
    Operator("and", BOTH, "and", lambda a, b: int(bool(a and b))),
]

NOT: Final = Function("not", 1, "not {}", lambda a: int(not a))
NEGATIVE: Final = Function("-", 1, "the negative of {}", lambda a: -a)
TRUNCATE: Final = Function("trunc", 1, "{} rounded toward zero", math.trunc)
_NAMED: Final = [
    TRUNCATE,
    Function("floor", 1, "{} rounded down", math.floor),
    Function("ceil", 1, "{} rounded up", math.ceil),
    Function("round", 1, "{} rounded, halves up", nearest),
    Function("abs", 1, "the absolute value of {}", abs),
    Function("sign", 1, "the sign of {}", lambda a: int(a > 0) - int(a < 0)),
    Function("min", 0, "the least of {}", min),
    Function("max", 0, "the greatest of {}", max),
    Function(
        "clamp", 3, "the first, held between the others, of {}", lambda a, b, c: min(max(a, b), c)
    ),
    Function("pow", 2, "the first to the power of the second of {}", _power),
    Function("sqrt", 1, "the square root of {}", _in_floats(math.sqrt)),
    Function("exp", 1, "e to the power of {}", _in_floats(math.exp)),
    Function("log", 1, "the natural logarithm of {}", _in_floats(math.log)),
    Function("log2", 1, "the base-2 logarithm of {}", _in_floats(math.log2)),
    Function("log10", 1, "the base-10 logarithm of {}", _in_floats(math.log10)),
    Function("sin", 1, "the sine of {}", _in_floats(math.sin)),
    Function("cos", 1, "the cosine of {}", _in_floats(math.cos)),
    Function("tan", 1, "the tangent of {}", _in_floats(math.tan)),
]
FUNCTIONS: Final = {function.name: function for function in _NAMED}
