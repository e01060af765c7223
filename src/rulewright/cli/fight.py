"""`rulewright fight`"""

from pathlib import Path

import click

import rulewright
from rulewright.cli import options
from rulewright.cli.output import print_json


@click.command()
@click.argument("encounter", type=Path)
@options.seed
@click.option("--number", default=0, show_default=True, help="Which of that seed's fights.")
@options.rules
@options.plugin
@options.as_json
def fight(
    encounter: Path, seed: int | None, number: int, rules: tuple[Path, ...], as_json: bool
) -> None:
    """Narrate one fight, each roll with its modifiers."""
    story = rulewright.narrate(rulewright.load_encounter(encounter, rules), seed, number)
    if as_json:
        print_json(story)
    else:
        click.echo(story)
