"""Figures in words, the same on a screen, in a picture and in a report."""

from collections.abc import Iterator, Sequence
from math import floor, log10

from rulewright.lab.findings import Cell, Chart, Figure, Table
from rulewright.lab.record import Input, Record

INTERVALS = "Brackets and ± give 95% intervals."


def number(figure: Figure, value: float | None = None) -> str:
    """Its value, or one end of it, to as many places as its interval can bear."""
    scale = 100 if figure.unit in ("chance", "points") else 1
    margin = figure.margin * scale
    if figure.unit in ("points", "change") and not figure.is_noise:  # show that it is clear of 0
        margin = min(margin, 2 * scale * abs(figure.low), 2 * scale * abs(figure.high))
    places = min(3, max(1, -floor(log10(margin)))) if margin else 1
    shown = (figure.value if value is None else value) * scale
    sign = "+" if figure.unit in ("points", "change") and shown else ""
    return f"{shown:{sign},.{places}f}" + "%" * (figure.unit == "chance")


def amount(figure: Figure) -> str:
    return number(figure) + " points" * (figure.unit == "points")


def interval(figure: Figure) -> str:
    return f"{number(figure, figure.low).removesuffix('%')} to {number(figure, figure.high)}"


def in_full(figure: Figure) -> str:
    return f"{amount(figure)} ({interval(figure)})"


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Figure):
        if cell.unit in ("points", "change"):  # where it matters just where the interval ends
            return in_full(cell).replace("points", "pts")
        return f"{number(cell)} ± {number(cell, cell.margin).removesuffix('%')}"
    if isinstance(cell, float):
        return f"{cell:,g}"
    return "" if cell is None else cell if isinstance(cell, str) else f"{cell:,}"


def numeric_columns(table: Table) -> list[bool]:
    return [
        any(isinstance(row[index], Figure | int | float) for row in table.rows)
        for index in range(len(table.headings))
    ]


def as_grid(chart: Chart) -> Table:
    """A heat map, for where there can be no picture."""
    scale, places = (100, 0) if chart.unit in ("chance", "points") else (1, 1)
    rows: list[list[Cell]] = [
        [series.name, *(x and round(x.value * scale, places or None) for x in series.figures)]
        for series in chart.series
    ]
    title = f"{chart.title}{' (%)' * (scale == 100)}"
    widest = max((x.margin for series in chart.series for x in series.figures if x), default=0)
    note = f"Down: {chart.series_label}. Across: {chart.steps_label}."
    note += f" Each is ± {widest * scale:.1f} or less."
    return Table(title, ["", *map(str, chart.steps)], rows, note)


def conditions(given: Input) -> Iterator[tuple[str, str]]:
    """What an encounter was played under, where that is not the usual; and its tactics."""
    listed = {
        "Changes": given.changes,
        "House rules": given.house_rules,
        "Switched off": given.off,
        "Rulings changed": [f"{id} = {setting}" for id, setting in given.rulings.items()],
    }
    yield from ((label, ", ".join(items)) for label, items in listed.items() if items)
    users: dict[str, list[str]] = {}
    for name, tactic in given.tactics.items():
        users.setdefault(tactic, []).append(name)
    each = [f"{tactic} ({', '.join(names)})" for tactic, names in users.items()]
    yield "Tactics", "; ".join(each) if len(users) > 1 else f"{next(iter(users))} (everyone)"


def title_of(given: Input) -> str:
    return f"{given.name}, as changed" if given.changes else given.name


def conditions_of_all(inputs: Sequence[Input]) -> Iterator[str]:
    """Once each, and with the input's name where they do not all share it."""
    each = [list(conditions(given)) for given in inputs]
    yield from dict.fromkeys(
        f"{label}: {text}"
        if label == "Changes" or all((label, text) in others for others in each)
        else f"{label} ({title_of(given)}): {text}"
        for given, own in zip(inputs, each, strict=True)
        for label, text in own
    )


def effort(record: Record) -> str:
    resumed = f", {record.resumed:,} of them before an interruption" if record.resumed else ""
    return (
        f"{record.fights:,} {record.unit} in {record.seconds:.1f} s{resumed} (seed {record.seed})"
    )
