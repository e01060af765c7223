"""Odds for other programs to read."""

import csv
from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from io import StringIO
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


def as_csv(rolls: Sequence[Odds]) -> str:
    """One row for each total of each expression."""
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    chances = ["exactly", "at_least", "at_most", "cut_off"]
    writer.writerow(["expression", "total", *chances, "numerator", "denominator", "reading"])
    for odds in rolls:
        name, reading = _as_text_cell(odds.expression), _as_text_cell(odds.reading)
        cut_off = float(odds.cut_off)
        for (total, chance), row in zip(odds.pmf.items(), odds.rows(), strict=True):
            fraction = chance.as_integer_ratio() if chance.denominator < _TOO_LONG else ("", "")
            writer.writerow([name, as_plain(total), *row, cut_off, *fraction, reading])
    return text.getvalue()


def _exact(number: Fraction) -> str | None:
    return str(number) if number.denominator < _TOO_LONG else None


def _as_text_cell(text: str) -> str:
    """A spreadsheet would run `-1d4+5` as a formula, unless a quote comes first."""
    return f"'{text}" if text[0] in "=+-@" else text
