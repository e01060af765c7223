"""Weapons, armor and shields, from data/equipment.toml."""

from dataclasses import dataclass
from typing import Any

from rulewright.dice.expression import Dice, Expression
from rulewright.systems.segment.book import BOOK, PHYSICAL, SIZES
from rulewright.systems.segment.condition import Condition
from rulewright.systems.segment.skills import Skill

BOOK.rule("character.weapon-category", "A weapon is melee, missile or thrown, and has a type.")
ARMOR_TYPE = BOOK.rule("character.armor-type", "Armor is light, medium or heavy.")
WEAPON_SIZE = BOOK.rule(
    "character.weapon-size",
    "One hand wields a weapon up to its owner's size, and two hands one a size larger.",
)


@dataclass(frozen=True)
class Contact:
    """What a creature's attack passes on by touch."""

    condition: Condition | None
    value: int
    segments: int | None
    poison: tuple[Expression, int] | None
    needs_blood: bool
    check: Skill | None
    dc: int | None


@dataclass(frozen=True)
class Weapon:
    name: str
    type: str
    size: str
    initiative: int
    damage_class: int
    category: str = "melee"
    damage_offset: int = 0
    damage_type: str = PHYSICAL
    crit_range: int = 1
    crit_multiplier: int = 2
    armor_piercing: int = 0
    piercing: bool = False
    reach: int = 1
    range: int = 0
    weight: int = 0
    two_handed: bool = False
    on_hit: tuple[Contact, ...] = ()
    # Final numbers from a stat block, which ranks, scores, weight and hands are already in.
    final_accuracy: int | None = None
    final_damage: tuple[Expression, int] | None = None
    final_initiative: bool = False
    final_reach: bool = False

    @property
    def is_melee(self) -> bool:
        return self.category == "melee"

    @property
    def dice(self) -> Expression:
        return self.final_damage[0] if self.final_damage else Dice(1, self.damage_class)

    def hands(self, wielder_size: int) -> int:
        """More than 2 means that it is too large to use."""
        return max(2 if self.two_handed else 1, 1 + SIZES.index(self.size) - wielder_size)


@dataclass(frozen=True)
class Armor:
    name: str
    type: str
    absorption: int
    dexterity: int
    weight: int

    @property
    def move(self) -> int:
        return int(_TABLES["armor_move"][self.type])


@dataclass(frozen=True)
class Shield:
    name: str
    armor_class: int
    weight: int


_TABLES: dict[str, Any] = BOOK.table("equipment")
WEAPONS = {name: Weapon(name, **row) for name, row in _TABLES["weapons"].items()}
ARMORS = {name: Armor(name, **row) for name, row in _TABLES["armor"].items()}
SHIELDS = {name: Shield(name, **row) for name, row in _TABLES["shields"].items()}
