"""Where a command's result goes: to the screen as text or JSON, and to files."""

from collections.abc import Callable
from pathlib import Path

import click

from rulewright.cli.output import print_json, write_file
from rulewright.errors import InputError

_SCREEN = Path("-")
_NEVER_AN_EXPORT = (".toml", ".fight", ".xlsx", ".py")  # a slip there would lose a user's work


class Outlet:
    """Made before the work, so that bad options are refused at once.

    Each keyword is a format, named as its option is, with the file to write it to.
    """

    def __init__(self, as_json: bool, **files: Path | None) -> None:
        self._as_json = as_json
        self._files = {kind: path for kind, path in files.items() if path is not None}
        printing = [kind for kind, path in self._files.items() if path == _SCREEN]
        if len(rivals := ["--json"] * as_json + [f"`--{kind} -`" for kind in printing]) > 1:
            cure = f"give --{printing[-1]} a file name"
            raise InputError(f"{rivals[0]} and {rivals[-1]} cannot both print; {cure}")
        for kind, path in self._files.items():
            if path.suffix.lower() in _NEVER_AN_EXPORT:
                raise InputError(f"--{kind} takes the name of a file to write, and not {path}")

    def send(
        self, text: Callable[[], None], json: Callable[[], object], **formats: Callable[[], str]
    ) -> None:
        """`text` prints the result for people, unless something else has the screen."""
        from rulewright.exports.csv_text import csv_bytes

        printed = None
        for kind, path in self._files.items():
            content = formats[kind]()
            if path == _SCREEN:
                printed = content
            else:
                write_file(path, csv_bytes(content) if kind == "csv" else content.encode())
        if printed is not None:
            click.echo(printed, nl=False)
        elif self._as_json:
            print_json(json())
        else:
            text()
