"""From a spreadsheet to checked creatures and rows."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from rulewright.engine.schema import MAX_NAME
from rulewright.engine.system import System
from rulewright.errors import InputError, Problems, about
from rulewright.files.confinement import within_reach
from rulewright.files.documents import content_of, within_limit
from rulewright.files.house_rules import Shelf
from rulewright.files.kinds import names_a_file, system_named
from rulewright.importing.blocks import Block, Finder
from rulewright.importing.columns import columns_of
from rulewright.importing.forms import CREATURES, Form, Target, forms_of
from rulewright.importing.grids import MAX_BYTES, Grid, cell_at, read_csv
from rulewright.importing.imported import Imported, TableRead
from rulewright.importing.journal import Journal, Remark
from rulewright.importing.records import Record, Recorder
from rulewright.importing.vetting import sections_of, vetted
from rulewright.names import fold, look_up, unknown

CHARACTERS = "characters"


def import_spreadsheet(
    path: str | PathLike[str],
    system: str,
    *,
    content: bytes | None = None,
    kind: str = CREATURES,
    sheets: Sequence[str] = (),
    columns: Mapping[str, str] | None = None,
    defaults: Mapping[str, str] | None = None,
    rules: Sequence[str | PathLike[str]] = (),
) -> Imported:
    """Reads a CSV or xlsx file, and writes nothing. With `content`, `path` is only its name.

    `kind` is "creatures", "characters" or a table of house rules, such as "weapons". `columns`
    gives the key for a heading, or "" to leave it out; `defaults`, the text of a key's empty cells.
    """
    path, chosen, columns = Path(path), system_named(system), columns or {}
    forms = _forms(chosen, kind, rules)
    finder = Finder(forms, columns)
    with about(str(path)):
        grids = _grids(path, content, finder)
        journal = Journal(has_several_sheets=len(grids) > 1)
        blocks = _blocks(_only(grids, sheets), finder, forms[0], journal)
        _check_options(blocks, columns, defaults or {})
        placed = [(block, columns_of(block, finder)) for block in blocks]
        records = [x for each in placed for x in _records(*each, defaults or {}, journal)]
        records, bestiary = vetted(_distinct(records, journal), chosen, list(rules), journal)
        if not records and not journal.faults:
            raise InputError("there is nothing to import under its headings")
    sections, are_characters = sections_of(records), fold(kind) in (CHARACTERS, "character")
    if are_characters and CREATURES in sections:  # one file cannot be like another
        in_full, own = bestiary.creatures, set(map(fold, sections[CREATURES]))
        for name, keys in sections[CREATURES].items():
            sections[CREATURES][name] = in_full[name] if fold(keys.get("like", "")) in own else keys
    tables = _tables(placed, records)
    return Imported(
        str(path),
        system if names_a_file(system) else chosen.name,
        tables,
        journal.notes,
        journal.faults,
        sections,
        are_characters,
        list(map(Path, rules)),
    )


def _forms(system: System[Any, Any], kind: str, rules: Sequence[Any]) -> list[Form]:
    """That which was asked for is first. Gear may come with creatures, but not the reverse."""
    with Problems() as problems:
        shelf = Shelf(system, problems)
        shelf.add(list(rules), Path())
        game = shelf.game()
    forms = forms_of(system, game)
    with about("--as"):
        asked = look_up(
            f"kind of {system.name} table", kind, {CHARACTERS: forms[CREATURES]} | forms
        )
    return list(forms.values()) if asked.section == CREATURES else [asked]


def _grids(path: Path, content: bytes | None, finder: Finder) -> list[Grid]:
    if path.suffix.lower() in (".xls", ".xlsb", ".ods", ".numbers", ".gsheet"):
        raise InputError(f"{path.suffix} files cannot be read; save it as .xlsx or as CSV")
    if content is None:
        content = content_of(within_reach(path), MAX_BYTES)
    within_limit(len(content), MAX_BYTES)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        from rulewright.importing.workbooks import read_xlsx

        return read_xlsx(content)
    return [read_csv(content, path.stem, finder.merit)]


def _only(grids: list[Grid], titles: Sequence[str]) -> list[Grid]:
    by_title = {each.title: each for each in grids}
    wanted = [look_up("worksheet", title, by_title).title for title in titles]
    return [each for each in grids if each.title in wanted or not titles]


def _blocks(grids: list[Grid], finder: Finder, usual: Form, journal: Journal) -> list[Block]:
    blocks = []
    for grid in grids:
        blocks += (found := finder.blocks(grid))
        if grid.is_hidden or (grid.rows and not found):
            why = "it is hidden" if grid.is_hidden else "it has no table with known headings"
            journal.notes.append(Remark(grid.title, "", (), f"left out, since {why}"))
    if not blocks:
        keys = ", ".join(key for key in usual.parts if key not in ("like", "more", "without"))
        raise InputError(
            f"found no table of {usual.section}: no row has two headings that are known."
            f' Name the columns after keys, or map them with --column "HEADING=KEY". Keys: {keys}'
        )
    return blocks


def _check_options(
    blocks: list[Block], columns: Mapping[str, str], defaults: Mapping[str, str]
) -> None:
    headings = dict.fromkeys(each for block in blocks for each in block.headings if each)
    forms = {block.form for block in blocks}
    with Problems() as problems:
        for heading in columns:
            with problems.about("--column"):
                look_up("heading", heading, headings)
        for option, keys in [("--column", columns.values()), ("--default", defaults)]:
            for key in keys:
                if key and not any(form.targets(key) for form in forms):
                    known = dict.fromkeys(name for each in blocks for name in each.form.names())
                    problems.note(InputError(f"{option}: {unknown('key', key, known)}"))


def _records(
    block: Block, columns: dict[int, Target], defaults: Mapping[str, str], journal: Journal
) -> Iterable[Record]:
    if all(each.key != "name" for each in columns.values()):
        cure = 'say which has them, with --column "HEADING=name"'
        journal.fault(block, block.number, f"no heading is that of names; {cure}")
        return []
    filling = [(x, text) for key, text in defaults.items() for x in block.form.targets(key)[:1]]
    with about("--default"):
        recorder = Recorder(block, columns, filling, journal)
    return list(recorder.records())


def _distinct(records: list[Record], journal: Journal) -> list[Record]:
    """Of those that have a usable name, the first to have it."""
    firsts: dict[tuple[str, str], Record] = {}
    for each in records:
        column = [index for index, target in each.columns.items() if target.key == "name"]
        if not (fold(each.name) and each.name.isprintable() and len(each.name) <= MAX_NAME):
            cause = f"a name needs a letter or a digit, and at most {MAX_NAME} printable characters"
            journal.fault(each.block, each.number, cause, column)
        elif (first := firsts.setdefault((each.section, fold(each.name)), each)) is not each:
            where = first.block.line_name(first.number)
            where += f" of {first.block.grid.title}" * (first.block.grid is not each.block.grid)
            if first.keys == each.keys:
                journal.note(each.block, each.number, f"it repeats {where}, and is left out")
            else:
                cause = f"{each.name!r} is also the name in {where}; give each its own"
                journal.fault(each.block, each.number, cause, column)
    return list(firsts.values())


def _tables(placed: list[tuple[Block, dict[int, Target]]], kept: list[Record]) -> list[TableRead]:
    """Headings that are repeated down a sheet make one table."""
    tables: dict[object, TableRead] = {}
    table_of: dict[int, TableRead] = {}
    for block, columns in placed:
        title, section = block.grid.title, block.form.section
        carried = {block.field_name(index): str(columns[index]) for index in sorted(columns)}
        new = TableRead(title, block.line_name(block.number), section, [], carried, [])
        table = table_of[id(block)] = tables.setdefault((title, section, *carried), new)
        lines = [cells for cells in block.lines.values() if sum(map(bool, cells)) > 1]
        for index in range(max(map(len, lines), default=0)):
            is_new = index not in columns and block.field_name(index) not in table.left_out
            if is_new and any(cell_at(cells, index) for cells in lines):
                table.left_out.append(block.field_name(index))
    for record in kept:
        table_of[id(record.block)].names.append(record.name)
    return list(tables.values())
