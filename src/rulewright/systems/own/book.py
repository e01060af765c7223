"""What all such games declare. Each has a rulebook of its own on top of this, for its pools."""

from typing import Final

from rulewright.engine.rounds.book import BASE
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook

BOOK: Final = Rulebook("rulewright.systems.own", BASE)

MOST_WEAPONS: Final = 8
WEAPON_USES: Final = [BOOK.state.value(f"weapon {place + 1} uses") for place in range(MOST_WEAPONS)]

DEFENSE_ROLL: Final = BOOK.purpose("defense")
OPPOSING_ROLL: Final = BOOK.purpose("opposition")
ARMOR_ROLL: Final = BOOK.purpose("armor")
TICKS_ROLL: Final = BOOK.purpose("ticks")

BOUNDS: Final = BOOK.rule("creation.bounds", "A stat lies between its `min` and its `max`.")
REQUIRES: Final = BOOK.rule("creation.requires", "A feat is taken only as often as it allows.")

# One for each section of the file. A game lists those that it has, in the file's own words.
STATS: Final = Rule("game.stats", "")
DERIVED: Final = Rule("game.derived", "")
HEALTH: Final = Rule("game.health", "")
BUDGETS: Final = Rule("game.budgets", "")
TURN: Final = Rule("game.turn", "")
TICKS: Final = Rule("game.ticks", "")
ATTACK: Final = Rule("game.attack", "")
DEFENSE: Final = Rule("game.defense", "")
DAMAGE: Final = Rule("game.damage", "")
CRITICAL: Final = Rule("game.critical", "")
FALLING: Final = Rule("game.falling", "")
CHECK: Final = Rule("game.check", "")

SECTIONS: Final = [
    *(STATS, DERIVED, HEALTH, BUDGETS, TURN, TICKS),
    *(ATTACK, DEFENSE, DAMAGE, CRITICAL, FALLING, CHECK),
]
