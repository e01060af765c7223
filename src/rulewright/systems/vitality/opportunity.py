"""Attacks of opportunity, which the game has only under the ruling `free-actions`."""

from typing import Final

from rulewright.engine.requests import Question, yes_or_no
from rulewright.systems.vitality.attack import Attack, make
from rulewright.systems.vitality.book import BOOK
from rulewright.systems.vitality.fighter import Fighter

OPPORTUNITY: Final = BOOK.rule(
    "action.opportunity",
    "By a ruling, moving off, shooting or casting in a foe's reach gives it a free attack a round.",
)
HAS_OPPORTUNITIES: Final = BOOK.choice("free-actions", "opportunity")

SEIZE: Final[Question[Attack, bool]] = Question(
    "opportunity", "Make an attack of opportunity?", bool, yes_or_no
)


def survives_opportunities(who: Fighter) -> bool:
    """Whether it can still do what gave them."""
    if HAS_OPPORTUNITIES in who.fight.rulings:
        for foe in who.fight.combatants:
            if foe.side != who.side and foe.can_act and who.is_standing:
                _offer(foe, who)
    return who.is_standing


def _offer(foe: Fighter, victim: Fighter) -> None:
    strike, is_ready = foe.usual_strike(), foe.next_opportunity <= foe.fight.now
    if is_ready and not strike.is_ranged and foe.reaches(victim, strike.reach):
        attack = Attack(foe, victim, strike)
        if foe.decide(SEIZE, attack):
            foe.next_opportunity = foe.fight.now + 1
            foe.tell(OPPORTUNITY, "seizes an opportunity against {other}", victim)
            make(attack)
