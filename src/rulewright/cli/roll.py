"""`rulewright roll`"""

import os
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import rulewright
from rulewright.cli import notation, options
from rulewright.cli.outlet import Outlet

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
@options.csv
@options.as_json
def roll(
    expression: tuple[str, ...],
    dialect: str | None,
    times: int,
    seed: int | None,
    csv: Path | None,
    as_json: bool,
) -> None:
    """Roll dice, showing each one.

    \b
    rulewright roll 4d6kh3 --times 6
    rulewright roll "1d20+5 adv"
    rulewright roll "10d10!>8" --dialect roll20
    """
    outlet = Outlet(as_json, csv=csv)
    text = " ".join(word.strip() for word in expression)
    seed = (
        int.from_bytes(os.urandom(7)) if csv and seed is None else seed
    )  # to roll the same dice again
    later = rulewright.rolls(text, times, dialect, seed)
    first = next(later)
    in_full = times * max(1, len(first.dice)) <= _MOST_DICE_SHOWN
    rolls = chain([first], later)
    about = {"expression": text, "reading": first.reading, "comment": first.comment}
    outlet.send(
        lambda: _print(first, rolls, in_full),
        lambda: about | _results(rolls, in_full),
        csv=lambda: _as_csv(rulewright.rolls(text, times, dialect, seed)),
    )


def _print(first: "Rolled", rolls: Iterable["Rolled"], in_full: bool) -> None:
    from rulewright.dice.arithmetic import as_text

    comment = f"  # {first.comment}" if first.comment else ""
    lines = [f"{each}{comment}" if in_full else as_text(each.total) for each in rolls]
    click.echo("\n".join([f"Rolling {first.reading}", *lines]))


def _as_csv(rolls: Iterable["Rolled"]) -> str:
    from rulewright.dice.arithmetic import as_plain
    from rulewright.exports.csv_text import as_csv

    return as_csv([["total"], *([as_plain(each.total)] for each in rolls)])


def _results(rolls: Iterable["Rolled"], in_full: bool) -> dict[str, Any]:
    from rulewright.dice.arithmetic import as_plain

    totals, details = [], []
    for each in rolls:
        totals.append(as_plain(each.total))
        if in_full:
            dice = [{"value": die.value, "kept": die.kept} for die in each.dice]
            details.append({"working": str(each), "dice": dice})
    return {"totals": totals, "rolls": details}
