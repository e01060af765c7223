"""The system's rulebook, and the names that every other module leans on."""

from typing import Final

from rulewright.engine.rounds.book import BASE
from rulewright.engine.rulebook import Rulebook

BOOK: Final = Rulebook("rulewright.systems.evasion", BASE)

ATTRIBUTES: Final = ("strength", "dexterity", "health", "resistance")
MELEES_A_MINUTE: Final = BOOK.number("melees-a-minute")
