"""What a turn brings to one who is dying, or has no air."""

from typing import Final

from rulewright.dice.pool import D6, D10
from rulewright.engine.rounds.checks import passes
from rulewright.systems.combo.book import BOOK, CONSCIOUSNESS
from rulewright.systems.combo.checks import FORTITUDE_ROLL, withstands
from rulewright.systems.combo.conditions import AIRLESS, STABLE, WINDED
from rulewright.systems.combo.fighter import DYING, DYING_DC, DYING_FAILURES, Fighter

BREATH_BY_ENDURANCE: Final = BOOK.number("suffocation")
STABILIZING_ROLL: Final = BOOK.purpose("stabilizing")
ROUNDS_WITHOUT_AIR: Final = BOOK.state.value("rounds without air")


def linger(who: Fighter) -> None:
    if who.roll(STABILIZING_ROLL, D10).at_least(10):
        who.suffer(STABLE)
    elif not passes(
        who, DYING, FORTITUDE_ROLL, D6, who.will_to_live(), DYING_DC + who[DYING_FAILURES]
    ):
        who[DYING_FAILURES] += 1
        who.settle()


def breath_of(who: Fighter) -> int:
    """For how many rounds it can do without air."""
    return who.fight.rulings[BREATH_BY_ENDURANCE] * who.character.abilities["endurance"]


def breathe(who: Fighter) -> None:
    if not who.has(AIRLESS):
        if not who.has(WINDED):
            who[ROUNDS_WITHOUT_AIR] = 0
    elif not who.is_standing:
        who.shed(STABLE)
        who.settle()
    else:
        who[ROUNDS_WITHOUT_AIR] += 1
        overdue = who[ROUNDS_WITHOUT_AIR] - breath_of(who)
        if overdue > 0 and not withstands(who, AIRLESS, 3 + overdue):
            CONSCIOUSNESS.drain(who, 1)
            who.gain(STABLE)
            who.settle()
