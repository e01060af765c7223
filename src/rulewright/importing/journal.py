"""What an import has to tell, each thing with its place in the spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.importing.blocks import Block

_MOST_PLACES = 3


@dataclass(frozen=True)
class Remark:
    sheet: str  # empty unless the file has several
    line: str  # "row 5"; or "column F", where each creature has a column
    fields: tuple[str, ...]  # "column C (Dmg)"
    text: str

    def __str__(self) -> str:
        return _in_words(self, self.line)


class Journal:
    def __init__(self, has_several_sheets: bool) -> None:
        self.faults: list[Remark] = []
        self.notes: list[Remark] = []
        self._has_several_sheets = has_several_sheets
        self._remarked: set[tuple[str, str]] = set()

    def fault(self, block: Block, number: int, text: str, indexes: Sequence[int] = ()) -> None:
        self.faults.append(self._at(block, number, indexes, text))

    def note(self, block: Block, number: int, text: str, indexes: Sequence[int] = ()) -> None:
        self.notes.append(self._at(block, number, indexes, text))

    def note_column(self, block: Block, number: int, text: str, index: int) -> None:
        """What holds for a whole column is said only of the first cell that shows it."""
        if (column := (block.grid.title, block.field_name(index))) not in self._remarked:
            self._remarked.add(column)
            self.note(block, number, text, [index])

    def _at(self, block: Block, number: int, indexes: Sequence[int], text: str) -> Remark:
        sheet = block.grid.title if self._has_several_sheets else ""
        return Remark(sheet, block.line_name(number), tuple(map(block.field_name, indexes)), text)


def in_brief(remarks: Sequence[Remark]) -> list[str]:
    """One line for each thing that is said, however many rows it is said of."""
    alike: dict[object, list[Remark]] = {}
    for each in remarks:
        alike.setdefault((each.sheet, each.fields, each.text), []).append(each)
    return [
        _in_words(group[0], _some([*dict.fromkeys(each.line for each in group)]))
        for group in alike.values()
    ]


def _in_words(remark: Remark, lines: str) -> str:
    place = ", ".join(filter(None, [remark.sheet, lines, _some(remark.fields)]))
    return f"{place}: {remark.text}"


def _some(places: Sequence[str]) -> str:
    more = len(places) - _MOST_PLACES
    return ", ".join(places[:_MOST_PLACES]) + (f" and {more:,} more" if more > 0 else "")
