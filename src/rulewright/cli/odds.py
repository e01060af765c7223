"""`rulewright odds`"""

from collections.abc import Container
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import rulewright
from rulewright.cli import notation, options
from rulewright.cli.outlet import Outlet
from rulewright.dice.limits import CUT_OFF
from rulewright.errors import InputError


@click.command(cls=notation.TakesNotation)
@click.argument("expressions", nargs=-1, required=True, metavar="EXPRESSION... | ENCOUNTER")
@notation.dialect
@click.option("--versus", metavar="EXPRESSION", help="Give the chance of beating this roll.")
@click.option("--all", "every_total", is_flag=True, help="List every total, however many or rare.")
@click.option("--chart", type=Path, metavar="FILE", help="Also draw a .png or .svg file.")
@click.option(
    "--cut-off", default=CUT_OFF, show_default=True, help="What exploding dice may leave out."
)
@click.option("--effort", default=1, help="Allow this many times the usual work.")
@click.option("--actor", metavar="NAME", help="Who attacks, in an encounter.")
@click.option("--target", metavar="NAME", help="Who is attacked. [default: the nearest foe]")
@options.rules
@options.plugin
@options.csv
@options.as_json
def odds(
    expressions: tuple[str, ...],
    actor: str | None,
    target: str | None,
    rules: tuple[Path, ...],
    **choices: Any,
) -> None:
    """Give the exact odds of dice, or of each way to attack.

    \b
    rulewright odds 4d6kh3
    rulewright odds 2d6 1d12 --chart damage.png
    rulewright odds "1d20+5" --versus "2d20kh1"
    rulewright odds duel.toml --actor Hero
    """
    outlet = Outlet(choices.pop("as_json"), csv=choices.pop("csv"))
    if not (actor or target or rules or expressions[0].lower().endswith(".toml")):
        from rulewright.cli.dice_odds.command import show_dice_odds

        show_dice_odds(expressions, outlet, **choices)
        return
    from rulewright.cli.action_odds import show_action_odds

    _refuse_dice_options(choices)
    if len(expressions) > 1:
        raise InputError("give one encounter file, and put a name that has spaces in quotes")
    encounter = rulewright.load_encounter(expressions[0].lstrip(), rules)
    show_action_odds(encounter, actor, target, outlet)


def _refuse_dice_options(names: Container[str]) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        name = option.name or ""
        if name in names and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise InputError(f"{option.opts[0]} is for dice, not for an encounter")
