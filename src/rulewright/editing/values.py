"""Reading and changing one value deep in a file, whatever spellings and short forms it uses."""

import tomllib
from collections.abc import Iterable
from typing import Any

from rulewright.editing.fields import Field
from rulewright.engine.schema import american
from rulewright.errors import InputError
from rulewright.files.rewriting import inline
from rulewright.names import fold

Place = tuple[str | int, ...]  # keys, and positions in lists


def key_in(keys: Iterable[str], key: str) -> str:
    """The spelling that is there, or this one if none is."""
    keys, wanted = list(keys), fold(american(key))
    return key if key in keys else next((e for e in keys if fold(american(e)) == wanted), key)


def field_at(field: Field, value: Any, place: Place) -> tuple[Field, Any]:
    """The field there, and its value as it is written: None if it is not given."""
    for step in place:
        whole = field.suited_to(value).in_full(value)
        field, value = field.suited_to(value).child(step), _within(whole, step)
    return field, value


def _within(whole: Any, step: str | int) -> Any:
    if isinstance(step, int):
        return whole[step] if isinstance(whole, list) and step < len(whole) else None
    return whole.get(key_in(whole, step)) if isinstance(whole, dict) else None


def with_value(field: Field, old: Any, place: Place, new: Any) -> Any:
    """A copy with `new` at that place. None takes it out, and a position past the end adds it."""
    if not place:
        return field.in_short(new)
    field = field.suited_to(old)
    whole, step = field.in_full(old), place[0]
    child = field.child(step)
    inner = with_value(child, _within(whole, step), place[1:], new)
    if isinstance(step, int):
        items = whole if isinstance(whole, list) else []
        return [*items[:step], *([] if inner is None else [inner]), *items[step + 1 :]]
    table = dict(whole) if isinstance(whole, dict) else {}
    is_emptied = field.kind == "table" and place[1:] and inner in ([], {}) and not child.default
    if inner is None or is_emptied:
        table.pop(key_in(table, step), None)
    else:
        table[key_in(table, step)] = inner
    return field.in_short(table)


def blank(field: Field) -> Any:
    """The least that a new item can be."""
    if field.default is not None and field.kind not in ("list", "map"):
        return field.default
    if field.kind in ("whole", "decimal"):
        return max(1, int(field.lowest or 0))
    return {"switch": True, "pair": [0, 0], "list": [], "map": {}, "table": {}, "formula": 1}.get(
        field.kind, field.choices[0] if field.choices else ""
    )


def as_written(value: Any) -> str:
    """As a file has it after the `=`."""
    return "" if value is None else str(inline([value]).as_string()[1:-1])


def from_written(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"] if text.strip() else None
    except (tomllib.TOMLDecodeError, RecursionError):
        raise InputError('should be a number, "text", a [list] or a { key = value }') from None
