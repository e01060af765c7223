"""A button that starts a run, its progress and cancel, and then its answer."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from rulewright.errors import RulewrightError
from rulewright.lab.findings import Cell, Figure, Table
from rulewright.lab.formats import wording
from rulewright.web.lab.answers import Answer, as_a_file
from rulewright.web.lab.charts import draw_chart
from rulewright.web.parts import box, button, heading, message_of, problem, text
from rulewright.web.site import site
from rulewright.web.studio.start import begin

_PRECISIONS = {0.03: "Rough: 3 points", 0: "Usual", 0.0025: "Fine: ¼ of a point"}
_MOST_ROWS = 200
_FORMATS = {"csv": "CSV", "json": "JSON", "html": "Report"}


class Runner:
    """`call` gives a function of `answers` and its first arguments."""

    def __init__(self, verb: str, call: Callable[[], tuple[Any, ...]]) -> None:
        self._call, self._level = call, 2
        self._task: asyncio.Future[Answer] | None = None
        with box("rw-row"):
            self._start = button(verb, self._run, "primary", "play_arrow")
            self.precision = ui.select(_PRECISIONS, label="Precision", value=0)
            self.precision.classes("rw-grow")
        ui.context.client.on_delete(self.cancel)

    def results(self, level: int = 2) -> ui.element:
        """Where its progress and its answer go."""
        self._level, self._place = level, box("rw-stack st-answer")
        return self._place

    def cancel(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _run(self) -> None:
        if self._task is not None:
            return
        try:
            function, *arguments = self._call()
        except RulewrightError as refusal:
            with self._place.clear():
                problem(refusal)
            return
        lane, report = site().lanes.long, self._show_progress()
        work = lane.run(function, *arguments, self.precision.value or None, progress=report)
        self._task = task = asyncio.ensure_future(work)
        self._start.disable()
        await asyncio.wait([task])
        self._task = None
        if self._place.is_deleted:
            return
        self._start.enable()
        with self._place.clear():
            if task.cancelled():
                text("Cancelled.", "rw-empty", "div").props("role=status")
            elif isinstance(error := task.exception(), RulewrightError):
                problem(_for_the_page(message_of(error)))
            else:
                _show(task.result(), self._level)

    def _show_progress(self) -> Callable[[str, int, int], None]:
        with self._place.clear(), box("rw-stack rw-accent st-progress"):
            with box("rw-spread"):
                words = text("Working…", "rw-number")
                button("Cancel", self.cancel, "danger")
            meter = box("rw-meter").props('role=progressbar aria-label="Progress"')
            meter.style("--share: 0")

        def report(stage: str, done: int, total: int) -> None:
            words.text, share = stage, done / max(total, 1)
            meter.style(f"--share: {share:.3f}").props(f"aria-valuenow={share * 100:.0f}")

        return report


def _for_the_page(message: str) -> str:
    """Here a command is one of the lab's buttons."""
    return re.sub(r"`rulewright (\w+)`", lambda found: f"the lab's {found[1].title()}", message)


def _show(answer: Answer, level: int) -> None:
    async def download(format: str) -> None:
        content = await site().lanes.short.run(as_a_file, answer.source, format)
        ui.download.content(content, f"rulewright-lab.{format}")

    with box("rw-spread"):
        heading(answer.title, level)
        with box("rw-row"):
            for each in answer.formats:
                button(_FORMATS[each], partial(download, each), "quiet", "download")
    text(answer.headline, "st-headline", "p").props("role=status")
    if answer.build:
        with box():
            button(
                "Open it in the builder", partial(begin, "character", answer.build), icon="person"
            )
    for warning in answer.warnings:
        text(_for_the_page(warning), "st-caution", "p")
    for chart in answer.charts:
        heading(chart.title, level + 1)
        draw_chart(chart)
    for table in answer.tables:
        with box("rw-stack", "details" if table.is_detail else "div"):
            with box(tag="summary" if table.is_detail else "div"):
                heading(table.title, level + 1)
            draw_table(table)
    for note in answer.footnotes:
        text(note, "st-help", "p")


def draw_table(table: Table) -> None:
    sorts = ["rw-number" * each for each in wording.numeric_columns(table)]
    region = box("st-scrolls").props("tabindex=0 role=group")
    region.props["aria-label"] = table.title
    with region, box("rw-table", "table"):
        with box(tag="thead"), box(tag="tr"):
            for words, sort in zip(table.headings, sorts, strict=True):
                text(words, sort, "th" if words else "td")
        with box(tag="tbody"):
            for row in table.rows[:_MOST_ROWS]:
                with box(tag="tr"):
                    for cell, sort in zip(row, sorts, strict=True):
                        _cell(cell, sort)
    more = len(table.rows) - _MOST_ROWS
    if note := table.note + f" The CSV has {more:,} more rows." * (more > 0):
        text(note, "st-help", "p")


def _cell(cell: Cell, sort: str) -> None:
    if isinstance(cell, Figure):
        with text(wording.amount(cell), sort, "td"):
            if cell.margin:
                text(f"({wording.interval(cell)})", "st-help", "div")
    else:
        text(wording.cell_text(cell), sort, "td")
