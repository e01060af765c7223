"""`rulewright sensitivity`"""

from pathlib import Path

import click

import rulewright
from rulewright.cli import lab


@lab.question
@click.argument("encounter", type=Path)
@lab.side
@click.option(
    "--of",
    type=click.Choice(["win", "death"]),
    default="win",
    help="The chance in question: that the side wins, or that one of it dies.",
)
@click.option("--only", type=click.Choice(["rulings", "tactics"]), help="Vary just these.")
def sensitivity(
    shared: lab.Shared, encounter: Path, side: str | None, of: str, only: str | None
) -> "rulewright.Finding":
    """Find the invented rulings and the tactics that sway a fight most.

    It tries each alternative of each invented ruling, a step either way for a number, and each
    other tactic for each side. All play over the same dice, to within two points.

    \b
      rulewright sensitivity duel.toml --chart tornado.png
      rulewright sensitivity skirmish.toml --only tactics --of death
    """
    loaded = shared.load(encounter)
    return rulewright.sensitivity(loaded, side=side, of=of, only=only, **shared.options)
