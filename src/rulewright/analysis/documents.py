"""The odds of an action, fit for JSON."""

from collections.abc import Callable
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from rulewright.analysis.action import ActionOdds, OptionOdds


def odds_as_document(odds: ActionOdds) -> dict[str, Any]:
    return asdict(odds) | {"options": [_as_document(each) for each in odds.options]}


def _as_document(option: OptionOdds) -> dict[str, Any]:
    """Numbers are floats, and `exact` has the same keys with fractions."""
    numbers = asdict(option)
    words = {key: numbers.pop(key) for key in ("name", "note")}
    return words | _converted(numbers, float) | {"exact": _converted(numbers, str)}


def _converted(numbers: dict[str, Any], convert: Callable[[Fraction], object]) -> dict[str, Any]:
    return {
        key: _converted(value, convert) if isinstance(value, dict) else convert(value)
        for key, value in numbers.items()
    }
