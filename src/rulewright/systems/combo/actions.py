"""The actions with weapons and posture that any tactic needs."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.hexes import distance
from rulewright.engine.rounds.orders import Order
from rulewright.errors import IllegalAction
from rulewright.systems.combo.attack import HAS_AIMED, RANGE
from rulewright.systems.combo.book import BOOK
from rulewright.systems.combo.conditions import CROUCHING, PRONE
from rulewright.systems.combo.fighter import (
    DROPPED,
    DROPPED_AT,
    GONE,
    HANDS,
    UNLOADED,
    Fighter,
    own,
)
from rulewright.systems.combo.sheet import Weapon
from rulewright.systems.combo.turn import Timed

DRAWING: Final = BOOK.rule("core.draw", "Drawing, sheathing or picking up a weapon takes a second.")
DELAYING: Final = BOOK.rule("core.delay", "A skipped turn can be taken between any two actions.")


def why_not_draw(who: Fighter, weapon: Weapon) -> str:
    if who.wields(weapon):
        return f"the {weapon.name} is in hand"
    if who[GONE] & weapon.bit:
        return f"{who.name} no longer has the {weapon.name}"
    if who[DROPPED] & weapon.bit and distance(who.hex, who[DROPPED_AT]) > who.character.size:
        return f"the {weapon.name} lies out of reach"
    if not weapon.can_be_wielded:
        return f"the {weapon.name} is too heavy for {who.name}"
    before = who.in_hand
    who.in_hand |= weapon.bit
    fits, who.in_hand = who.has_hands_for_it_all(), before
    return "" if fits else f"{who.name} has no hand for the {weapon.name}"


@final
class _Handle(Timed):
    """Draws a weapon, or else sheathes it."""

    def details(self, who: Combatant) -> list[str]:
        return [each.name for each in own(who).character.items]

    def seconds(self, order: Order) -> i64:
        return own(order.who).character.draw_seconds

    def objection(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        if not who.character.items:
            return self.refuse(f"{who.name} carries no weapon")
        weapon = who.character.items[order.detail]
        if self is SHEATHE:
            return None if who.wields(weapon) else self.refuse(f"the {weapon.name} is not in hand")
        lack = why_not_draw(who, weapon)
        return IllegalAction(HANDS.id, lack) if lack else None

    def do(self, order: Order) -> None:
        who = own(order.who)
        if who.character.items:
            weapon = who.character.items[order.detail]
            deed = "picks up" if who[DROPPED] & weapon.bit else f"{self.name}s"
            who.in_hand = who.in_hand & ~weapon.bit if self is SHEATHE else who.in_hand | weapon.bit
            who[DROPPED] &= ~weapon.bit
            who[GONE] &= ~weapon.bit
            if who.fight.listening:
                who.report(self.rule, f"{deed} the {weapon.name}")


@final
class _Load(Timed):
    def objection(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        is_needed = who[UNLOADED] & who.in_hand
        return None if is_needed else self.refuse(f"{who.name} holds nothing that needs loading")

    def do(self, order: Order) -> None:
        who = own(order.who)
        who[UNLOADED] &= ~who.in_hand
        who.tell(self.rule, "reloads")


@final
class _Aim(Timed):
    def objection(self, order: Order) -> IllegalAction | None:
        return self.refuse(f"{order.who.name} has aimed") if order.who[HAS_AIMED] else None

    def do(self, order: Order) -> None:
        order.who[HAS_AIMED] = 1
        order.who.tell(self.rule, "takes aim")


@final
class _Stand(Timed):
    def seconds(self, order: Order) -> i64:
        return 1 + i64(order.who.has(PRONE))

    def objection(self, order: Order) -> IllegalAction | None:
        is_low = order.who.has(PRONE) or order.who.has(CROUCHING)
        return None if is_low else self.refuse(f"{order.who.name} is standing")

    def do(self, order: Order) -> None:
        order.who.shed(PRONE)
        order.who.shed(CROUCHING)


@final
class _Delay(Timed):
    def lack_of_time(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        is_fresh = who.seconds == 6 and not who.is_delaying
        return None if is_fresh else self.refuse("only a whole turn can be delayed")

    def cost(self, order: Order) -> str:
        return "nothing yet"

    def do(self, order: Order) -> None:
        who = own(order.who)
        who.is_delaying = who.is_in_its_turn
        who.tell(self.rule, "delays")


DRAW: Final[Timed] = _Handle("draw", DRAWING, 1)
SHEATHE: Final[Timed] = _Handle("sheathe", DRAWING, 1)
LOAD: Final[Timed] = _Load("load", RANGE, 4)
AIM: Final[Timed] = _Aim("aim", RANGE, 2)
STAND: Final[Timed] = _Stand("stand", PRONE, 2)
DELAY: Final[Timed] = _Delay("delay", DELAYING, 0)
