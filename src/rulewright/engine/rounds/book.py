"""What every game of rounds has. A system's rulebook builds on this one, so it is all here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulewright.engine.rounds.condition import Condition
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.stages import Stage

if TYPE_CHECKING:
    from rulewright.engine.rounds.attack import Attack
    from rulewright.engine.rounds.fighter import Fighter

BASE: Final = Rulebook("rulewright.engine.rounds")

FEET_PER_SQUARE: Final = 5

TO_HIT_ROLL: Final = BASE.purpose("to hit")
DAMAGE_ROLL: Final = BASE.purpose("damage")
INITIATIVE_ROLL: Final = BASE.purpose("initiative")
CHECK_ROLL: Final = BASE.purpose("check")

TURN_BEGINS: Final[Stage[Fighter]] = BASE.stage("turn begins")
TO_HIT: Final[Stage[Attack]] = BASE.stage("to hit")
INCOMING: Final[Stage[Attack]] = BASE.stage("incoming")  # the victim's hooks
HIT: Final[Stage[Attack]] = BASE.stage("hit")
STRUCK: Final[Stage[Attack]] = BASE.stage("struck")  # the victim's hooks
LANDED: Final[Stage[Attack]] = BASE.stage("landed")

TURNS: Final = BASE.rule("field.turns", "Whoever can act does so on its turn, or waits.")
FALLING: Final = BASE.rule("field.falling", "Whoever is down takes no part, and blocks nobody.")
DURATIONS: Final = BASE.rule(
    "field.durations", "A condition with a duration ends as the turn that it names begins."
)
REACH: Final = BASE.rule("field.reach", "A diagonal step counts as one square.")
MOVEMENT: Final = BASE.rule(
    "field.movement", "A move ends on a free square. Foes bar the way only on a drawn map."
)
WALLS: Final = BASE.rule("field.walls", "Nobody moves, reaches or shoots through a wall.")
DIFFICULT_GROUND: Final = BASE.rule("field.difficult-ground", "Difficult ground slows a move.")
COVER: Final = BASE.rule("field.cover", "Someone in cover, or right behind it, is harder to hit.")
MORALE: Final = BASE.rule("field.morale", "A side that breaks flees or surrenders at once.")
REINFORCEMENTS: Final = BASE.rule("field.reinforcements", "Latecomers arrive as a round begins.")
VICTORY: Final = BASE.rule("field.victory", "A side may win by lasting, or by dropping named foes.")
OWN_NUMBERS: Final = BASE.rule("creation.own-numbers", "Only a monster is given final numbers.")
CHECKS: Final = BASE.rule(
    "field.check", "A check rolls up to a difficulty, or under a score, as its game has it."
)
CONTESTS: Final = BASE.rule("field.contest", "In an opposed check, the challenger loses a tie.")
SURPRISED: Final = BASE.add(
    Condition("field.surprise", "The surprised lose the first round.", "surprised", bars=["acting"])
)

COVER_PENALTY: Final = BASE.number("cover-penalty")
SLOWNESS: Final = BASE.number("difficult-ground")
