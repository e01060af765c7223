"""`rulewright tune`"""

from pathlib import Path

import click

import rulewright
from rulewright.cli import lab


@lab.question
@click.argument("encounter", type=Path)
@click.option(
    "--vary",
    required=True,
    metavar="NAME.KEY=RANGE",
    help="The number to find, and where to look, as in Orc.body=5..40. A count needs no range.",
)
@click.option("--win", type=lab.Percentage(), help="The chance to win that is wanted, as 70%.")
@click.option("--deaths", type=lab.Percentage(), help="The most for the chance of a death, as 5%.")
@lab.side
def tune(
    shared: lab.Shared,
    encounter: Path,
    vary: str,
    win: float | None,
    deaths: float | None,
    side: str | None,
) -> "rulewright.Finding":
    """Find the number that makes a fight as hard as you want.

    The value that it finds is then confirmed on fresh dice.

    \b
      rulewright tune duel.toml --vary Lizardman.count --win 70%
      rulewright tune duel.toml --vary Lizardman.body=5..60 --deaths 5%
    """
    loaded = shared.load(encounter)
    return rulewright.tune(loaded, vary, win=win, deaths=deaths, side=side, **shared.options)
