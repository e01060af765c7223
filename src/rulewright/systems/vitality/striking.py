"""Attacking with a weapon: once as a standard action, or several times in a full attack."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.orders import A_FOE, Order
from rulewright.errors import IllegalAction
from rulewright.systems.vitality import turn
from rulewright.systems.vitality.actions import Timed
from rulewright.systems.vitality.attack import Attack, make
from rulewright.systems.vitality.book import BOOK
from rulewright.systems.vitality.fighter import Fighter, own
from rulewright.systems.vitality.opportunity import survives_opportunities
from rulewright.systems.vitality.sheet import NO_ITEM, Strike

STANDARD_ATTACK: Final = BOOK.rule("attack.standard", "One attack takes a standard action.")
FULL: Final = BOOK.rule("attack.full", "A full attack takes the full round, for up to 4 attacks.")
WEAPON_LIMIT: Final = BOOK.rule(
    "attack.full-weapon-limit", "It needs a melee or natural weapon, or one that reloads freely."
)
PENALTY: Final = BOOK.rule("attack.full-penalty", "Each of its attacks is at 2 less than the last.")

PENALTY_COMES_LATE: Final = BOOK.choice("full-attack-penalty", "from-the-third")
SECOND_STANDARD_SUFFERS: Final = BOOK.choice("two-standard-attacks", "penalized")
TARGET_IS_FIXED: Final = BOOK.choice("full-attack-targets", "declared")


@final
class _Striking(Timed):
    """Within a full attack, either verb makes its next attack."""

    def details(self, who: Combatant) -> list[str]:
        return [each.name for each in own(who).character.strikes]

    def reach(self, order: Order) -> i64:
        return _strike(order).reach

    def time(self, order: Order) -> i64:
        return turn.FULL_ROUND if self is FULL_ATTACK else turn.STANDARD

    def continues(self, order: Order) -> bool:
        return own(order.who).full_attacks_left > 0

    def objection(self, order: Order) -> IllegalAction | None:
        who, strike = own(order.who), _strike(order)
        if not who.has_in_hand(strike):
            return self.refuse(f"{who.name} does not have the {strike.name} in hand")
        if (self is FULL_ATTACK or self.continues(order)) and not strike.suits_a_full_attack:
            return IllegalAction(WEAPON_LIMIT.id, f"the {strike.name} allows no full attack")
        if who.must_load(strike):
            return self.refuse(f"the {strike.name} is not loaded; `load` it")
        is_bound = self.continues(order) and TARGET_IS_FIXED in who.fight.rulings
        if is_bound and order.target.id != who.foe:
            return IllegalAction(FULL.id, f"{who.name} has declared the full attack on another")
        return None

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return None if self.continues(order) else super().lack_of_time(order)

    def cost(self, order: Order) -> str:
        return "part of the full attack" if self.continues(order) else super().cost(order)

    def take_time(self, order: Order) -> None:
        who = own(order.who)
        if not self.continues(order):
            turn.spend(who, self.time(order))
            who.full_attacks_left = who.character.full_attacks.value * i64(self is FULL_ATTACK)
        who.full_attacks_left = max(who.full_attacks_left - 1, i64(0))
        who.attacks_made += 1

    def do(self, order: Order) -> None:
        who, strike = own(order.who), _strike(order)
        if strike.is_ranged and not survives_opportunities(who):
            return
        attack = Attack(who, own(order.target), strike)
        attack.to_hit.add(penalty(who, who.attacks_made - 1), PENALTY, "later attack")
        if strike.is_slow_to_load:
            who.unloaded |= 1 << strike.item
        elif strike.is_thrown:
            who.thrown_away |= 1 << strike.item
            who.in_hand = NO_ITEM if who.in_hand == strike.item else who.in_hand
        make(attack)


def _strike(order: Order) -> Strike:
    return own(order.who).character.strikes[order.detail]


def penalty(who: Fighter, earlier: i64) -> i64:
    """For the attack that follows so many others in its turn."""
    if who.has_spent_full_round:
        return full_attack_penalty(who, earlier)
    return i64(-2) if earlier > 0 and SECOND_STANDARD_SUFFERS in who.fight.rulings else i64(0)


def full_attack_penalty(who: Fighter, earlier: i64) -> i64:
    steps = earlier - i64(PENALTY_COMES_LATE in who.fight.rulings)
    return max(steps, i64(0)) * who.character.full_attack_step.value


ATTACK: Final = _Striking("attack", STANDARD_ATTACK, A_FOE)
FULL_ATTACK: Final = _Striking("full attack", FULL, A_FOE)
