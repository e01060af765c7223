"""The keys of an encounter file. Each system adds those of its characters."""

from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from rulewright.engine.schema import ONE_OR_MORE, CharacterFile, Name, Number, Positive, Schema
from rulewright.errors import InputError

MAX_COMBATANTS = 1_000


def _a_pair(at: Any) -> Any:
    if not isinstance(at, list) or len(at) != 2:
        raise InputError("should be [column, row]")
    return at


def _several_positions(at: Any) -> Any:
    return at if isinstance(at, list) and at and isinstance(at[0], list) else [at]


Position = Annotated[tuple[Number, Number], BeforeValidator(_a_pair)]


class Member(CharacterFile):
    file: Name | None = None
    count: Annotated[Positive, Field(le=MAX_COMBATANTS)] = 1
    at: Annotated[tuple[Position, ...], BeforeValidator(_several_positions)] = ()
    tactic: Name | None = None


@cache
def member_schema(character_file: type[CharacterFile]) -> type[Member]:
    schema = create_model("Member", __base__=(Member, character_file))
    assert issubclass(schema, Member)
    return schema


class SideFile(Schema):
    name: Name
    tactic: Name | None = None
    at: Position | None = None
    member: Annotated[list[dict[str, Any]], ONE_OR_MORE, Field(min_length=1)]


class EncounterFile(Schema):
    system: Name
    name: Name | None = None
    time_limit: Positive | None = None
    rules: Any = None
    """House rules: the name of a file, a list of them, or a table shaped like one."""
    rulings: dict[Name, Any] = Field(default_factory=dict)
    side: Annotated[list[SideFile], ONE_OR_MORE]
