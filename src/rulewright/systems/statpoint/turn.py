"""What a turn holds: one action, and a move or a change of weapons, in either order."""

from typing import Final, final

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.book import MOVEMENT
from rulewright.engine.rounds.movement import Move
from rulewright.engine.rounds.orders import Action, Order
from rulewright.errors import IllegalAction
from rulewright.systems.statpoint.book import BOOK
from rulewright.systems.statpoint.fighter import own

TURN: Final = BOOK.rule("core.turn", "A turn has an action, and a move or a change of weapons.")


def _lack_of(order: Order, part: str, is_spent: bool) -> IllegalAction | None:
    """A fight can end in the middle of a turn, and after it there is time for anything."""
    if is_spent and not order.who.fight.is_over:
        return IllegalAction(TURN.id, f"{order.who.name} has had its {part}")
    return None


class MainAction(Action):
    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return _lack_of(order, "action", own(order.who).has_acted)

    def take_time(self, order: Order) -> None:
        own(order.who).has_acted = True

    def cost(self, order: Order) -> str:
        return "the action"


@final
class _Move(Move):
    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return _lack_of(order, "move", own(order.who).has_moved)

    def take_time(self, order: Order) -> None:
        own(order.who).has_moved = True

    def cost(self, order: Order) -> str:
        return f"the move, for {order.who.profile.speed} ft"


@final
class _Draw(Action):
    def details(self, who: Combatant) -> list[str]:
        return [each.name for each in own(who).character.strikes]

    def objection(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        is_held = order.detail == who.in_hand
        return self.refuse(f"{who.name} already uses {who.weapon.name}") if is_held else None

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return _lack_of(order, "move", own(order.who).has_moved)

    def take_time(self, order: Order) -> None:
        own(order.who).has_moved = True

    def cost(self, order: Order) -> str:
        return "the move"

    def do(self, order: Order) -> None:
        who = own(order.who)
        who.in_hand = order.detail
        if who.fight.listening:
            who.report(TURN, f"changes to {who.weapon.name}")


@final
class _SomethingElse(MainAction):
    def do(self, order: Order) -> None:
        order.who.tell(TURN, "spends its action on something else")


MOVE: Final = _Move("move", MOVEMENT)
DRAW: Final = _Draw("draw", TURN)
SOMETHING_ELSE: Final = _SomethingElse("something else", TURN)
