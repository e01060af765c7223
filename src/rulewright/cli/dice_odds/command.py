"""Working out the odds that were asked for, and sending them where they were asked for."""

from collections.abc import Sequence
from pathlib import Path

from rulewright.cli.dice_odds.chart import draw_chart
from rulewright.cli.dice_odds.text import print_odds
from rulewright.cli.outlet import Outlet
from rulewright.cli.output import write_file
from rulewright.dice.exact.odds import odds
from rulewright.dice.limits import MAX_SIDE_BY_SIDE
from rulewright.errors import InputError
from rulewright.exports.csv_text import as_csv
from rulewright.exports.dice_odds import as_document, as_rows


def show_dice_odds(
    expressions: Sequence[str],
    outlet: Outlet,
    *,
    dialect: str | None,
    versus: str | None,
    every_total: bool,
    chart: Path | None,
    cut_off: float,
    effort: int,
) -> None:
    if len(expressions) > MAX_SIDE_BY_SIDE:
        raise InputError(f"at most {MAX_SIDE_BY_SIDE} expressions can be set side by side")
    if len(expressions) > 1 and any(not each.strip(" +-*/<>=") for each in expressions):
        raise InputError('put an expression that has spaces in quotes, as in "1d20 + 5"')
    rolls = [odds(each, dialect, cut_off, effort) for each in expressions]
    opponent = None if versus is None else odds(versus, dialect, cut_off, effort)
    everything = rolls if opponent is None else [*rolls, opponent]
    if chart:
        write_file(chart, draw_chart(everything, chart.suffix))

    def document() -> object:
        documents = [as_document(each, opponent) for each in rolls]
        return documents[0] if len(documents) == 1 else {"expressions": documents}

    outlet.send(
        lambda: print_odds(rolls, opponent, every_total),
        document,
        csv=lambda: as_csv(as_rows(everything)),
    )
