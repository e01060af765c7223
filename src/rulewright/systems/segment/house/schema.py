"""The keys of segment's house rules."""

from typing import Annotated

from pydantic import Field

from rulewright.engine.schema import (
    ONE_OR_MORE,
    Amount,
    Damage,
    Name,
    Names,
    Number,
    Positive,
    Schema,
    one_of,
    short_for,
    table_of,
)
from rulewright.engine.written.schema import (
    MAX_PARTS,
    Described,
    FormulaText,
    HouseRulesFile,
    Part,
    WithPools,
)
from rulewright.systems.segment.book import ABILITIES, PHYSICAL
from rulewright.systems.segment.condition import BARS
from rulewright.systems.segment.house.acts import KEEPS, VICTIMS
from rulewright.systems.segment.schema import DamageType, Score, WeaponTraits

TABLES = ["weapons", "armor", "shields", "armor_move", "ability_modifiers"]

Keep = Annotated[str, one_of("die to keep", KEEPS)]


class Affliction(Schema):
    condition: Name
    segments: FormulaText | None = None
    """How long it lasts. By default, as the condition says, or for the rest of the fight."""
    value: FormulaText = "0"


class HarmEntry(Schema):
    amount: FormulaText
    type: DamageType = PHYSICAL
    dodgeable: bool = False
    """Whether it comes off Dodge first."""


class AttackEntry(Schema):
    on: Annotated[str, one_of("victim", VICTIMS)] = "foe"
    to_hit: FormulaText = "0"
    times: FormulaText = "1"


class CheckEntry(Schema):
    skill: Name | None = None
    """Whose bonus is added to the d20."""
    by: Annotated[str, one_of("party", ["foe", "self"])] = "foe"
    dc: FormulaText | None = None
    opposed: FormulaText | None = None
    """In place of a DC, the other party rolls a d20 and adds this. It loses a tie."""
    bonus: FormulaText = "0"


Afflictions = Annotated[tuple[Annotated[Affliction, short_for("condition")], ...], ONE_OR_MORE]
Harm = Annotated[HarmEntry, short_for("amount")]


class Deeds(Schema):
    abilities: Annotated[dict[str, FormulaText], table_of("ability", ABILITIES)] = Field(default={})
    """Added to ability scores."""
    checks: dict[Name, FormulaText] = Field(default={})
    """Added to checks, by skill."""
    immune_to: Names = ()
    """Conditions that do not take hold."""
    max_body: FormulaText | None = None
    max_dodge: FormulaText | None = None
    move: FormulaText | None = None
    """Feet a round that are added."""
    multiply_move: FormulaText | None = None
    initiative: FormulaText | None = None
    """Segments added to each attack; less is faster."""
    slow: FormulaText | None = None
    """Actions take twice as long."""
    opportunity_gap: FormulaText | None = None
    """Segments added to the wait between Attacks of Opportunity."""

    to_hit: FormulaText | None = None
    crit_range: FormulaText | None = None
    """More faces of the d20 that are critical."""
    crit_multiplier: FormulaText | None = None
    """Added to what a critical multiplies by."""
    reroll: Keep | None = None
    """Rolls one's d20 again, and keeps this one."""
    damage: FormulaText | None = None
    """A number or dice that are added before any multiplier."""
    weapon_dice: FormulaText | None = None
    """Adds the weapon's dice this many more times."""
    reroll_damage: Keep | None = None
    maximize: FormulaText | None = None
    """The weapon's dice count as their highest."""
    multiply: FormulaText | None = None
    """Whole multipliers add up as the rules say: x2 and x2 make x3. Others apply last."""
    halve_damage: FormulaText | None = None
    """As Weak does, which happens once at most."""
    armor_piercing: FormulaText | None = None
    bypass_dodge: FormulaText | None = None
    miss: FormulaText | None = None
    """The attack misses after all."""

    armor_class: FormulaText | None = None
    reroll_foe: Keep | None = None
    """The attacker rolls its d20 again, and keeps this one."""
    absorption: FormulaText | None = None
    resist: FormulaText | None = None
    """Taken off damage before Dodge."""
    multiply_taken: FormulaText | None = None

    inflict: Afflictions = ()
    """Conditions for the foe."""
    gain: Afflictions = ()
    """Conditions for oneself."""
    cure: Names = ()
    """One's own conditions that end."""
    harm_foe: Harm | None = None
    harm_self: Harm | None = None
    restore: dict[Name, FormulaText] = Field(default={})
    """Points regained, by pool."""
    delay_foe: FormulaText | None = None
    """Segments by which the foe's next action is put back."""
    extra_attack: Annotated[AttackEntry, short_for("on")] | None = None


class Checked(Deeds):
    check: Annotated[CheckEntry, short_for("skill")] | None = None
    """Forces a check, on which if_passed and if_failed depend."""
    if_passed: Deeds | None = None
    if_failed: Deeds | None = None


class AroundEntry(Checked):
    range: FormulaText
    """In feet. A wall between them keeps it out."""
    when: FormulaText | None = None
    """It is done only to those of whom this holds."""


class SegmentPart(Checked, Part):
    each_foe: AroundEntry | None = None
    """Deeds for every foe within a range."""
    each_ally: AroundEntry | None = None
    """The same for allies, to whom its deeds for oneself are done."""


class RuleEntry(SegmentPart, Described):
    also: Annotated[tuple[SegmentPart, ...], Field(max_length=MAX_PARTS), ONE_OR_MORE] = ()
    """Further parts, each with its own moment, formula and deeds."""


class HouseFeat(RuleEntry):
    everyone: bool = False
    """It is a rule for all, which nobody has to learn."""
    ranks: Score = 1
    """The most that a character can have."""
    needs: Names = ()
    """Feats that must be known first."""
    requires: FormulaText | None = None
    """What must hold on a character's sheet."""
    learned_with: FormulaText | None = None
    """It is learned for one weapon, of which this must hold."""
    range: Amount | None = None
    """How many feet away the foe of an action can be. By default, in the weapon's reach."""
    price: Amount = 0
    """Points for each rank."""


class HouseCondition(RuleEntry):
    segments: Positive | None = None
    """How long it lasts if its cause does not say."""
    bars: Annotated[tuple[Annotated[str, one_of("bar", BARS)], ...], ONE_OR_MORE] = ()
    includes: Names = ()
    """Conditions that come with it."""


class Row(Schema):
    like: Name | None = None
    """The row to start from. By default, the one that has this name, if any."""


class WeaponRow(WeaponTraits, Row):
    type: Name | None = None
    """Its family, such as "axe"."""
    damage: Damage | None = None
    """Its dice, to which Strength is added."""
    damage_class: Positive | None = None
    damage_offset: Number | None = None


class ArmorRow(Row):
    type: Name | None = None
    """A row of armor_move."""
    absorption: Amount | None = None
    dexterity: Annotated[Number, Field(ge=-100, le=100)] | None = None
    weight: Amount | None = None


class ShieldRow(Row):
    armor_class: Number | None = None
    weight: Amount | None = None


class SegmentHouseRules(WithPools, HouseRulesFile):
    replaces: Annotated[tuple[Annotated[str, one_of("table", TABLES)], ...], ONE_OR_MORE] = ()
    """Tables to start afresh. Other tables keep the rows that this file does not give."""
    weapons: dict[Name, WeaponRow] = Field(default={})
    armor: dict[Name, ArmorRow] = Field(default={})
    shields: dict[Name, ShieldRow] = Field(default={})
    armor_move: dict[Name, Number] = Field(default={})
    """What each type of armor adds to Move."""
    ability_modifiers: dict[int, Number] = Field(default={})
    """The modifier from each score up, in place of half the distance from 10."""
    skills: dict[Name, Annotated[str, one_of("ability", [*ABILITIES, "none"])]] = Field(default={})
    """The ability that adds to each skill's checks. A new name adds a skill."""
    tags: Names = ()
    """Kinds of creature, such as "undead", which formulas ask about as foe.is_undead."""
    feats: dict[Name, HouseFeat] = Field(default={})
    conditions: dict[Name, HouseCondition] = Field(default={})
