"""Pieces of a Markdown document."""

import re
from collections.abc import Iterable, Sequence


def escaped(text: str) -> str:
    """Whatever users have typed stays text: it makes no tag, link, table or list."""
    text = re.sub(r"[\\`*_\[\]<>|&~#!]|^[-+]|:(?=//)", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> list[str]:
    """A heading that starts with `>` is aligned right."""
    rule = "".join("|---:" if each.startswith(">") else "|---" for each in headings)
    return [_row(each.removeprefix(">") for each in headings), f"{rule}|", *map(_row, rows)]


def document(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def _row(cells: Iterable[object]) -> str:
    # A cell starts no list, so what leads it needs no escape.
    return "|" + "|".join(escaped(f" {' '.join(str(cell).split())} ") for cell in cells) + "|"
