"""The keys of an encounter's `[map]` table."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator
from pydantic.json_schema import JsonSchemaValue

from rulewright.engine.schema import Lenient, Number, Positive, Schema
from rulewright.errors import InputError

MAX_SPAN = 100  # columns, and rows
MAX_SHAPES = MAX_SPAN * MAX_SPAN


def _a_pair(of: str) -> BeforeValidator:
    def check(pair: Any) -> Any:
        if not isinstance(pair, list) or len(pair) != 2:
            raise InputError(f"should be [{of}]")
        return pair

    return BeforeValidator(check)


Position = Annotated[tuple[Number, Number], _a_pair("column, row")]
Span = Annotated[Positive, Field(le=MAX_SPAN)]


class Shape(Schema):
    at: Position | None = None
    line: Annotated[tuple[Position, ...], Field(min_length=2, max_length=MAX_SPAN)] | None = None
    area: (
        Annotated[tuple[Position, Position], _a_pair("one corner, the opposite corner")] | None
    ) = None

    @model_validator(mode="before")
    @classmethod
    def _a_bare_position(cls, shape: Any) -> Any:
        if not isinstance(shape, list | dict):
            raise InputError("should be [column, row], { line = [...] } or { area = [...] }")
        return {"at": shape} if isinstance(shape, list) else shape

    @model_validator(mode="after")
    def _is_one_shape(self) -> Self:
        if sum(each is not None for each in (self.at, self.line, self.area)) != 1:
            raise InputError("needs either a line or an area")
        return self

    @property
    def points(self) -> tuple[tuple[int, int], ...]:
        return (self.at,) if self.at else self.line or self.area or ()


def several_shapes(shapes: Any) -> Any:
    is_a_list = isinstance(shapes, list) and not (shapes and isinstance(shapes[0], int))
    return shapes if is_a_list else [shapes]


def _any_form(shapes: JsonSchemaValue) -> JsonSchemaValue:
    one = [shapes["items"], {"type": "array", "items": {"type": "integer"}}]
    return {"anyOf": [*one, shapes | {"items": {"anyOf": one}}]}


Shapes = Annotated[
    tuple[Shape, ...], Field(max_length=MAX_SHAPES), Lenient(several_shapes, describe=_any_form)
]


class MapFile(Schema):
    drawing: str | None = None
    size: Annotated[tuple[Span, Span], _a_pair("columns, rows")] | None = None
    walls: Shapes = ()
    cover: Shapes = ()
    difficult: Shapes = ()
    open: Shapes = ()
