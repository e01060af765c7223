"""`rulewright new`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulewright.cli import options
from rulewright.cli.output import write_file
from rulewright.cli.schema import chosen_system, schema_text
from rulewright.errors import InputError

if TYPE_CHECKING:
    from rulewright.files.kinds import Kind


@click.command()
@options.kind
@click.argument("file", type=Path, required=False)
@options.system
@options.plugin
def new(kind: "Kind", file: Path | None, system: str | None) -> None:
    """Start a file from a commented template. The kind `system` is a whole game of your own.

    Its JSON Schema goes in the folder .schemas beside it, so that an editor can complete keys.
    """
    from rulewright.files.kinds import as_named_from, names_a_file
    from rulewright.systems import own_games

    file = file or Path("game" if kind == "system" else kind)
    file = file if file.suffix.lower() == ".toml" else Path(f"{file}.toml")
    if kind == "system":
        if system is not None:
            raise InputError("a new game starts from no other; to change one, write house-rules")
        text, schema = own_games().template.read_text("utf-8"), ".schemas/system.json"
    else:
        chosen = chosen_system(system)
        name = system if system and names_a_file(system) else chosen.name
        text = chosen.template(kind, as_named_from(file.parent, name))
        schema = f".schemas/{Path(name).stem}-{kind}.json"
    if file.exists():
        raise InputError(f"{file} exists already, and is left as it is")
    write_file(file, f"#:schema ./{schema}\n{text}".encode())
    write_file(file.parent / schema, schema_text(kind, system).encode())
    click.echo(f"Wrote {file}. Edit it, and then try: rulewright check {file}")
