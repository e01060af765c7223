"""`rulewright demo`"""

from importlib.resources import as_file

import click

import rulewright
from rulewright.cli.report import print_report

_SECONDS = 2


@click.command()
@click.option("--seed", default=1, show_default=True, help="Another seed tells another fight.")
def demo(seed: int) -> None:
    """Narrate a sample fight, then simulate it for two seconds."""
    from rulewright.systems import installed, load_system

    bundled = next(file for name in installed() if (file := load_system(name).demo))
    with as_file(bundled) as path:
        encounter = rulewright.load_encounter(path)
    click.echo(rulewright.narrate(encounter, seed))
    click.echo(f"\nThat was one way for it to go. Simulating for {_SECONDS} seconds...\n")
    print_report(rulewright.simulate(encounter, seconds=_SECONDS, seed=seed))
