"""The system's rulebook, its pools, and the names that every other module leans on."""

from typing import Final

from rulewright.engine.rounds.book import BASE
from rulewright.engine.rounds.gauge import Gauge
from rulewright.engine.rulebook import Rulebook

BOOK: Final = Rulebook("rulewright.systems.vitality", BASE)

TWO_POOLS: Final = BOOK.rule("resource.two-pools", "Hit points are two pools: Vitality and Wounds.")
VITALITY: Final = Gauge(BOOK, "Vitality")
WOUNDS: Final = Gauge(BOOK, "Wounds")
MANA: Final = Gauge(BOOK, "mana", is_health=False)
GAUGES: Final = (VITALITY, WOUNDS, MANA)

ABILITIES: Final = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
