"""Warnings that several questions give."""

from collections.abc import Iterable

from rulewright.lab.findings import Figure
from rulewright.lab.formats.wording import number
from rulewright.lab.measures import NO_WINNER
from rulewright.lab.sample import Sample
from rulewright.lab.study import Study

_LOPSIDED = 0.05
_MANY_UNDECIDED = 0.1


def is_lopsided(win_rate: Figure) -> bool:
    return not _LOPSIDED < win_rate.value < 1 - _LOPSIDED


def warn_if_lopsided(study: Study, side: str, baseline: Figure) -> None:
    if is_lopsided(baseline):
        study.warn(
            f"The win rate of {side} is {number(baseline)} to begin with, and so near to"
            f" {round(baseline.value):.0%} it hides much of any effect."
            " Try a closer fight, which `rulewright tune` can find."
        )


def warn_if_undecided(study: Study, sample: Sample, trials: Iterable[int]) -> None:
    most = max(sample.figure(trial, NO_WINNER).value for trial in trials)
    if most > _MANY_UNDECIDED:
        study.warn(f"Up to {most:.0%} of fights have no winner: a draw, or the time limit.")
