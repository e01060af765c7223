"""The answer to any of the lab's questions, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from rulewright.analysis.estimates import Estimate
from rulewright.lab.record import Record

# A chance and a change in one both run from 0 to 1. They print as 12.3% and as +12.3 points.
# An amount is a mean, such as of damage, and a change is the difference between two.
Unit = Literal["chance", "points", "amount", "change"]


@dataclass(frozen=True)
class Figure(Estimate):
    unit: Unit

    @classmethod
    def of(cls, estimate: Estimate, unit: Unit) -> Self:
        return cls(estimate.value, estimate.low, estimate.high, unit)

    @property
    def is_noise(self) -> bool:
        """For a difference: it may well be nothing."""
        return self.low <= 0 <= self.high


Cell = Figure | str | int | float | None


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    is_detail: bool = False  # too long for a screen: files have it, and a page folds it away


@dataclass(frozen=True)
class Series:
    name: str
    figures: Sequence[Figure | None]  # one for each of the chart's `steps`


@dataclass(frozen=True)
class Chart:
    """Bars lie flat with error bars, a curve has a band, and a heat map has a row for each series.

    All of its figures have one unit.
    """

    kind: Literal["bars", "curve", "heat map"]
    title: str
    steps: Sequence[str | int | float]  # the bars' names, or the values along the bottom
    series: Sequence[Series]
    steps_label: str = ""
    figures_label: str = ""
    series_label: str = ""
    target: float | None = None  # a level to mark
    shares_rows: bool = False  # for bars that point opposite ways, as in a tornado chart

    @property
    def bars_a_row(self) -> int:
        return 1 if self.shares_rows else len(self.series)

    @property
    def unit(self) -> Unit:
        figures = (figure for series in self.series for figure in series.figures)
        return next((figure.unit for figure in figures if figure), "amount")


@dataclass(frozen=True)
class Finding:
    """`answer` is for programs. In JSON its keys stand beside the other fields."""

    question: str  # the command's name
    title: str
    headline: str
    tables: Sequence[Table]
    charts: Sequence[Chart]
    warnings: Sequence[str]
    record: Record
    answer: dict[str, Any] = field(default_factory=dict)
