"""The keys of an encounter file. Each system adds those of its characters."""

import re
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, create_model, model_validator

from rulewright.engine.schema import (
    MAX_NUMBER,
    ONE_OR_MORE,
    CharacterFile,
    Lenient,
    Name,
    Names,
    Positive,
    Schema,
    Section,
    SystemName,
    one_of,
    sections,
    short_for,
)
from rulewright.engine.written.schema import FormulaText
from rulewright.errors import InputError
from rulewright.files.map_schema import MapFile, Position

MAX_COMBATANTS = 1_000
MAX_PRIORITIES = 20


def _several_positions(at: Any) -> Any:
    return at if isinstance(at, list) and at and isinstance(at[0], list) else [at]


def _a_share(share: Any, highest: int = 99, otherwise: str = "") -> str:
    match = isinstance(share, str) and re.fullmatch(r"\s*([0-9]{1,3})\s*%\s*", share)
    if not match or not 1 <= int(match[1]) <= highest:
        raise InputError(
            f'should be {otherwise}a share in quotes, from "1%" to "{highest}%"'
            f" (found {share!r:.60})"
        )
    return f"{match[1]}%"


def _a_count_or_share(dropped: Any) -> int | str:
    if isinstance(dropped, str) and re.fullmatch(r"\s*[0-9]{1,4}\s*", dropped):
        dropped = int(dropped)
    if type(dropped) is int and dropped > 0:
        return dropped
    return _a_share(dropped, 100, otherwise="a number of members or ")


def _whether_or_how_long(surprised: Any) -> Any:
    if not isinstance(surprised, int) or not 0 <= surprised <= MAX_NUMBER:
        raise InputError(
            f"should be true, false or a length of time up to {MAX_NUMBER:,}, without quotes"
            f" (found {surprised!r:.60})"
        )
    return surprised


Surprise = Annotated[bool | int, BeforeValidator(_whether_or_how_long)]


class TargetFile(Schema):
    foe: Name
    """A name, or one of: nearest, farthest, weakest, toughest, most wounded, most dangerous."""
    when: FormulaText | None = None


class MeansFile(Schema):
    action: Name
    """An action, a weapon, a spell or the like."""
    when: FormulaText | None = None


_A_FEW = Field(max_length=MAX_PRIORITIES)


class PrioritiesFile(Schema):
    go_for: Annotated[tuple[Annotated[TargetFile, short_for("foe")], ...], _A_FEW, ONE_OR_MORE] = ()
    """Whom to attack. Each entry chooses among the foes that the one before it leaves."""
    use: Annotated[tuple[Annotated[MeansFile, short_for("action")], ...], _A_FEW, ONE_OR_MORE] = ()
    """What to use, the most preferred first."""


class Member(CharacterFile):
    form_sections = sections(
        Section("In this fight", "count tactic at", rare="arrives surprised file priorities")
    )

    file: Name | None = None
    count: Annotated[Positive, Field(le=MAX_COMBATANTS)] = 1
    at: Annotated[
        tuple[Position, ...], Lenient(_several_positions, describe=ONE_OR_MORE.describe)
    ] = ()
    tactic: Name | None = None
    priorities: PrioritiesFile | None = None
    surprised: Surprise | None = None
    arrives: Positive | None = None


@cache
def member_schema(character_file: type[CharacterFile]) -> type[Member]:
    schema = create_model("Member", __base__=(Member, character_file))
    assert issubclass(schema, Member)
    return schema


class MoraleFile(Schema):
    dropped: Annotated[int | str, BeforeValidator(_a_count_or_share)] | None = None
    health: Annotated[str, BeforeValidator(_a_share)] | None = None
    leader: Name | None = None
    then: Annotated[str, one_of("reaction", ["flee", "surrender"])] = "flee"

    @model_validator(mode="after")
    def _has_a_threshold(self) -> Self:
        if not (self.dropped or self.health or self.leader):
            raise InputError("needs a threshold: dropped, health or leader")
        return self


class VictoryFile(Schema):
    survive_until: Positive | None = None
    drop: Annotated[tuple[Name, ...], Field(max_length=MAX_COMBATANTS), ONE_OR_MORE] = ()

    @model_validator(mode="after")
    def _has_an_objective(self) -> Self:
        if not (self.survive_until or self.drop):
            raise InputError("needs an objective: survive_until or drop")
        return self


class SideFile(Schema):
    form_sections = sections(Section("", "name tactic at", rare="*"))

    name: Name
    tactic: Name | None = None
    priorities: PrioritiesFile | None = None
    """For each member who has none of its own."""
    at: Position | None = None
    surprised: Surprise = False
    arrives: Positive | None = None
    morale: MoraleFile | None = None
    victory: VictoryFile | None = None
    campaign: str | None = None
    """A campaign file, whose party is on this side."""
    absent: Names = ()
    """Those of that party who are not here."""
    member: Annotated[list[dict[str, Any]], ONE_OR_MORE] = Field(default=[])


class EncounterFile(Schema):
    form_sections = sections(Section("Setting", "name rules", rare="*"))

    system: SystemName
    name: Name | None = None
    time_limit: Positive | None = None
    rules: Any = None
    """Files of house rules. A table shaped like one will also do."""
    rulings: dict[Name, Any] = Field(default_factory=dict)
    map: MapFile | None = None
    side: Annotated[list[SideFile], ONE_OR_MORE]
