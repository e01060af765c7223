"""What a form needs to know of a file's keys, read from the schema that checks them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rulewright.engine.schema import Column, Damage, KnownKeys, Name, OneOf, Schema, ShortFor
from rulewright.engine.written.schema import FormulaText
from rulewright.files.json_schemas import docstrings_of_fields
from rulewright.names import fold

Kind = Literal[
    "text", "name", "formula", "choice", "whole", "decimal", "switch", "pair",
    "list", "map", "table", "any",
]  # fmt: skip

_SIMPLE: dict[Any, Kind] = {bool: "switch", int: "whole", float: "decimal", str: "text"}
_MARKS: list[tuple[Any, Kind]] = [(Name, "name"), (FormulaText, "formula"), (Damage, "formula")]
_HOLDS: dict[Kind, tuple[type, ...]] = {
    "text": (str,),
    "name": (str, bool),
    "formula": (str, int, float, bool),
    "choice": (str,),
    "whole": (int,),
    "decimal": (int, float),
    "switch": (bool,),
    "map": (dict,),
    "table": (dict,),
}


@dataclass(frozen=True)
class Field:
    """A `list` holds items, a `map` holds them by any names, and a `table` has set keys."""

    kind: Kind
    key: str = ""
    help: str = ""
    default: Any = None
    is_required: bool = False
    choices: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()  # of a map, where its schema lists them
    column: Column | None = None
    reads_names: bool = False  # as a formula does, and dice do not
    lowest: float | None = None
    highest: float | None = None
    item: "Field | None" = None  # of a list or a map
    schema: type[Schema] | None = None  # of a table
    short_key: str = ""  # of a table, for which a bare value can stand
    others: tuple["Field", ...] = ()  # further forms that its value can take

    @property
    def label(self) -> str:
        return self.key.replace("_", " ").capitalize()

    @property
    def fields(self) -> dict[str, "Field"]:
        return fields_of(self.schema) if self.schema else {}

    def child(self, step: str | int) -> "Field":
        if self.kind == "table":
            return self.fields.get(str(step), ANYTHING)
        return self.item or ANYTHING

    def suited_to(self, value: Any) -> "Field":
        """The form of it that can show a value. What none can is shown as it is written."""
        if value is None or self._holds(value):
            return self
        other = next((each for each in self.others if each._holds(value)), ANYTHING)
        return replace(other, key=self.key, help=self.help)

    def _holds(self, value: Any) -> bool:
        if self.kind == "pair":
            return isinstance(value, list) and list(map(type, value)) == [int, int]
        if self.kind == "choice" and fold(str(value)) not in map(fold, self.choices):
            return False
        return type(self.in_full(value)) in _HOLDS.get(self.kind, (type(self.in_full(value)),))

    def in_full(self, value: Any) -> Any:
        """With none of the short forms that a file allows."""
        if self.kind == "list":
            is_one = self.child(0).kind == "pair" and self.child(0)._holds(value)
            if value is None:
                return list(self.default or ())
            return value if isinstance(value, list) and not is_one else [value]
        if self.kind in ("map", "table") and value is None:
            return {}
        return {self.short_key: value} if self.short_key and type(value) in (str, int) else value

    def in_short(self, value: Any) -> Any:
        """As a person would write it."""
        if self.short_key and isinstance(value, dict) and list(value) == [self.short_key]:
            return value[self.short_key]
        is_a_number = self.kind == "formula" and re.fullmatch(r"0|-?[1-9][0-9]{0,8}", str(value))
        return int(value) if is_a_number else value


ANYTHING = Field("any")


def table_of(schema: type[Schema]) -> Field:
    return Field("table", schema=schema)


@cache
def fields_of(schema: type[Schema]) -> dict[str, Field]:
    helps = {k: v for cls in schema.__mro__[::-1] for k, v in docstrings_of_fields(cls).items()}
    return {
        key: replace(
            _described(info.annotation, info.metadata),
            key=key,
            help=" ".join((info.description or helps.get(key, "")).replace("`", "").split()),
            default=None if info.is_required() or info.default_factory else info.default,
            is_required=info.is_required(),
            column=next((each for each in info.metadata if isinstance(each, Column)), None),
        )
        for key, info in zip(schema.known_keys(), schema.model_fields.values(), strict=True)
    }


def _described(annotation: Any, notes: list[Any]) -> Field:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _described(args[0], [*args[1:], *notes])
    if origin in (Union, UnionType):
        first, *others = [_described(each, notes) for each in args if each is not NoneType]
        is_either = {first.kind, *(each.kind for each in others)} == {"whole", "text"}
        return Field("formula") if is_either else replace(first, others=tuple(others))
    if origin is Literal and all(isinstance(each, str) for each in args):
        return Field("choice", choices=args)
    if origin is list or (origin is tuple and args[-1] is ...):
        return Field("list", item=_described(args[0], []))
    if origin is tuple and [_described(each, []).kind for each in args] == ["whole", "whole"]:
        return Field("pair")
    if origin is dict:
        keys = next((tuple(each.known) for each in notes if isinstance(each, KnownKeys)), ())
        return Field("map", item=_described(args[1], []), keys=keys)
    if origin is None and isinstance(annotation, type) and issubclass(annotation, Schema):
        short_key = next((each.key for each in notes if isinstance(each, ShortFor)), "")
        return Field("table", schema=annotation, short_key=short_key)
    return _simple(_SIMPLE.get(annotation, "any"), list(_flattened(notes)))


def _simple(kind: Kind, notes: list[Any]) -> Field:
    for note in notes:
        if isinstance(note, OneOf):
            return Field("choice", choices=tuple(note.known))
    marked = (marked for alias, marked in _MARKS if get_args(alias)[-1] in notes)
    return Field(
        next(marked, kind),
        reads_names=get_args(FormulaText)[-1] in notes,
        lowest=max((each.ge for each in notes if hasattr(each, "ge")), default=None),
        highest=min((each.le for each in notes if hasattr(each, "le")), default=None),
    )


def _flattened(notes: list[Any]) -> Iterator[Any]:
    for note in notes:
        yield from note.metadata if isinstance(note, FieldInfo) else [note]
