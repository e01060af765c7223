"""Working out the odds that were asked for, and sending them where they were asked for."""

from collections.abc import Sequence
from pathlib import Path

import click

from rulewright.cli.dice_odds.chart import draw_chart
from rulewright.cli.dice_odds.export import as_csv, as_document
from rulewright.cli.dice_odds.text import print_odds
from rulewright.cli.output import print_json, write_file
from rulewright.dice.exact.odds import odds
from rulewright.dice.limits import MAX_SIDE_BY_SIDE
from rulewright.errors import InputError


def show_dice_odds(
    expressions: Sequence[str],
    *,
    dialect: str | None,
    versus: str | None,
    every_total: bool,
    csv: Path | None,
    chart: Path | None,
    cut_off: float,
    effort: int,
    as_json: bool,
) -> None:
    prints_csv = csv == Path("-")
    if prints_csv and as_json:
        raise InputError("--json and `--csv -` cannot both print; give --csv a file name")
    if len(expressions) > MAX_SIDE_BY_SIDE:
        raise InputError(f"at most {MAX_SIDE_BY_SIDE} expressions can be set side by side")
    if len(expressions) > 1 and any(not each.strip(" +-*/<>=") for each in expressions):
        raise InputError('put an expression that has spaces in quotes, as in "1d20 + 5"')
    rolls = [odds(each, dialect, cut_off, effort) for each in expressions]
    opponent = None if versus is None else odds(versus, dialect, cut_off, effort)
    everything = rolls if opponent is None else [*rolls, opponent]
    if chart:
        write_file(chart, draw_chart(everything, chart.suffix))
    if csv and not prints_csv:
        write_file(csv, as_csv(everything).encode())
    if prints_csv:
        click.echo(as_csv(everything), nl=False)
    elif as_json:
        documents = [as_document(each, opponent) for each in rolls]
        print_json(documents[0] if len(documents) == 1 else {"expressions": documents})
    else:
        print_odds(rolls, opponent, every_total)
