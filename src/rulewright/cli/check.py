"""`rulewright check`"""

from pathlib import Path

import click

import rulewright
from rulewright.cli import options
from rulewright.errors import InputError


@click.command()
@click.argument("files", type=Path, nargs=-1, required=True)
@options.rules
@options.plugin
def check(files: tuple[Path, ...], rules: tuple[Path, ...]) -> None:
    """Report every problem in files of any kind."""
    problems = []
    for file in files:
        found = rulewright.check(file, rules)
        problems += found
        if not found:
            click.echo(f"{file}: no problems")
    if problems:
        count = "1 problem" if len(problems) == 1 else f"{len(problems)} problems"
        raise InputError("\n".join([count, *problems]))
