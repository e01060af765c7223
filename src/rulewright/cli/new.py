"""`rulewright new`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulewright.cli import options
from rulewright.cli.output import write_file
from rulewright.cli.schema import schema_text
from rulewright.errors import InputError

if TYPE_CHECKING:
    from rulewright.files.kinds import Kind


@click.command()
@options.kind
@click.argument("file", type=Path, required=False)
@options.system
@options.plugin
def new(kind: "Kind", file: Path | None, system: str | None) -> None:
    """Start a file from a commented template.

    Its JSON Schema goes in the folder .schemas beside it, so that an editor can complete keys.
    """
    from rulewright.systems import system_or_default

    chosen = system_or_default(system)
    template = chosen.book.folder / "data" / f"new-{kind}.toml"
    if not template.is_file():
        raise InputError(f"{chosen.name} has no template for a file of the kind {kind}")
    file = file or Path(kind)
    file = file if file.suffix.lower() == ".toml" else Path(f"{file}.toml")
    if file.exists():
        raise InputError(f"{file} exists already, and is left as it is")
    schema = f".schemas/{chosen.name}-{kind}.json"
    write_file(file, f"#:schema ./{schema}\n".encode() + template.read_bytes())
    write_file(file.parent / schema, schema_text(kind, chosen.name).encode())
    click.echo(f"Wrote {file}. Edit it, and then try: rulewright check {file}")
