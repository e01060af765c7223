"""What a worker does for the page of dice, and for their part of the API."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rulewright.dice.arithmetic import as_plain
from rulewright.dice.exact.odds import Odds, Row, odds
from rulewright.dice.limits import MAX_SIDE_BY_SIDE
from rulewright.dice.rolling import rolls
from rulewright.errors import InputError
from rulewright.exports.csv_text import as_csv, csv_bytes
from rulewright.exports.dice_odds import as_document, as_rows

MAX_TIMES = 100

_TOO_RARE_TO_SEE = Fraction(1, 10_000)
_MOST_POINTS = 1_000
_MOST_WORKING = 2_000  # letters


@dataclass(frozen=True)
class Spread:
    expression: str
    reading: str
    mean: float
    spread: float
    points: list[tuple[float, Row]]  # of its likelier totals
    beats_the_first: float | None


@dataclass(frozen=True)
class Roll:
    total: int | float
    working: str


def spreads(expressions: Sequence[str], dialect: str | None) -> list[Spread]:
    found = _odds_of(expressions, dialect)
    return [
        Spread(
            *(each.expression, each.reading, float(each.mean), each.spread, _points(each)),
            float(each.versus(found[0]).higher) if index else None,
        )
        for index, each in enumerate(found)
    ]


def odds_as_csv(expressions: Sequence[str], dialect: str | None) -> bytes:
    return csv_bytes(as_csv(as_rows(_odds_of(expressions, dialect))))


def odds_as_document(expression: str, dialect: str | None) -> dict[str, Any]:
    return as_document(odds(expression, dialect))


def rolled(expression: str, dialect: str | None, times: int, seed: int | None) -> list[Roll]:
    made = rolls(expression, times, dialect, seed)
    return [Roll(as_plain(each.total), str(each)[:_MOST_WORKING]) for each in made]


def _odds_of(expressions: Sequence[str], dialect: str | None) -> list[Odds]:
    if len(expressions) > MAX_SIDE_BY_SIDE:
        raise InputError(f"at most {MAX_SIDE_BY_SIDE} expressions can be set side by side")
    return [odds(each, dialect) for each in expressions]


def _points(found: Odds) -> list[tuple[float, Row]]:
    """Every so many of them, if there are more than a chart can show."""
    is_long = found.cut_off or len(found.totals) > _MOST_POINTS // 10
    low, high = found.likely_range(_TOO_RARE_TO_SEE if is_long else Fraction(0))
    rows = zip(found.totals, found.rows(), strict=True)
    points = [(float(total), row) for total, row in rows if low <= total <= high]
    return points[:: 1 + len(points) // _MOST_POINTS]
