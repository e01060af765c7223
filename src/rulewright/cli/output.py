"""Printing tables and JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import click


def print_json(document: Any) -> None:
    click.echo(json.dumps(document, default=asdict))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A heading that starts with `>` is aligned right. The last column wraps to fit a terminal."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        title = Text(heading.removeprefix(">"))
        table.add_column(title, justify="right" if heading[:1] == ">" else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))  # as Text, so that no name is read as markup
    console = Console()
    if not console.is_terminal:
        console.width = 10_000
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))
