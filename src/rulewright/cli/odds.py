"""`rulewright odds`"""

from pathlib import Path
from typing import Any

import click

from rulewright.cli import notation, options
from rulewright.dice.limits import CUT_OFF


@click.command(cls=notation.TakesNotation)
@click.argument("expressions", nargs=-1, required=True)
@notation.dialect
@click.option("--versus", metavar="EXPRESSION", help="Give the chance of beating this roll.")
@click.option("--all", "every_total", is_flag=True, help="List every total, however many or rare.")
@click.option("--csv", type=Path, metavar="FILE", help="Also write a CSV file; - prints it.")
@click.option("--chart", type=Path, metavar="FILE", help="Also draw a .png or .svg file.")
@click.option(
    "--cut-off", default=CUT_OFF, show_default=True, help="What exploding dice may leave out."
)
@click.option("--effort", default=1, help="Allow this many times the usual work.")
@options.as_json
def odds(expressions: tuple[str, ...], **choices: Any) -> None:
    """Give the exact odds of dice, or of several side by side.

    \b
    rulewright odds 4d6kh3
    rulewright odds 2d6 1d12 --chart damage.png
    rulewright odds "1d20+5" --versus "2d20kh1"
    """
    from rulewright.cli.dice_odds.command import show_dice_odds

    show_dice_odds(expressions, **choices)
