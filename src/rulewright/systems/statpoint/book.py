"""The system's rulebook, its pools, and the names that every other module leans on."""

from typing import Final

from rulewright.engine.rounds.book import BASE
from rulewright.engine.rounds.gauge import Gauge
from rulewright.engine.rulebook import Rulebook

BOOK: Final = Rulebook("rulewright.systems.statpoint", BASE)

HP: Final = Gauge(BOOK, "hp", has_a_floor=False)
SPECIAL: Final = Gauge(BOOK, "special", is_health=False)
MAGIC: Final = Gauge(BOOK, "magic", is_health=False)
GAUGES: Final = (HP, SPECIAL, MAGIC)

ORDINARY_STATS: Final = (
    *("endurance", "strength", "skill", "intelligence"),
    *("wisdom", "agility", "dexterity"),
)
STATS: Final = (*ORDINARY_STATS, "luck", "charm")

BASE_VALUES: Final = BOOK.rule(
    "core.base-values", "Each chance starts from a base, unless a file gives its final number."
)
