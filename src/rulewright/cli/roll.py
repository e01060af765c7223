"""`rulewright roll`"""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

import rulewright
from rulewright.cli import notation, options
from rulewright.cli.output import print_json

if TYPE_CHECKING:
    from rulewright import Rolled

_MOST_DICE_SHOWN = 10_000


@click.command(cls=notation.TakesNotation)
@click.argument("expression", nargs=-1, required=True)
@notation.dialect
@click.option(
    "--times", default=1, help=f"How many rolls. Past {_MOST_DICE_SHOWN:,} dice, only totals show."
)
@options.seed
@options.as_json
def roll(
    expression: tuple[str, ...], dialect: str | None, times: int, seed: int | None, as_json: bool
) -> None:
    """Roll dice, showing each one.

    \b
    rulewright roll 4d6kh3 --times 6
    rulewright roll "1d20+5 adv"
    rulewright roll "10d10!>8" --dialect roll20
    """
    text = " ".join(word.strip() for word in expression)
    rolls = rulewright.rolls(text, times, dialect, seed)
    first = next(rolls)
    in_full = times * max(1, len(first.dice)) <= _MOST_DICE_SHOWN
    rolls = chain([first], rolls)
    if as_json:
        about = {"expression": text, "reading": first.reading, "comment": first.comment}
        print_json(about | _results(rolls, in_full))
        return
    from rulewright.dice.arithmetic import as_text

    comment = f"  # {first.comment}" if first.comment else ""
    lines = [f"{each}{comment}" if in_full else as_text(each.total) for each in rolls]
    click.echo("\n".join([f"Rolling {first.reading}", *lines]))


def _results(rolls: Iterator["Rolled"], in_full: bool) -> dict[str, Any]:
    from rulewright.dice.arithmetic import as_plain

    totals, details = [], []
    for each in rolls:
        totals.append(as_plain(each.total))
        if in_full:
            dice = [{"value": die.value, "kept": die.kept} for die in each.dice]
            details.append({"working": str(each), "dice": dice})
    return {"totals": totals, "rolls": details}
