"""`rulewright sheet`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import rulewright
from rulewright.cli import options
from rulewright.cli.output import print_json, print_table

if TYPE_CHECKING:
    from rulewright.engine.system import SheetLine


@click.command()
@click.argument("file", type=Path)
@click.option("--name", help="Which combatant, when FILE is an encounter. [default: all]")
@options.as_json
def sheet(file: Path, name: str | None, as_json: bool) -> None:
    """Show a character's numbers, each with its reasons.

    FILE is a character, or an encounter with characters in it.
    """
    from rulewright.files.characters import is_encounter
    from rulewright.files.documents import read

    if name is None and not is_encounter(read(file)):
        sheets = [rulewright.load_sheet(file)]
    else:
        encounter = rulewright.load_encounter(file)
        names = [name] if name else [each.name for each in encounter.lineup.entrants]
        sheets = [encounter.sheet(each) for each in names]
    if as_json:
        documents = [
            {"name": each.name, "system": each.system, "values": each.values, "lines": each.lines}
            for each in sheets
        ]
        print_json(documents[0] if len(documents) == 1 else {"sheets": documents})
        return
    for index, each in enumerate(sheets):
        if index:
            click.echo()
        rows = [(line.name, str(line.value), _reasons(line)) for line in each.lines]
        print_table([each.name, "", f"({each.system})"], rows)


def _reasons(line: "SheetLine") -> str:
    return line.note or ", ".join(f"{part.amount:+d} {part.reason}" for part in line.reasons)
