"""`rulewright advance`"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

import rulewright
from rulewright.cli import options
from rulewright.cli.output import print_json, print_lines, print_table

if TYPE_CHECKING:
    from rulewright.engine.advancement import Offer, Prospects


@click.command()
@click.argument("file", type=Path)
@click.option("--name", help="Which member, when FILE is a campaign.")
@click.option("--buy", multiple=True, metavar="WHAT", help="One rank, by its name in the list.")
@click.option("--allow", is_flag=True, help="The game master waives what can be waived.")
@click.option("--all", "show_all", is_flag=True, help="Also list what is out of reach, and why.")
@options.rules
@options.plugin
@options.as_json
def advance(
    file: Path,
    name: str | None,
    buy: tuple[str, ...],
    allow: bool,
    show_all: bool,
    rules: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Show what a character can buy with its points, or buy it.

    FILE is a character or a campaign. Purchases are written to it, all of them or none.
    """
    result = rulewright.advance(file, buy, name, allow, rules)
    prospects = result.prospects
    if as_json:
        print_json({"name": result.name} | asdict(prospects))
        return
    if history := prospects.history[-result.bought :]:
        rows = [(e.name, str(e.rank), str(e.cost), "allowed" * e.allowed) for e in history]
        print_table(["Bought", ">Rank", ">Cost", ""], rows)
        click.echo()
    print_lines([f"{result.name} has {prospects.left} {prospects.currency} left."])
    if prospects.violations:
        print_lines(["It breaks these rules:", *(f"  {each}" for each in prospects.violations)])
    if show_all or not buy:
        _print_offers(prospects, show_all)


def _print_offers(prospects: "Prospects", show_all: bool) -> None:
    def needs(offer: "Offer") -> str:
        short = offer.cost - prospects.left
        return "; ".join([*offer.lacks, *[f"{short} more {prospects.currency}"] * (short > 0)])

    offers = [each for each in prospects.offers if show_all or not needs(each)]
    if offers:
        click.echo()
        rows = [(e.name, str(e.rank), str(e.cost), e.kind, needs(e)) for e in offers]
        print_table(["For sale", ">Rank", ">Cost", "", "Needs" * show_all], rows)
    if hidden := len(prospects.offers) - len(offers):
        click.echo(f"\n{hidden} more are out of reach; --all says what each needs.")
