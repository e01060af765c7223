"""Loading what was imported as any command would, and tracing its problems back to cells."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rulewright.dice.pool import dice_and_bonus
from rulewright.engine.system import System
from rulewright.errors import InputError, Problems
from rulewright.files.bestiary import Bestiary
from rulewright.files.documents import MAX_BYTES, Document
from rulewright.files.house_rules import Named, Shelf
from rulewright.importing.cells import is_blank
from rulewright.importing.forms import CREATURES, Target
from rulewright.importing.grids import TOP, cell_at
from rulewright.importing.journal import Journal
from rulewright.importing.records import Record
from rulewright.importing.toml_text import as_toml
from rulewright.names import fold

_LABEL = "imported"


def sections_of(records: Iterable[Record]) -> dict[str, Document]:
    sections: dict[str, Document] = {}
    for each in records:
        sections.setdefault(each.section, {})[each.name] = each.keys
    return sections


def vetted(
    records: list[Record], system: System[Any, Any], rules: Named, journal: Journal
) -> tuple[list[Record], Bestiary]:
    """Those that the system's rules accept, once the others are gone."""
    while True:
        bestiary, problems = _loaded(records, system, rules)
        if not problems:
            _compare_with_sheets(records, system, bestiary, journal)
            return records, bestiary
        by_place = {" > ".join([*each.section.split("."), each.name]): each for each in records}
        faulty = {id(_blame(problem, by_place, journal)) for problem in problems}
        records = [each for each in records if id(each) not in faulty]


def _loaded(
    records: list[Record], system: System[Any, Any], rules: Named
) -> tuple[Bestiary, list[str]]:
    text = as_toml({}, sections_of(records))
    if len(text.encode()) > MAX_BYTES - 1_000:  # leaving room for its first lines
        raise InputError(f"it makes more than the limit of {MAX_BYTES:,} bytes; split the file")
    problems = Problems()
    shelf = Shelf(system, problems)
    shelf.add(rules, Path())
    shelf.add(tomllib.loads(text), Path(), _LABEL)
    return Bestiary(system, shelf.game(), shelf.sources, problems), problems.found


def _blame(problem: str, by_place: dict[str, Record], journal: Journal) -> Record:
    text = problem.removeprefix(f"{_LABEL}: ")
    for end in reversed(list(re.finditer(": | > ", text))):
        if record := by_place.get(text[: end.start()]):
            cause = text[end.end() :]
            indexes = _columns_behind(cause, record)
            if missing := not indexes and re.fullmatch(r"([\w >]+): must be given", cause):
                key = missing[1].replace(" > ", ".")
                cause += f'; name its column with --column "HEADING={key}", or give a --default'
            journal.fault(record.block, record.number, cause, indexes)
            return record
    raise InputError(text)


def _columns_behind(cause: str, record: Record) -> list[int]:
    """Of the columns of the key that a problem starts with, those that it says most about."""
    form, cells = record.block.form, record.block.lines[record.number]
    key, number = re.findall(r"^(\w*) ?(\d*)", cause)[0]
    item = int(number or 1)
    if key == form.spares:
        key, item = form.weapons, item + 1
    said = fold(cause)

    def likeness(index: int, target: Target) -> tuple[bool, ...]:
        cell = cell_at(cells, index)
        is_quoted = not is_blank(cell) and any(
            each.strip() and repr(each.strip().lower()) in cause.lower()
            for each in re.split("[,;\n]", cell)
        )
        is_named = bool(target.part) and fold(target.part) in said
        return is_quoted, is_named, target.item == item, not is_blank(cell)

    own = {i: likeness(i, each) for i, each in record.columns.items() if each.key == key}
    return [index for index in own if own[index] == max(own.values())]


def _compare_with_sheets(
    records: list[Record], system: System[Any, Any], bestiary: Bestiary, journal: Journal
) -> None:
    """A column of totals may have gone to a key to which the rules then add."""
    for record in [each for each in records if each.section == CREATURES][:TOP]:
        lines = {fold(x.name): x for x in system.sheet(bestiary.characters[record.name])}
        for index, target in record.columns.items():
            name, given = _as_given(record, target)
            line = lines.get(fold(name))
            is_of_ranks = "rank" in record.block.headings[index].lower()
            if line and line.reasons and given is not None and not is_of_ranks:
                with suppress(InputError):
                    if dice_and_bonus(str(given))[1] != dice_and_bonus(str(line.value))[1]:
                        text = f"the rules make {given} into {line.value} ({line.in_brief()})"
                        journal.note_column(record.block, record.number, text, index)


def _as_given(record: Record, target: Target) -> tuple[str, Any]:
    """What a sheet would call a column's number, and that number."""
    value = record.keys.get(target.key)
    if not target.part:
        return target.key, value
    if target.key != record.block.form.weapons:
        return target.part, value.get(target.part) if isinstance(value, dict) else None
    first = value[0] if isinstance(value, list) else value
    if target.item != 1 or not isinstance(first, dict):
        return "", None
    return f"{first['name']} {target.part}", first.get(target.part)
