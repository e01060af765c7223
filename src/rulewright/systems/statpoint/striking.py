"""Attacking with a weapon."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.orders import A_FOE, Order
from rulewright.errors import IllegalAction
from rulewright.systems.statpoint.attack import ROLL, Attack, make
from rulewright.systems.statpoint.fighter import own
from rulewright.systems.statpoint.turn import MainAction
from rulewright.systems.statpoint.wooing import WOOING, spares


class Striking(MainAction):
    """With the weapon in hand, or with a natural one."""

    def details(self, who: Combatant) -> list[str]:
        return [each.name for each in own(who).character.strikes]

    def reach(self, order: Order) -> i64:
        return own(order.who).character.strikes[order.detail].reach

    def objection(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        strike = who.character.strikes[order.detail]
        if order.detail != who.in_hand and not strike.is_natural:
            return self.refuse(f"{who.name} does not have the {strike.name} in hand; `draw` it")
        return reluctance(order)

    def do(self, order: Order) -> None:
        make(self.attack_for(order))

    def attack_for(self, order: Order) -> Attack:
        who = own(order.who)
        return Attack(who, own(order.target), who.character.strikes[order.detail])


def reluctance(order: Order) -> IllegalAction | None:
    if spares(own(order.who), own(order.target)):
        return IllegalAction(WOOING.id, f"{order.who.name} has been wooed by {order.target.name}")
    return None


ATTACK: Final = Striking("attack", ROLL, A_FOE)
