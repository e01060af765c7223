"""Sampled figures, each with its 95% interval."""

from dataclasses import dataclass, replace
from math import sqrt

from rulewright.analysis.tally import Moments

Z_95 = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)


def proportion(count: int, samples: int, z: float = Z_95) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    share = count / samples
    weight = z * z / samples
    centre = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    low = 0.0 if count == 0 else centre - margin
    high = 1.0 if count == samples else centre + margin
    return Estimate(share, low, high)


def mean(moments: Moments, samples: int) -> Estimate | None:
    """The normal interval for a quantity that is never negative. It takes two samples."""
    if samples < 2:
        return None
    estimate = signed_mean(moments, samples)
    return replace(estimate, low=max(0.0, estimate.low))


def signed_mean(moments: Moments, samples: int, z: float = Z_95) -> Estimate:
    value = moments.total / samples
    variance = (moments.squares * samples - moments.total**2) / (samples * (samples - 1))
    margin = z * sqrt(variance / samples)
    return Estimate(value, value - margin, value + margin)
