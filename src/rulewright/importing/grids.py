"""A spreadsheet's cells as text, and reading them from CSV."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice

from rulewright.errors import InputError
from rulewright.exports.csv_text import unguarded
from rulewright.files.documents import decoded

MAX_BYTES = 5_000_000
MAX_ROWS = 2_500  # that have anything in them
MAX_COLUMNS = 250
MAX_CELLS = 2_000_000  # empty ones too
TOP = 50  # how many rows, or columns, are looked at to tell how a sheet is laid out

_TRIED = 50_000  # characters
_DELIMITERS = ",;\t|"
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad]")


class Spoilt(str):
    """A cell that no longer holds what was typed."""

    cause: str

    @staticmethod
    def of(shown: str, cause: str) -> "Spoilt":
        cell = Spoilt(shown)
        cell.cause = cause
        return cell


@dataclass
class Grid:
    """The rows that have anything in them, by their numbers in a spreadsheet."""

    title: str
    rows: dict[int, list[str]] = field(default_factory=dict)
    delimiter: str = ""  # of a CSV file
    is_hidden: bool = False

    def turned(self) -> "Grid":
        """Its columns as rows."""
        width = max(map(len, self.rows.values()), default=0)
        columns = {n + 1: [cell_at(row, n) for row in self.rows.values()] for n in range(width)}
        return Grid(self.title, {n: cells for n, cells in columns.items() if any(cells)})


class Allowance:
    """What is left of the limits, which hold for all of a file's worksheets together."""

    def __init__(self) -> None:
        self._rows, self._cells = MAX_ROWS, MAX_CELLS

    def filled(self, rows: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
        for number, cells in enumerate(rows, start=1):
            self._cells -= len(cells) or 1
            if self._cells < 0:
                raise InputError(f"more than the limit of {MAX_CELLS:,} cells, empty ones included")
            if any(cells[MAX_COLUMNS:]):
                raise InputError(f"row {number}: more than the limit of {MAX_COLUMNS} columns")
            if any(cells):
                self._rows -= 1
                if self._rows < 0:
                    raise InputError(f"more than the limit of {MAX_ROWS:,} rows; split the file")
                yield number, cells[:MAX_COLUMNS]


def cell_at(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def tidy(text: str) -> str:
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    lines = (" ".join(line.split()) for line in text.splitlines())
    return unguarded("\n".join(filter(None, lines)))


def letter(index: int) -> str:
    """Of a column, counting from 0."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def read_csv(content: bytes, title: str, merit: Callable[[Grid], int]) -> Grid:
    """The delimiter is the one that gives the top of the file the most `merit`."""
    text = decoded(content, cure='save it as "CSV UTF-8", or as .xlsx')

    def trial(delimiter: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(InputError):
            rows += islice(filter(any, _rows(text[:_TRIED], delimiter, strict=False)), TOP)
        top = Grid(title, {n: cells[:MAX_COLUMNS] for n, cells in enumerate(rows)})
        return merit(top), sum(map(len, rows))

    best = max(_DELIMITERS, key=trial)
    return Grid(title, dict(Allowance().filled(_rows(text, best, strict=True))), best)


def _rows(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    """Unless it is strict, a quote that is never closed takes in the rest of the file."""
    text = re.sub(rf'"[ \u00a0]+(?=[{delimiter}\r\n]|$)', '"', text)
    lines, number = StringIO(text, newline=""), 1
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield [cell and tidy(cell) for cell in row]
            number += 1
    except csv.Error as error:
        cure = 'a cell that starts with a " has to end with one, and to double any within it'
        raise InputError(f"row {number}: not valid CSV ({error}); {cure}") from None
