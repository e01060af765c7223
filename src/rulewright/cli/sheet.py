"""`rulewright sheet`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import rulewright
from rulewright.cli import options
from rulewright.cli.output import print_json, print_table
from rulewright.errors import InputError, about
from rulewright.names import look_up

if TYPE_CHECKING:
    from rulewright.files.characters import Sheet


@click.command()
@click.argument("file", type=Path)
@click.option("--name", help="Which one, when FILE has several. [default: all]")
@options.rules
@options.plugin
@options.as_json
def sheet(file: Path, name: str | None, rules: tuple[Path, ...], as_json: bool) -> None:
    """Show a character's numbers, each with its reasons.

    FILE is a character, an encounter, a campaign, or house rules with creatures in them.
    The name of a system gives its ready characters and foes, which a file brings in with `like`.
    """
    sheets = _sheets(file, rules)
    if name is not None:
        sheets = [look_up("combatant", name, {each.name: each for each in sheets})]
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
        rows = [(line.name, str(line.value), line.in_brief()) for line in each.lines]
        print_table([each.name, "", f"({each.system})"], rows)


def _sheets(file: Path, rules: tuple[Path, ...]) -> list["Sheet"]:
    from rulewright.files.documents import read
    from rulewright.files.encounters import load_party
    from rulewright.files.kinds import kind_of
    from rulewright.systems import installed

    if not file.is_file() and str(file).lower() in installed():
        if creatures := rulewright.ready_creatures(str(file), rules):
            return creatures
        raise InputError(f"{file} has no ready characters")
    document = read(file)
    with about(str(file)):
        kind = kind_of(document)
    if kind == "character":
        return [rulewright.load_sheet(file, rules)]
    if kind == "encounter":
        return rulewright.load_encounter(file, rules).sheets()
    if kind == "campaign":
        return load_party(file, rules).sheets()
    if creatures := rulewright.load_creatures(file, rules):
        return creatures
    raise InputError(f"{file}: these house rules have no [creatures]")
