"""Attacking, moving and changing weapons."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.movement import Move
from rulewright.engine.rounds.orders import A_FOE, Action, Order
from rulewright.errors import IllegalAction
from rulewright.systems.evasion.attack import ROLL, strike
from rulewright.systems.evasion.book import BOOK
from rulewright.systems.evasion.fighter import LOADED, USELESS_ARM, own
from rulewright.systems.evasion.initiative import CROSSBOW_RATE
from rulewright.systems.evasion.sheet import CROSSBOW, ONE_A_MELEE, Grip

MOVING: Final = BOOK.rule("action.move", "On one's first count, a move can come before the attack.")
CHANGING: Final = BOOK.rule(
    "action.change-weapons",
    "Changing weapons takes an attack's place, and leaves at most one more.",
)


class _WithAGrip(Action):
    def details(self, who: Combatant) -> list[str]:
        return [each.name for each in own(who).character.grips]

    def cost(self, order: Order) -> str:
        return "this count"


@final
class _Attack(_WithAGrip):
    def reach(self, order: Order) -> i64:
        return _grip(order).reach

    def objection(self, order: Order) -> IllegalAction | None:
        who, grip = own(order.who), _grip(order)
        if grip is not who.grip:
            reason = f"{who.name} is fighting with {who.grip.name}; `draw` changes that"
            return IllegalAction(CHANGING.id, reason)
        return None

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        who, weapon = own(order.who), _grip(order).main
        if melees := who.melees_to_load(weapon):
            reason = f"the {weapon.name} is not loaded until melee {who.fight.now + melees}"
            return IllegalAction(CROSSBOW_RATE.id, reason)
        return None

    def take_time(self, order: Order) -> None:
        who, weapon = own(order.who), _grip(order).main
        who.has_attacked = True
        if weapon.timing == CROSSBOW:
            who[LOADED[weapon.place]] = who.fight.now + ONE_A_MELEE + 1 - weapon.rate.value

    def do(self, order: Order) -> None:
        strike(own(order.who), own(order.target), _grip(order))


@final
class _Draw(_WithAGrip):
    def objection(self, order: Order) -> IllegalAction | None:
        who, grip = own(order.who), _grip(order)
        if not who.can_use(grip):
            return IllegalAction(USELESS_ARM.id, f"{who.name} lacks the arm for {grip.name}")
        return self.refuse(f"{who.name} is fighting with {grip.name}") if grip is who.grip else None

    def do(self, order: Order) -> None:
        who = own(order.who)
        who.take_up(_grip(order))
        if who.fight.listening:
            deed = f"changes to {who.grip.name}{who.on_its_count()}"
            who.report(self.rule, deed, deed)


@final
class _Move(Move):
    def lack_of_time(self, order: Order) -> IllegalAction | None:
        if own(order.who).may_move or order.who.fight.is_over:
            return None
        return self.refuse(f"{order.who.name} can move only once, on its first count")

    def take_time(self, order: Order) -> None:
        own(order.who).may_move = False

    def cost(self, order: Order) -> str:
        return "the melee's move"


def _grip(order: Order) -> Grip:
    return own(order.who).character.grips[order.detail]


ATTACK: Final = _Attack("attack", ROLL, A_FOE)
DRAW: Final = _Draw("draw", CHANGING)
MOVE: Final = _Move("move", MOVING)
