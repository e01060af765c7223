"""Odds for other programs to read."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from rulewright.dice.arithmetic import as_plain
from rulewright.dice.exact.odds import Odds
from rulewright.dice.limits import MAX_EXPORT_DIGITS

_TOO_LONG = 10**MAX_EXPORT_DIGITS


def as_document(odds: Odds, opponent: Odds | None = None) -> dict[str, Any]:
    """Chances are floats, and `exact` has the same keys with fractions."""
    pmf: dict[str, Fraction] = {}
    for total, chance in odds.pmf.items():
        key = str(as_plain(total))  # two fractions may be one float
        pmf[key] = pmf[key] + chance if key in pmf else chance
    document = {
        "expression": odds.expression,
        "reading": odds.reading,
        "mean": float(odds.mean),
        "spread": odds.spread,
        "cut_off": float(odds.cut_off),
        "pmf": {total: float(chance) for total, chance in pmf.items()},
        "exact": {
            "mean": _exact(odds.mean),
            "cut_off": _exact(odds.cut_off),
            "pmf": {total: _exact(chance) for total, chance in pmf.items()},
        },
    }
    if opponent is not None:
        contest = asdict(odds.versus(opponent))
        document["versus"] = {
            "expression": opponent.expression,
            "reading": opponent.reading,
            **{result: float(chance) for result, chance in contest.items()},
            "exact": {result: _exact(chance) for result, chance in contest.items()},
        }
    return document


def as_rows(rolls: Sequence[Odds]) -> Iterator[list[object]]:
    """One for each total of each expression."""
    chances = ["exactly", "at_least", "at_most", "cut_off"]
    yield ["expression", "total", *chances, "numerator", "denominator", "reading"]
    for odds in rolls:
        cut_off = float(odds.cut_off)
        for (total, chance), row in zip(odds.pmf.items(), odds.rows(), strict=True):
            fraction = chance.as_integer_ratio() if chance.denominator < _TOO_LONG else ("", "")
            yield [odds.expression, as_plain(total), *row, cut_off, *fraction, odds.reading]


def _exact(number: Fraction) -> str | None:
    return str(number) if number.denominator < _TOO_LONG else None
