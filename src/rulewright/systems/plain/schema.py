"""The keys of the plain game's files."""

from pydantic import Field

from rulewright.engine.schema import CharacterFile, Damage, Name, Names, Number, Positive
from rulewright.engine.written.schema import Described, FormulaText, HouseRulesFile, Part


class PlainFile(CharacterFile):
    hit_points: Positive
    armor_class: Number
    to_hit: Number
    damage: Damage
    feats: Names = ()


class PlainFeat(Part, Described):
    to_hit: FormulaText | None = None
    damage: FormulaText | None = None


class PlainHouseRules(HouseRulesFile):
    feats: dict[Name, PlainFeat] = Field(default={})
