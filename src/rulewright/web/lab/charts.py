"""The lab's charts as options for ECharts.

Users' names go in only as data, which ECharts escapes. Every formatter here is a constant.
"""

from typing import Any

from nicegui import ui

from rulewright.lab.findings import Chart, Figure, Series
from rulewright.lab.formats import wording

Options = dict[str, Any]

_COLOURS = [f"var(--side-{index})" for index in range(6)]
_MUTED = {"color": "var(--muted)"}
_LINE = {"lineStyle": {"color": "var(--line)"}}
STILL = {"emphasis": {"disabled": True}}  # ECharts cannot brighten a colour that is a variable
_LETTERS_IN_A_LINE = 22  # of a bar's name
_MOST_LABELLED_CELLS = 150
_ERROR_BARS = """(_, api) => {
  const [row, low, high, place, among] = [0, 1, 2, 3, 4].map((index) => api.value(index));
  const bar = api.barLayout({ count: among, barGap: "10%", barCategoryGap: "35%" })[place];
  const [[x1, middle], [x2]] = [api.coord([low, row]), api.coord([high, row])];
  const y = middle + bar.offsetCenter;
  const points = [[x1, y - 3], [x1, y + 3], [x1, y], [x2, y], [x2, y - 3], [x2, y + 3]];
  return { type: "polyline", shape: { points }, style: { stroke: "var(--ink)", fill: "none" } };
}"""


def draw(options: Options, description: str, height: int = 340) -> ui.echart:
    chart = ui.echart(options, renderer="svg").style(f"height: {height}px").classes("st-chart")
    chart.props.update({"role": "img", "aria-label": description})
    return chart


def draw_chart(chart: Chart) -> None:
    lines = 1 + max((len(str(each)) for each in chart.steps), default=0) // _LETTERS_IN_A_LINE
    rows = len(chart.steps) * (14 + 12 * max(chart.bars_a_row, min(lines, 5)))
    height = {
        "bars": 64 + 24 * (len(chart.series) > 1) + rows,
        "curve": 360,
        "heat map": 130 + 30 * len(chart.series),
    }
    draw(options_for(chart), f"{chart.title}. The tables give its figures.", height[chart.kind])


def options_for(chart: Chart) -> Options:
    return {"bars": _bars, "curve": _curve, "heat map": _heat_map}[chart.kind](chart)


def frame(names: list[str], suffix: str) -> Options:
    """What all charts share. `suffix` is one of this module's own, never a user's text."""
    return {
        "animation": False,
        "color": _COLOURS,
        "textStyle": {"fontFamily": "Roboto, sans-serif"},
        "grid": {
            "left": 8,
            "right": 24,
            "top": 36 if len(names) > 1 else 12,
            "bottom": 32,
            "containLabel": True,
        },
        "legend": {"show": len(names) > 1, "data": names, "top": 0, "type": "scroll"}
        | {"textStyle": {"color": "var(--ink)"}, "pageTextStyle": _MUTED, "selectedMode": False},
        "tooltip": {
            "trigger": "axis",
            "confine": True,
            "backgroundColor": "var(--surface)",
            "borderColor": "var(--edge)",
            "textStyle": {"color": "var(--ink)"},
            ":valueFormatter": f"(x) => x == null ? '' : +(+x).toPrecision(4) + '{suffix}'",
        },
    }


def axis(kind: str, name: str = "", suffix: str = "", **more: Any) -> Options:
    label = _MUTED | {"hideOverlap": True} | ({"formatter": "{value}%"} if suffix == "%" else {})
    return {
        "type": kind,
        "name": name,
        "nameLocation": "middle",
        "nameGap": 28,
        "nameTextStyle": _MUTED,
        "axisLabel": label,
        "axisLine": {"lineStyle": {"color": "var(--edge)"}},
        "splitLine": _LINE,
    } | more


def _suffix(chart: Chart) -> str:
    return {"chance": "%", "points": " points"}.get(chart.unit, "")


def _scaled(chart: Chart, figure: Figure | None, end: str = "value") -> float | None:
    return (
        None
        if figure is None
        else float(round(getattr(figure, end) * (100 if _suffix(chart) else 1), 4))
    )


def _values(chart: Chart, series: Series, end: str = "value") -> list[float | None]:
    return [_scaled(chart, each, end) for each in series.figures]


def _frame(chart: Chart) -> Options:
    return frame([each.name for each in chart.series], _suffix(chart))


def _bars(chart: Chart) -> Options:
    gaps = {"barGap": "10%", "barCategoryGap": "35%", "itemStyle": {"borderRadius": 2}}
    gaps |= {"stack": "row"} if chart.shares_rows else {}
    among = chart.bars_a_row
    bars = [
        {"type": "bar", "name": each.name, "data": _values(chart, each)} | gaps | STILL
        for each in chart.series
    ]
    intervals = [
        [row, _scaled(chart, x, "low"), _scaled(chart, x, "high"), place % among, among]
        for place, each in enumerate(chart.series)
        for row, x in enumerate(each.figures)
        if x and x.margin
    ]
    errors = {"type": "custom", ":renderItem": _ERROR_BARS, "data": intervals, "z": 3}
    errors |= {"encode": {"x": [1, 2], "y": 0}, "tooltip": {"show": False}, "silent": True}
    names = axis("category", data=list(map(str, chart.steps)), inverse=True)
    names["axisLabel"] = {"color": "var(--ink)", "width": 150, "overflow": "break", "interval": 0}
    names["axisLabel"]["lineHeight"] = 12  # ECharts would measure a letter that a font may lack
    figures = axis("value", chart.figures_label, _suffix(chart))
    colours = {"color": _COLOURS[1::-1]} if chart.shares_rows else {}  # red for a fall
    return _frame(chart) | colours | {"xAxis": figures, "yAxis": names, "series": [*bars, errors]}


def _curve(chart: Chart) -> Options:
    is_numeric = not any(isinstance(each, str) for each in chart.steps)
    steps = list(chart.steps) if is_numeric else list(map(str, chart.steps))
    drawn: list[Options] = []
    for index, series in enumerate(chart.series):
        colour = _COLOURS[index % len(_COLOURS)]
        lows, highs = _values(chart, series, "low"), _values(chart, series, "high")
        widths = [
            None if a is None or b is None else b - a for a, b in zip(lows, highs, strict=True)
        ]
        line = {"type": "line", "color": colour, "symbolSize": 7} | STILL
        unseen = line | {"stack": str(index), "stackStrategy": "all", "symbol": "none"}
        unseen |= {"lineStyle": {"opacity": 0}, "tooltip": {"show": False}, "silent": True}
        parts = [
            (line | {"name": series.name, "symbol": "circle"}, _values(chart, series)),
            (unseen, lows),
            (unseen | {"areaStyle": {"opacity": 0.18}}, widths),
        ]
        drawn += [e | {"data": list(map(list, zip(steps, ys, strict=True)))} for e, ys in parts]
    if chart.target is not None:
        level = chart.target * (100 if _suffix(chart) else 1)
        mark = {"symbol": "none", "label": {"show": False}, "lineStyle": {"color": "var(--ink)"}}
        drawn[0]["markLine"] = mark | {"data": [{"yAxis": level}], "silent": True}
    across = axis("category", chart.steps_label, data=steps)
    if is_numeric:
        is_whole = all(isinstance(each, int) for each in steps)
        across = axis("value", chart.steps_label, min="dataMin", max="dataMax")
        across["minInterval"] = int(is_whole)
    up = axis("value", suffix=_suffix(chart))
    return _frame(chart) | {"xAxis": across, "yAxis": up, "series": drawn}


def _heat_map(chart: Chart) -> Options:
    cells = [
        {"value": [column, row, _scaled(chart, x)], "name": f"{step}, {series.name}"}
        | {"label": {"formatter": f"{x.value:.0%}" if x.unit == "chance" else wording.number(x)}}
        for row, series in enumerate(chart.series)
        for column, (step, x) in enumerate(zip(chart.steps, series.figures, strict=True))
        if x
    ]
    values = [x for each in chart.series for x in _values(chart, each) if x is not None] or [0]
    low, high = (0.0, 100.0) if chart.unit == "chance" else (min(values), max(values))
    label = {"show": len(cells) <= _MOST_LABELLED_CELLS, "color": "var(--ink)", "opacity": 1}
    style = {"color": _COLOURS[0], "borderColor": "var(--surface)", "borderWidth": 2}
    options = frame([], _suffix(chart))
    options["tooltip"]["trigger"] = "item"
    options["grid"] |= {"left": 32, "top": 8}
    scale = {"show": False, "min": low, "max": high, "inRange": {"opacity": [0.04, 0.55]}}
    heat = {"type": "heatmap", "name": chart.title, "data": cells, "label": label}
    return options | {
        "xAxis": axis("category", chart.steps_label, data=list(map(str, chart.steps))),
        "yAxis": axis("category", chart.series_label, data=[each.name for each in chart.series]),
        "visualMap": scale,
        "series": [heat | {"itemStyle": style} | STILL],
    }
