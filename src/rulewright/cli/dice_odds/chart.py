"""Odds as a picture."""

from collections.abc import Sequence
from fractions import Fraction
from textwrap import shorten
from typing import TYPE_CHECKING

from rulewright.dice.exact.odds import Odds
from rulewright.exports.pictures import drawn

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TOO_RARE_TO_SEE = Fraction(1, 10_000)
_MOST_MARKERS = 100


def draw_chart(rolls: Sequence[Odds], suffix: str) -> bytes:
    return drawn(lambda: _figure(rolls), suffix)


def _figure(rolls: Sequence[Odds]) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = Figure(figsize=(8, 6.5), layout="constrained")
    exactly, at_least = figure.subplots(2, sharex=True)
    for odds in rolls:
        is_long = odds.cut_off or len(odds.totals) > _MOST_MARKERS
        low, high = odds.likely_range(_TOO_RARE_TO_SEE if is_long else Fraction(0))
        rows = [row for row in zip(odds.totals, odds.rows(), strict=True) if low <= row[0] <= high]
        totals = [float(total) for total, _ in rows]
        marker = "o" if len(rows) <= _MOST_MARKERS else ""
        label = f"{shorten(odds.expression, 50, placeholder='...')}  (mean {float(odds.mean):.2f})"
        line = ":" if marker else "-"  # dotted, because nothing lies between the markers
        exactly.plot(totals, [row.exactly for _, row in rows], marker + line, ms=4, label=label)
        # The chance of at least a total that cannot come up is that of the next one that can.
        at_least.step(totals, [row.at_least for _, row in rows], marker=marker, ms=4, where="pre")
    for axes, title in [(exactly, "Exactly this total"), (at_least, "At least this total")]:
        axes.set_ylabel(title)
        axes.set_ylim(0, axes.get_ylim()[1] * 1.02)
        axes.yaxis.set_major_formatter(PercentFormatter(xmax=1))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    at_least.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    at_least.set_xlabel("Total")
    figure.legend(loc="outside upper center", ncols=min(len(rolls), 2), frameon=False)
    return figure
