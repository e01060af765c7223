"""The page of dice: their odds as you type, and rolls."""

from nicegui import ui

from rulewright.errors import RulewrightError
from rulewright.lab.findings import Cell, Figure, Table
from rulewright.web.lab import charts, dice_work
from rulewright.web.lab.dice_work import Spread
from rulewright.web.lab.runner import draw_table
from rulewright.web.latest import Latest
from rulewright.web.parts import box, button, card, heading, message_of, text
from rulewright.web.site import site

_DIALECTS = {"": "Any", "roll20": "Roll20", "foundry": "Foundry", "avrae": "Avrae"}
_VIEWS = {"exactly": "Exactly", "at_least": "At least", "at_most": "At most"}
_MOST_ROLLS = 24
_MOST_MARKERS = 60
_NOTATION = "One roll to a line, such as 4d6kh3, 1d20+5 adv, 3d6! or 8d10cs>=7."


class DicePage:
    def __init__(self) -> None:
        self._spreads: list[Spread] = []
        self.working = Latest(self.work_out, pause=0.2)
        with box("st-bench"):
            with box("rw-stack"):
                self._draw_the_dice()
                with card("Rolls") as self._rolls_card:
                    self._rolls = box("rw-list", "ul").props("aria-live=polite")
                self._rolls_card.set_visibility(False)
            with card():
                with box("rw-spread"):
                    heading("Odds", 2)
                    self._view = ui.radio(_VIEWS, value="exactly", on_change=self._show)
                    self._view.props('inline dense aria-label="The chance of a total"')
                    button("CSV", self._download, "quiet", "download")
                self._odds = box("rw-stack")

    def _draw_the_dice(self) -> None:
        with card():
            self._typed = ui.textarea("Dice", value="2d6\n1d12", on_change=self.working.request)
            self._typed.props("autogrow spellcheck=false maxlength=8000").classes("st-code")
            self._problem = text("", "st-field-problem rw-mono", "div").props("role=alert")
            text(_NOTATION, "st-help", "p")
            with box("rw-row"):
                button("Roll", self._roll, "primary", "casino")
                self._dialect = ui.select(_DIALECTS, label="Notation", value="")
                self._dialect.on_value_change(self.working.request).classes("rw-grow")

    def _asked(self) -> tuple[list[str], str | None]:
        lines = [each.strip() for each in (self._typed.value or "").splitlines()]
        return list(dict.fromkeys(filter(None, lines))), self._dialect.value or None

    async def work_out(self) -> None:
        try:
            self._spreads = await site().lanes.short.run(dice_work.spreads, *self._asked())
            self._problem.text = ""
        except RulewrightError as error:
            self._spreads, self._problem.text = [], message_of(error)
        self._show()

    def _show(self) -> None:
        with self._odds.clear():
            if not self._spreads:
                text("The odds will appear here.", "rw-empty", "div")
                return
            view = self._view.value
            about = f"The chance to roll {_VIEWS[view].lower()} each total"
            charts.draw(_options(self._spreads, view), about, 380)
            draw_table(_table(self._spreads))

    async def _roll(self) -> None:
        expressions, dialect = self._asked()
        for expression in expressions[:_MOST_ROLLS][::-1]:
            (roll,) = await site().lanes.typing.run(dice_work.rolled, expression, dialect, 1, None)
            with self._rolls, box("rw-row", "li") as row:
                text(f"{roll.total:,}", "st-total")
                text(roll.working, "rw-grow rw-mono rw-muted")
            row.move(target_index=0)
            self._rolls_card.set_visibility(True)
        for old in list(self._rolls)[_MOST_ROLLS:]:
            old.delete()

    async def _download(self) -> None:
        content = await site().lanes.short.run(dice_work.odds_as_csv, *self._asked())
        ui.download.content(content, "odds.csv")


def _options(spreads: list[Spread], view: str) -> charts.Options:
    series = [
        {
            "type": "line",
            "name": each.expression,
            "data": [[total, getattr(row, view) * 100] for total, row in each.points],
            "symbol": "circle" if len(each.points) <= _MOST_MARKERS else "none",
            "symbolSize": 7,
            "areaStyle": {"opacity": 0.08},
        }
        | charts.STILL
        for each in spreads
    ]
    totals = charts.axis("value", "Total", min="dataMin", max="dataMax", minInterval=1)
    axes = {"xAxis": totals, "yAxis": charts.axis("value", suffix="%")}
    return charts.frame([each.expression for each in spreads], "%") | axes | {"series": series}


def _table(spreads: list[Spread]) -> Table:
    def row(each: Spread) -> list[Cell]:
        beats = each.beats_the_first
        chance = None if beats is None else Figure(beats, beats, beats, "chance")
        return [each.expression, each.reading, round(each.mean, 2), round(each.spread, 2), chance]

    headings = ["Dice", "Read as", "Mean", "Spread", "Beats the first"]
    columns = len(headings) - (len(spreads) == 1)
    return Table("Each roll", headings[:columns], [row(each)[:columns] for each in spreads])
