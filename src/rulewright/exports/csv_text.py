"""Rows as CSV, for a spreadsheet to open."""

import csv
from collections.abc import Iterable
from io import StringIO

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """The first row is the headings. Numbers stay numbers, and None is an empty cell."""
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue()


def csv_bytes(text: str) -> bytes:
    """Excel misreads accents unless a byte-order mark comes first."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def unguarded(cell: str) -> str:
    """The text that a cell was written from."""
    return cell[1:] if cell[:1] == "'" and _looks_like_a_formula(cell[1:]) else cell


def _guarded(cell: object) -> object:
    """A spreadsheet would run `-1d4+5` as a formula, unless a quote comes first."""
    return f"'{cell}" if isinstance(cell, str) and _looks_like_a_formula(cell) else cell


def _looks_like_a_formula(text: str) -> bool:
    return text.lstrip().startswith(_STARTS_A_FORMULA)
