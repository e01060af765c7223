"""Who wins from here. It is worked out only while it is in view."""

from rulewright.analysis.estimates import Estimate
from rulewright.analysis.report import Report
from rulewright.table.foresight import forecast_at
from rulewright.web.board.cast import Cast
from rulewright.web.board.markup import Content, Node, el, meter
from rulewright.web.board.numbers import percent
from rulewright.web.board.panel import Panel
from rulewright.web.pages.table.look import Look
from rulewright.web.pages.table.reckoning import Reckoning
from rulewright.web.site import site


class Forecast(Panel):
    def __init__(self) -> None:
        super().__init__("rw-forecast", "section")
        self.props.update({"aria-label": "Forecast", "tabindex": 0})
        self.is_open = False
        self._look: Look
        self._report = Reckoning(site().lanes.forecasts, forecast_at, lambda: self.show(self._look))

    def show(self, look: Look) -> None:
        self._look, self.visible = look, self.is_open
        if not self.is_open:
            return
        if look.view.is_over:
            self.draw(el("p.rw-muted", "The fight is over."))
            return
        self._report.want(look.revision, look.entry, look.seed)
        if report := self._report.result:
            self.draw(_forecast(Cast(look.view), report))
        else:
            self.draw(el("p.rw-muted", self._report.failure or "Playing the fight out from here…"))


def _forecast(cast: Cast, report: Report) -> Content:
    others = {"A draw": report.draw_rate, "Unfinished": report.unfinished_rate}
    fates = (
        el(
            "tr",
            el("td", cast.badge(each), " ", each.name),
            (el("td.rw-number", percent(rate.value)) for rate in (its.drop, its.death)),
        )
        for each in cast.figures.values()
        if each.fate in ("standing", "down", "yet to arrive")
        and (its := report.combatants[each.name])
    )
    heads = el("tr", el("th", "Who"), el("th.rw-number", "Drops"), el("th.rw-number", "Dies"))
    return [
        (_chance(f"Won by {side}", report.win_rate[side], cast.tone(side)) for side in cast.sides),
        (_chance(name, rate, "") for name, rate in others.items() if rate.value),
        el("p.rw-muted.rw-small", f"In {report.fights:,} fights, with tactics playing everyone."),
        el("table.rw-table", el("thead", heads), el("tbody", fates)),
    ]


def _chance(label: str, rate: Estimate, tone: str) -> Node:
    margin = el("span.rw-muted.rw-small", f" ± {100 * rate.margin:.1f}", title="The 95% interval")
    figure = el("span", el("b", percent(rate.value)), margin)
    return el(".rw-chance", el(".rw-spread", el("span", label), figure), meter(rate.value, tone))
