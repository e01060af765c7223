"""The keys of a segment character's file."""

from typing import Annotated

from pydantic import Field

from rulewright.engine.schema import (
    ONE_OR_MORE,
    Amount,
    CharacterFile,
    Damage,
    Duration,
    Name,
    Names,
    Number,
    Positive,
    Schema,
    one_of,
    short_for,
    table_of,
)
from rulewright.systems.segment.aims import AIMS
from rulewright.systems.segment.book import ABILITIES, DAMAGE_TYPES, SIZES
from rulewright.systems.segment.equipment import CATEGORIES

MAX_CARRIED = 40

Score = Annotated[Positive, Field(le=100)]
Ranks = Annotated[Amount, Field(le=100)]
Ability = Annotated[str, one_of("ability", ABILITIES)]
Size = Annotated[str, one_of("size", SIZES)]
DamageType = Annotated[str, one_of("damage type", DAMAGE_TYPES)]


class ContactEntry(Schema):
    condition: Name | None = None
    value: Number = 0
    segments: Positive | None = None
    poison: Damage | None = None
    needs_blood: bool = False
    check: Name | None = None
    dc: Number | None = None


class WeaponTraits(Schema):
    initiative: Positive | None = None
    category: Annotated[str, one_of("category", CATEGORIES)] | None = None
    size: Size | None = None
    damage_type: DamageType | None = None
    crit_range: Annotated[Amount, Field(le=20)] | None = None
    crit_multiplier: Score | None = None
    armor_piercing: Amount | None = None
    piercing: bool | None = None
    reach: Ranks | None = None
    range: Amount | None = None
    weight: Amount | None = None
    two_handed: bool | None = None
    on_hit: Annotated[tuple[Annotated[ContactEntry, short_for("condition")], ...], ONE_OR_MORE] = ()


class WeaponEntry(WeaponTraits):
    """A weapon from the table, with any changes, or one that is given whole."""

    name: Name
    accuracy: Number | None = None
    damage: Damage | None = None


class FeatEntry(Schema):
    name: Name
    ranks: Score = 1
    weapon: Name | None = None


class ConditionEntry(Schema):
    name: Name
    value: Number = 0
    segments: Duration | None = None


class BonusEntry(Schema):
    name: Name
    ability: Ability
    amount: Annotated[Number, Field(ge=-100, le=100)]
    max: Score | None = None


class WeakSpotEntry(Schema):
    penalty: Amount = 4
    immune: bool = False
    slain_by: Positive | None = None


Weapon = Annotated[WeaponEntry, short_for("name")]


class SegmentFile(CharacterFile):
    size: Size = "medium"
    tags: Names = ()
    abilities: Annotated[dict[str, Score], table_of("ability", ABILITIES)] = Field(default={})
    bonuses: Annotated[tuple[BonusEntry, ...], ONE_OR_MORE] = ()
    skills: dict[Name, Ranks] = Field(default={})
    attack: dict[Name, Ranks] = Field(default={})
    feats: Annotated[tuple[Annotated[FeatEntry, short_for("name")], ...], ONE_OR_MORE] = ()

    weapon: Weapon | None = None
    off_hand: Weapon | None = None
    carries: Annotated[tuple[Weapon, ...], Field(max_length=MAX_CARRIED), ONE_OR_MORE] = ()
    armor: Name | None = None
    shield: Name | None = None

    # Final numbers, for a monster that is not built from scores and ranks.
    armor_class: Number | None = None
    body: Positive | None = None
    dodge: Amount | None = None
    absorption: Amount | None = None
    move: Annotated[Amount, Field(le=1_000)] | None = None
    absorbs: Annotated[tuple[DamageType, ...], ONE_OR_MORE] = ()
    regeneration: Amount = 0
    weak_spot: WeakSpotEntry | None = None

    # How it enters the fight.
    aim: Annotated[str, one_of("aim", AIMS)] | None = None
    conditions: Annotated[
        tuple[Annotated[ConditionEntry, short_for("name")], ...], Field(max_length=50), ONE_OR_MORE
    ] = ()
    body_lost: Amount = 0
    dodge_lost: Amount = 0
    subdued: Amount = 0
    spent: dict[Name, Amount] = Field(default={})
    """Since the last night's rest: uses of daily feats, and points from pools."""
    hours_rested: Amount = 0
    nights_rested: Amount = 0
    holding: bool = False
    falls: Amount = 0
