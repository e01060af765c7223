"""What every file schema shares: forgiving keys, helpful refusals and bounded values."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rulewright.dice.pool import dice_and_bonus
from rulewright.errors import InputError
from rulewright.names import look_up

MAX_NUMBER = 100_000


class Schema(BaseModel):
    """A TOML table. Its keys match in any letter case, and with spaces or hyphens for `_`."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, table: Any) -> Any:
        return cls.with_known_spellings(table) if isinstance(table, dict) else table

    @classmethod
    def with_known_spellings(cls, table: Mapping[str, Any]) -> dict[str, Any]:
        return _respelt("key", table, cls.model_fields)


def _respelt(kind: str, table: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    spellings = {key: key for key in known}
    respelt: dict[str, Any] = {}
    for typed, value in table.items():
        key = typed if typed in spellings else look_up(kind, typed, spellings)
        if key in respelt:
            raise InputError(f"{key!r} is given twice")
        respelt[key] = value
    return respelt


def _printable(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text):
        raise InputError("a name cannot hold control characters or line breaks")
    if not text.strip():
        raise InputError("a name cannot be blank")
    return text.strip()


def _not_a_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise InputError("must be a number, not true or false")
    return value


def _readable_damage(text: str) -> str:
    dice_and_bonus(text)
    return text


def one_of(kind: str, known: Collection[str]) -> AfterValidator:
    """Accepts any spelling of a known name, and gives the known one."""
    return AfterValidator(lambda name: look_up(kind, name, {key: key for key in known}))


def table_of(kind: str, known: Collection[str]) -> AfterValidator:
    """The same for the keys of a table."""
    return AfterValidator(lambda table: _respelt(kind, table, known))


def short_for(key: str) -> BeforeValidator:
    """Lets a bare name stand for the table `{key = name}`."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


# Lets one item stand for a list of one.
ONE_OR_MORE = BeforeValidator(lambda value: value if isinstance(value, list) else [value])

Name = Annotated[str, Field(max_length=80), AfterValidator(_printable)]
Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER), BeforeValidator(_not_a_truth_value)]
Amount = Annotated[int, Field(ge=0, le=MAX_NUMBER), BeforeValidator(_not_a_truth_value)]
Positive = Annotated[int, Field(ge=1, le=MAX_NUMBER), BeforeValidator(_not_a_truth_value)]
Damage = Annotated[str, BeforeValidator(str), AfterValidator(_readable_damage)]


class CharacterFile(Schema):
    name: Name
