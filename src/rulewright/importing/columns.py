"""Settling which key each column of a table goes to."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from rulewright.editing.fields import Field
from rulewright.errors import InputError
from rulewright.importing.blocks import Block, Finder
from rulewright.importing.cells import WORDY, Reader, is_a_number, is_blank
from rulewright.importing.forms import Target
from rulewright.importing.grids import TOP, cell_at
from rulewright.names import fold


def columns_of(block: Block, finder: Finder) -> dict[int, Target]:
    """By their places. One that the user has mapped keeps its key to itself."""
    found: dict[int, Target] = {}
    for index, heading in enumerate(block.headings):
        if options := finder.targets(block.form, heading):
            cells = _sample(block, index)
            found[index] = next((each for each in options if _suits(each, cells)), options[0])
    chosen = [index for index in found if finder.chosen_key(block.headings[index])]
    taken = {
        str(found[index]) for index in chosen if found[index].item is None or found[index].part
    }
    found = {i: each for i, each in found.items() if i in chosen or str(each) not in taken}
    found = {i: x for i, x in found.items() if i in chosen or not _is_a_namesake(block, i, found)}
    return _numbered(block, _with_one_name(block, found, finder))


def _sample(block: Block, index: int) -> list[str]:
    cells = (cell_at(line, index) for line in block.lines.values())
    return list(islice((cell for cell in cells if not is_blank(cell)), TOP))


def _suits(target: Target, cells: list[str]) -> bool:
    """For a heading such as Attack, which may be above bonuses or above weapons."""

    def is_readable(cell: str) -> bool:
        reader = Reader()
        try:
            reader.value(target.shape, cell)
        except InputError:
            return False
        if target.shape.kind == "map" and reader.remarks:
            return False
        return target.shape.kind not in (*WORDY, "list", "table") or not is_a_number(cell)

    return 2 * sum(map(is_readable, cells)) >= len(cells)


def _is_a_namesake(block: Block, index: int, found: dict[int, Target]) -> bool:
    """As is Player above people's names, or Attack above weapons when To Hit has the bonuses."""
    target, cells = found[index], _sample(block, index)
    if cells and all(_is_only_an_amount(target.shape, cell) for cell in cells):
        return True
    can_be_spared = target.shape.kind == "switch" or list(found.values()).count(target) > 1
    are_words = all(cell[0].isalpha() and not _suits(target, [cell]) for cell in cells)
    return can_be_spared and are_words and bool(cells)


def _is_only_an_amount(shape: Field, cell: str) -> bool:
    """Where names belong: a count under Attacks, or a price under a Cost that is paid in mana."""
    if shape.kind == "map":
        return is_a_number(cell)
    return shape.kind == "list" and shape.child(0).kind in (*WORDY, "table") and cell.isdigit()


def _with_one_name(block: Block, found: dict[int, Target], finder: Finder) -> dict[int, Target]:
    """Of Character and Name, the latter; with neither, the first column, if it has words."""
    name = block.form.targets("name")[0]
    rivals = [index for index, each in found.items() if each == name]
    if not rivals:
        first = next(index for index in range(len(block.headings)) if _has_any(block, index))
        is_free = first not in found and finder.chosen_key(block.headings[first]) is None
        return {first: name} | found if is_free and _suits(name, _sample(block, first)) else found
    best = next((i for i in rivals if fold(block.headings[i]) == "name"), rivals[0])
    return {index: each for index, each in found.items() if index == best or each != name}


def _has_any(block: Block, index: int) -> bool:
    return bool(block.headings[index] or _sample(block, index))


def _numbered(block: Block, found: dict[int, Target]) -> dict[int, Target]:
    """A heading that comes again is for the next item of its list, as is all after a new name."""
    named: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for index, target in found.items():
        if target.item == 0:
            seen[heading := fold(block.headings[index])] += 1
            named[target.key] += target.part in ("", "name")
            found[index] = replace(target, item=max(named[target.key], seen[heading]))
    return found
