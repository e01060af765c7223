"""Odds and forecasts in few characters."""

from fractions import Fraction


def percent(chance: Fraction | float, is_sampled: bool = False) -> str:
    """Only what is certain or impossible reads so."""
    whole = round(100 * chance)
    if (whole == 0 and chance > 0) or (whole == 100 and chance < 1):
        return "<1%" if whole == 0 else ">99%"
    return f"{'~' * is_sampled}{whole}%"


def average(mean: Fraction, is_sampled: bool = False) -> str:
    return f"{'~' * is_sampled}{float(mean):.1f}"
