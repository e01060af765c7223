"""A finding's charts as a picture."""

from collections.abc import Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Any

from rulewright.exports.pictures import drawn
from rulewright.lab.findings import Chart, Figure, Finding
from rulewright.lab.formats.wording import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

# Okabe and Ito's colours, which stay apart for the colour-blind.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
_NOISE, _INK = "#b3b8bf", "#22262b"
_WIDTH = 8.0
_MOST_LABELS = 25


def finding_as_picture(finding: Finding, suffix: str = ".png") -> bytes:
    """All of its charts, one under another, as ".png" or ".svg"."""
    return charts_as_picture(finding.charts, suffix, finding.title)


def charts_as_picture(charts: Sequence[Chart], suffix: str, title: str = "") -> bytes:
    return drawn(lambda: _canvas(charts, title), suffix)


def _canvas(charts: Sequence[Chart], title: str) -> "Canvas":
    from matplotlib.figure import Figure as Canvas

    heights = [_height(chart) for chart in charts] or [1.0]
    canvas = Canvas(figsize=(_WIDTH, sum(heights) + 0.4 * bool(title)), layout="constrained")
    if title:
        canvas.suptitle(fill(title, 66), x=0.01, ha="left", fontsize=13, fontweight="bold")
    places = canvas.add_gridspec(len(heights), height_ratios=heights)
    for index, chart in enumerate(charts):
        axes = canvas.add_subplot(places[index])
        axes.set_title(fill(chart.title, 70), loc="left", fontsize=11)
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        {"bars": _bars, "curve": _curve, "heat map": _heat_map}[chart.kind](axes, chart)
        if chart.kind != "heat map" and len(chart.series) > 1 and not chart.shares_rows:
            names = [_short(series.name) for series in chart.series]
            handles = axes.containers[::2] if chart.kind == "bars" else axes.lines[: len(names)]
            place: Any = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
            axes.legend(handles, names, title=chart.series_label or None, fontsize=9, **place)
    return canvas


def _height(chart: Chart) -> float:
    if chart.kind == "bars":
        return min(60, 1.2 + 0.3 * len(chart.steps) * max(1, 0.7 * chart.bars_a_row))
    return 4.0 if chart.kind == "curve" else min(6.5, 2 + 0.4 * len(chart.series))


def _bars(axes: "Axes", chart: Chart) -> None:
    thickness, is_change = 0.7 / chart.bars_a_row, chart.unit in ("points", "change")
    for index, series in enumerate(chart.series):
        shift = (index % chart.bars_a_row - (chart.bars_a_row - 1) / 2) * thickness
        bars = [(place + shift, x) for place, x in enumerate(series.figures) if x]
        places, values = [place for place, _ in bars], [x.value for _, x in bars]
        is_signed = is_change and chart.bars_a_row == 1
        colours = [_by_sign(x) if is_signed else _colour(index) for _, x in bars]
        axes.barh(places, values, thickness, color=colours)
        arms = [[x.value - x.low for _, x in bars], [x.high - x.value for _, x in bars]]
        axes.errorbar(values, places, xerr=arms, fmt="none", ecolor=_INK, lw=1, capsize=3)
        for place, figure in bars:
            end, side = (figure.low, -1) if figure.value < 0 else (figure.high, 1)
            beside: Any = {"xytext": (5 * side, 0), "textcoords": "offset points", "va": "center"}
            align = "left" if side > 0 else "right"
            axes.annotate(number(figure), (end, place), ha=align, fontsize=8.5, **beside)
    axes.set_yticks(range(len(chart.steps)), [_short(step) for step in chart.steps])
    axes.set_ylim(len(chart.steps) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.use_sticky_edges = not is_change
    axes.margins(x=0.13)
    axes.axvline(0, color=_INK, lw=0.8)
    if chart.target is not None:
        axes.axvline(chart.target, color=_INK, lw=1, ls="--")
    axes.grid(axis="x", alpha=0.3)
    axes.set(xlabel=chart.figures_label, ylabel=chart.steps_label)
    _mark_in_units(axes.xaxis, chart)


def _curve(axes: "Axes", chart: Chart) -> None:
    from matplotlib.ticker import MaxNLocator

    is_named = any(isinstance(step, str) for step in chart.steps)
    places: Sequence[Any] = range(len(chart.steps)) if is_named else chart.steps
    for index, series in enumerate(chart.series):
        points = [(place, x) for place, x in zip(places, series.figures, strict=True) if x]
        along, colour = [place for place, _ in points], _colour(index)
        marker = "o" if len(points) <= 50 else ""
        axes.plot(along, [x.value for _, x in points], marker=marker, ms=4, color=colour)
        lows, highs = [x.low for _, x in points], [x.high for _, x in points]
        axes.fill_between(along, lows, highs, color=colour, alpha=0.2, lw=0)
    if chart.target is not None:
        axes.axhline(chart.target, color=_INK, lw=1, ls="--")
    if is_named:
        _name_the_ticks(axes.xaxis, chart.steps)
    elif all(isinstance(step, int) for step in chart.steps):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if chart.unit == "chance":
        top = min(1.0, axes.get_ylim()[1])
        axes.set_ylim(-0.02 * top, 1.02 * top)
    axes.grid(alpha=0.3)
    axes.set(xlabel=chart.steps_label, ylabel=chart.figures_label)
    _mark_in_units(axes.yaxis, chart)


def _heat_map(axes: "Axes", chart: Chart) -> None:
    grid = [[x.value if x else float("nan") for x in series.figures] for series in chart.series]
    reach = max((abs(x.value) for series in chart.series for x in series.figures if x), default=1)
    scale: Any = {
        "chance": {"cmap": "RdBu", "vmin": 0, "vmax": 1},
        "amount": {"cmap": "Blues"},
    }.get(chart.unit, {"cmap": "RdBu", "vmin": -reach, "vmax": reach})
    mesh: Any = axes.pcolormesh(
        range(len(chart.steps)), range(len(grid)), grid, ec="w", lw=0.5, **scale
    )
    if max(len(grid), len(chart.steps)) <= _MOST_LABELS:
        form = "{:.0f}" if chart.unit in ("chance", "points") or reach >= 100 else "{:.1f}"
        times = 100 if chart.unit in ("chance", "points") else 1
        look: Any = {"ha": "center", "va": "center", "fontsize": 9 if len(grid[0]) < 13 else 7}
        for row, series in enumerate(chart.series):
            for column, figure in enumerate(series.figures):
                if figure:
                    red, green, blue, _ = mesh.cmap(mesh.norm(figure.value))
                    ink = "white" if 0.3 * red + 0.6 * green + 0.1 * blue < 0.5 else _INK
                    axes.text(column, row, form.format(figure.value * times), color=ink, **look)
    _name_the_ticks(axes.xaxis, chart.steps)
    _name_the_ticks(axes.yaxis, [series.name for series in chart.series])
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    axes.set(xlabel=chart.steps_label, ylabel=chart.series_label)
    key = axes.figure.colorbar(mesh, ax=axes, label=chart.figures_label, aspect=30, pad=0.02)
    _mark_in_units(key.ax.yaxis, chart)


def _name_the_ticks(axis: Any, names: Sequence[object]) -> None:
    every = 1 + (len(names) - 1) // _MOST_LABELS
    labels = [_short(name) for name in names[::every]]
    is_crowded = axis.axis_name == "x" and sum(len(label) + 1 for label in labels) > 80
    slant = {"rotation": 40, "ha": "right"} if is_crowded else {}
    axis.set_ticks(range(0, len(names), every), labels, **slant)


def _mark_in_units(axis: Any, chart: Chart) -> None:
    scale = 100 if chart.unit in ("chance", "points") else 1
    sign, suffix = "+" * (chart.unit in ("points", "change")), "%" * (chart.unit == "chance")

    def label(value: float, _place: int) -> str:
        shown = round(value * scale, 6) or 0
        return f"{shown:{sign if shown else ''},g}{suffix}"

    axis.set_major_formatter(label)


def _by_sign(change: Figure) -> str:
    return _NOISE if change.is_noise else COLOURS[change.value < 0]


def _colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def _short(name: object) -> str:
    text = str(name)
    return text if len(text) <= 44 else f"{text[:41]}..."
