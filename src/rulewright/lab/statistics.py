"""Intervals that hold near 0% and 100%, and over many comparisons, and the fights they take."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, exp, factorial, sqrt
from statistics import NormalDist

from rulewright.analysis.estimates import Estimate, proportion
from rulewright.analysis.tally import Moments

ROUND_OF_FIGHTS = 1_000  # a run to a precision is a whole number of these

# A pilot's variance is taken at the top of an interval that is this many errors wide.
_CAUTION = 3.3
_FEW = 3


def z_for(comparisons: int = 1) -> float:
    """How many standard errors make that many intervals all hold at once, 95% of the time.

    This is Bonferroni's correction, which is valid however the comparisons depend on each other.
    """
    return NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1))


def chance(count: int, fights: int, z: float) -> Estimate:
    """Wilson's interval, with Poisson's bound for a count within 3 of either end.

    There Wilson's alone covers as little as 84% (Brown, Cai and DasGupta 2001, section 4.1.1).
    """
    estimate = proportion(count, fights, z)
    if 0 < count <= _FEW:
        estimate = replace(estimate, low=min(estimate.low, _fewest_expected(count, z) / fights))
    if 0 < fights - count <= _FEW:
        high = 1 - _fewest_expected(fights - count, z) / fights
        estimate = replace(estimate, high=max(estimate.high, high))
    return estimate


def _fewest_expected(count: int, z: float) -> float:
    def is_plausible(mean: float) -> bool:
        fewer = exp(-mean) * sum(mean**each / factorial(each) for each in range(count))
        return 1 - fewer >= 2 * NormalDist().cdf(-z)

    return _edge(is_plausible, inside=count, outside=0)


def change_in_chance(change: Moments, fights: int, z: float) -> Estimate:
    """Tango's (1998) score interval for paired fights. It holds even if few of the pairs differ."""
    gains, losses = (change.squares + change.total) // 2, (change.squares - change.total) // 2

    def is_plausible(shift: float) -> bool:
        linear = (2 * fights - gains + losses) * shift - gains - losses
        root = sqrt(max(0.0, linear**2 + 8 * fights * losses * shift * (1 - shift)))
        likeliest_loss = (root - linear) / (4 * fights)
        variance = fights * (2 * likeliest_loss + shift * (1 - shift))
        return (change.total - fights * shift) ** 2 <= z * z * variance

    value = change.total / fights
    return Estimate(value, _edge(is_plausible, value, -1), _edge(is_plausible, value, 1))


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(50):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def variance_of_chance_at_most(pilot: Moments, fights: int) -> float:
    bounds = proportion(pilot.total, fights, _CAUTION)
    worst = min(max(0.5, bounds.low), bounds.high)
    return worst * (1 - worst)


def variance_of_change_at_most(pilot: Moments, fights: int) -> float:
    """No more than the chance that a pair of fights ends differently."""
    return proportion(pilot.squares, fights, _CAUTION).high


def fights_for(precision: float, variance: float, z: float) -> int:
    """Enough that an interval's longer arm, about z * sqrt(variance / n) + z * z / n, is short."""
    root = z * (sqrt(variance) + sqrt(variance + 4 * precision)) / (2 * precision)
    return ceil(root**2 / ROUND_OF_FIGHTS) * ROUND_OF_FIGHTS
