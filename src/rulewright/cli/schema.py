"""`rulewright schema`"""

import json
from typing import TYPE_CHECKING

import click

from rulewright.cli import options

if TYPE_CHECKING:
    from rulewright.files.kinds import Kind


@click.command()
@options.kind
@options.system
@options.plugin
def schema(kind: "Kind", system: str | None) -> None:
    """Print the JSON Schema of a kind of file, for an editor."""
    click.echo(schema_text(kind, system), nl=False)


def schema_text(kind: "Kind", system: str | None) -> str:
    from rulewright.files.json_schemas import json_schema
    from rulewright.systems import system_or_default

    return json.dumps(json_schema(system_or_default(system), kind), indent=1) + "\n"
