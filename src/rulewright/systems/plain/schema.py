"""The keys of the plain game's files."""

from typing import Annotated

from pydantic import Field

from rulewright.engine.schema import (
    Amount,
    CharacterFile,
    Column,
    Damage,
    Name,
    Names,
    Number,
    Positive,
    Section,
    sections,
)
from rulewright.engine.written.schema import Described, FormulaText, HouseRulesFile, Part


class PlainFile(CharacterFile):
    form_sections = sections(Section("How it enters a fight", rare="hit_points_lost conditions"))

    hit_points: Positive
    armor_class: Annotated[Number, Column(also=("armor", "defense"))]
    to_hit: Number
    damage: Damage
    feats: Names = ()
    initiative: Number = 0
    hit_points_lost: Amount = 0
    conditions: Names = ()


class PlainRule(Part, Described):
    to_hit: FormulaText | None = None
    damage: FormulaText | None = None
    armor_class: FormulaText | None = None


class PlainHouseRules(HouseRulesFile):
    feats: dict[Name, PlainRule] = Field(default={})
    conditions: dict[Name, PlainRule] = Field(default={})
