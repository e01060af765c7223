"""The system's rulebook, its units, and the rules that every other module leans on."""

from typing import Final

from rulewright.engine.rulebook import Rulebook

BOOK: Final = Rulebook("rulewright.systems.segment")

BOOK.rule("core.time-units", "A round is 10 segments and a turn is 100.")
ROUND: Final = 10
TURN: Final = 100

FEET_PER_HEX: Final = 5
SIZES: Final = ("tiny", "small", "medium", "large", "huge")
ABILITIES: Final = ("constitution", "dexterity", "strength", "talent", "virtue")
HUMANOID: Final = "humanoid"
FEATURES: Final = ("flying", "helmet", "no neck", "painless", "water-breathing")

BOOK.rule("core.damage-types", "Damage is of one of ten types; exhaustion drains only Dodge.")
PHYSICAL: Final = "physical"
POISON: Final = "poison"
EXHAUSTION: Final = "exhaustion"
DAMAGE_TYPES: Final = (
    *("acid", "cold", "death", "fire", "holy", "lightning", "magic", "unholy"),
    *(PHYSICAL, POISON, EXHAUSTION),
)

BOOK.rule("core.default-rank", "Whatever states no rank has rank 1.")
DEFAULT_RANK: Final = 1
