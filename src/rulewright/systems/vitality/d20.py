"""What conditions do to any roll of a d20."""

from typing import Final

from mypy_extensions import i64

from rulewright.dice.expression import Expression
from rulewright.dice.pairs import Pair
from rulewright.dice.pool import D20
from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.condition import Condition
from rulewright.systems.vitality.book import BOOK
from rulewright.systems.vitality.fighter import TRACK, Fighter

ADVANTAGE: Final = BOOK.add(
    Condition(
        "condition.advantage",
        "When the game master grants it, the higher of two d20s counts. It does not stack.",
        asked=True,
        state="at an advantage",
    )
)
DISADVANTAGE: Final = BOOK.add(
    Condition(
        "condition.disadvantage",
        "The lower of two d20s counts. Advantage cancels it.",
        state="at a disadvantage",
    )
)

ADVANTAGE_IS_A_BONUS: Final = BOOK.choice("advantage", "bonus")
_BONUS: Final[i64] = 2

_HIGHER: Final = Pair(20, keeps_higher=True)
_LOWER: Final = Pair(20, keeps_higher=False)


def die_for(who: Fighter, bonus: Total, advantages: i64 = 0, disadvantages: i64 = 0) -> Expression:
    """It adds to `bonus` whatever conditions do that the dice do not show."""
    if len(who.effects):
        advantages += i64(who.has(ADVANTAGE))
        disadvantages += i64(who.has(DISADVANTAGE))
        bonus.add(-who.step_on_the_track, TRACK, "condition track")
    if ADVANTAGE_IS_A_BONUS in who.fight.rulings:
        net = advantages - disadvantages
        bonus.add(_BONUS * net, ADVANTAGE if net > 0 else DISADVANTAGE)
        return D20
    if (advantages > 0) == (disadvantages > 0):
        return D20
    return _HIGHER if advantages else _LOWER


def check_of(who: Fighter, skill: str) -> tuple[Expression, Total]:
    bonus = who.character.skills[skill].copy(who.fight.listening)
    return die_for(who, bonus), bonus
