"""`rulewright sweep`"""

from pathlib import Path

import click

import rulewright
from rulewright.cli import lab
from rulewright.errors import FieldError


@lab.question
@click.argument("encounter", type=Path)
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="NAME.KEY=VALUES",
    help="A range, as 1..9 or 1..9:2, or a list, as axe,mace. Give two for a heat map.",
)
@click.option(
    "--measure", default="wins", help="What to draw: wins, deaths, dealt, taken or length."
)
@lab.side
def sweep(
    shared: lab.Shared, encounter: Path, vary: tuple[str, ...], measure: str, side: str | None
) -> "rulewright.Finding":
    """Chart a fight as one or two values run over a range.

    Each cell is played to within a point.

    \b
      rulewright sweep duel.toml --vary Lizardman.count=1..5
      rulewright sweep duel.toml --vary Lizardman.body=10..50:5 \\
          --vary Lizardman.armor_class=10..18 --chart map.png
    """
    if len(vary) > 2:
        raise FieldError("vary", "a sweep takes one or two")
    loaded = shared.load(encounter)
    return rulewright.sweep(loaded, *vary, side=side, measure=measure, **shared.options)
