"""`rulewright schema`"""

import json
from typing import TYPE_CHECKING, Any

import click

from rulewright.cli import options

if TYPE_CHECKING:
    from rulewright.engine.system import System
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

    return json.dumps(json_schema(chosen_system(system), kind), indent=1) + "\n"


def chosen_system(name: str | None) -> "System[Any, Any]":
    from rulewright.files.kinds import system_named
    from rulewright.systems import system_or_default

    return system_or_default(None) if name is None else system_named(name)
