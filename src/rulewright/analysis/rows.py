"""Results as CSV: plain rows under one line of headings, with chances from 0 to 1."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import singledispatch

from rulewright.analysis.action import ActionOdds
from rulewright.analysis.estimates import Estimate
from rulewright.analysis.ranking import Ranking
from rulewright.analysis.report import Report
from rulewright.analysis.solving import Solution
from rulewright.analysis.story import Story
from rulewright.engine.advancement import Prospects
from rulewright.engine.catalogue import Catalogue
from rulewright.exports.csv_text import as_csv
from rulewright.files.choices import Choices

Rows = Iterator[list[object]]


def result_as_csv(
    result: Report | Solution | ActionOdds | Ranking | Story | Catalogue | Prospects | Choices,
) -> str:
    return as_csv(_rows(result))


@singledispatch
def _rows(result: object) -> Rows:
    raise TypeError(f"{type(result).__name__} is no result that has rows")


@_rows.register
def _of_a_simulation(report: Report) -> Rows:
    def row(measure: str, figure: Estimate | None, side: str = "", who: str = "") -> list[object]:
        numbers = astuple(figure) if figure else (None, None, None)
        return [measure, side, who, *numbers, report.fights, report.seed]

    yield ["measure", "side", "combatant", "value", "low", "high", "fights", "seed"]
    yield from (row("win", rate, side) for side, rate in report.win_rate.items())
    yield row("draw", report.draw_rate)
    yield row("unfinished", report.unfinished_rate)
    yield row("length", report.length)
    for name, each in report.combatants.items():
        for measure in ("drop", "death", "flight", "surrender", "dealt", "taken"):
            yield row(measure, getattr(each, measure), each.side, name)


@_rows.register
def _of_a_solution(solution: Solution) -> Rows:
    yield ["measure", "side", "value"]
    yield from (["win", side, chance] for side, chance in solution.wins.items())
    yield ["draw", "", solution.draw]
    yield ["cut_off", "", solution.cut_off]


@_rows.register
def _of_an_action(odds: ActionOdds) -> Rows:
    measures = ["hit", "critical", "damage", "drop", "kill", "cut_off"]
    pools = list(odds.options[0].losses) if odds.options else []
    yield ["actor", "target", "option", *measures, *(f"{pool} lost" for pool in pools), "note"]
    for each in odds.options:
        figures = [getattr(each, name) for name in measures] + [each.losses[x].mean for x in pools]
        yield [odds.actor, odds.target, each.name, *map(float, figures), each.note]


@_rows.register
def _of_a_ranking(ranking: Ranking) -> Rows:
    measures = [each.name for each in ranking.combos[0].measures] if ranking.combos else []
    yield ["actor", "target", "combo", "kill", "wound", *measures, "note"]
    for each in ranking.combos:
        figures = [float(each.kill), float(each.wound), *(x.value for x in each.measures)]
        yield [ranking.actor, ranking.target, " + ".join(each.steps), *figures, each.note]


@_rows.register
def _of_a_story(story: Story) -> Rows:
    yield [story.time_unit, "text"]
    yield from ([event.time, event.text] for event in story.events)


@_rows.register
def _of_a_catalogue(catalogue: Catalogue) -> Rows:
    yield ["kind", "id", "status", "optional", "text", "default", "alternatives", "changed_to"]
    for rule in catalogue.rules:
        yield ["rule", rule.id, rule.status, rule.optional, rule.text, None, None, None]
    for each in catalogue.rulings:
        answers = [each.default, "; ".join(x.name for x in each.alternatives), each.changed_to]
        yield ["ruling", each.id, each.status, None, each.question, *answers]


@_rows.register
def _of_prospects(prospects: Prospects) -> Rows:
    yield ["kind", "name", "rank", "cost", "affordable", "lacks", "text"]
    for each in prospects.offers:
        terms = [each.cost, each.cost <= prospects.left, "; ".join(each.lacks)]
        yield [each.kind, each.name, each.rank, *terms, each.text]


@_rows.register
def _of_choices(choices: Choices) -> Rows:
    currencies = list(dict.fromkeys(name for each in choices.choices for name in each.cost))
    yield ["kind", "verb", "name", "rank", *(f"cost in {x}" for x in currencies), "why_not", "text"]
    for each in choices.choices:
        terms = [*(each.cost.get(name, 0) for name in currencies), "; ".join(each.why_not)]
        yield [each.kind, each.verb, each.name, each.rank, *terms, each.text]
