"""JSON Schemas of each kind of file, with which an editor completes and checks TOML."""

import ast
import inspect
from functools import cache, lru_cache
from itertools import pairwise
from types import GenericAlias
from typing import Annotated, Any

from pydantic import BaseModel, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from rulewright.engine.schema import ONE_OR_MORE, CharacterFile, Name
from rulewright.engine.system import System
from rulewright.files.campaigns import Awarded, CampaignFile
from rulewright.files.encounter_schema import EncounterFile, SideFile, member_schema
from rulewright.files.kinds import Kind
from rulewright.systems import own_games


def json_schema(system: System[Any, Any], kind: Kind) -> dict[str, Any]:
    """It knows the usual spelling of each key, and none of the checks that need the rules."""
    title = "rulewright system" if kind == "system" else f"rulewright {system.name} {kind}"
    schema = model_of(system, kind).model_json_schema(schema_generator=_ForToml)
    header = {"$schema": _ForToml.schema_dialect, "title": title}
    return header | {key: value for key, value in schema.items() if key != "title"}


def model_of(system: System[Any, Any], kind: Kind) -> Any:
    """A whole file, which loading checks a part at a time."""
    if kind == "system":
        return own_games().file
    character_file: type[CharacterFile] = system.character_file
    return _models(character_file, system.house_rules_file)[kind]


@lru_cache(maxsize=32)
def _models(character_file: type[CharacterFile], rules_file: type[BaseModel]) -> dict[Kind, Any]:
    house_rules = _extended(
        "HouseRules",
        rules_file,
        creatures=(GenericAlias(dict, (Name, character_file)), {}),
    )
    rules: Any = (_one_or_more(Name | house_rules), [])
    member = member_schema(character_file)
    side = _extended("Side", SideFile, member=(_one_or_more(member), []))
    of_a_party = create_model("PartyMember", __base__=(member, Awarded))
    return {
        "character": _extended(
            "Character", character_file, system=(Name | None, None), rules=rules
        ),
        "encounter": _extended(
            "Encounter", EncounterFile, rules=rules, side=(_one_or_more(side), ...)
        ),
        "house-rules": house_rules,
        "campaign": _extended(
            "Campaign", CampaignFile, rules=rules, member=(_one_or_more(of_a_party), ...)
        ),
    }


def _one_or_more(item: Any) -> Any:
    return Annotated[GenericAlias(list, item), ONE_OR_MORE]


def _extended(title: str, base: type[BaseModel], **fields: Any) -> Any:
    return create_model(title, __base__=base, **fields)


class _ForToml(GenerateJsonSchema):
    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # TOML has no null

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        return {key: each for key, each in found.items() if key != "default" or each}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        found = super().model_schema(schema)
        has_a_name = "name" in found.get("required", [])
        if has_a_name and not issubclass(schema["cls"], SideFile):
            del found["required"]  # a creature, or a part of one, can take the rest from another
        for cls in reversed(schema["cls"].__mro__):
            for key, text in docstrings_of_fields(cls).items():
                if key in found.get("properties", {}):
                    found["properties"][key]["description"] = text
        return found


@cache
def docstrings_of_fields(cls: type) -> dict[str, str]:
    """pydantic can read them too, but only as classes are made, which slows every command."""
    try:
        definition = ast.parse(inspect.getsource(cls)).body[0]
    except (OSError, TypeError):  # it has no source
        return {}
    return {
        ast.unparse(field.target).removesuffix("_"): ast.literal_eval(after.value)
        for field, after in pairwise(getattr(definition, "body", []))
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }
