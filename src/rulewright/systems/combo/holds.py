"""Holding someone, for how long, and getting free."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.rounds.orders import A_FOE, Order
from rulewright.engine.state import NEVER
from rulewright.errors import IllegalAction
from rulewright.systems.combo.book import BOOK, HOLDING
from rulewright.systems.combo.checks import outwrestles
from rulewright.systems.combo.conditions import HELD, PRONE
from rulewright.systems.combo.fighter import HELD_BY_FOOT, Fighter, own
from rulewright.systems.combo.flurry import HELD_ACTIONS
from rulewright.systems.combo.striking import second_attack
from rulewright.systems.combo.turn import Timed

HOLDING_SOMEONE: Final = BOOK.rule(
    "skill.hold", "A free hand and a won Wrestle check hold a foe until one's next turn."
)
FORCE_FEEDING: Final = BOOK.rule(
    "skill.force-feed", "In 2 seconds, a won Wrestle check makes a held foe swallow something."
)
HOLDS_LAST_THE_TURN: Final = BOOK.choice("hold-duration", "whole-turn")

HOLD_IS_OLD: Final = BOOK.state.value("hold is from an earlier turn")


@final
class Grip:
    def __init__(self, holder: Fighter, victim: Fighter) -> None:
        self.holder: Final = holder
        self.victim: Final = victim


def _uses_a_foot(who: Fighter, victim: Fighter) -> bool:
    return who.character.holds_with_its_feet and victim.has(PRONE) and not who.has(PRONE)


def lack_of_a_grip(who: Fighter, victim: Fighter) -> str:
    if who.has(HELD):
        return f"{who.name} is held"
    is_renewed = victim.holder is who and not victim[HELD_BY_FOOT]
    if is_renewed or who.free_hands() > 0 or _uses_a_foot(who, victim):
        return ""
    return f"{who.name} has no hand free"


def try_to_hold(who: Fighter, victim: Fighter) -> None:
    if outwrestles(who, victim, HOLDING_SOMEONE):
        if victim.holder is not who:
            victim.go_free()
        victim.gain(HELD, 0, NEVER, who.id)
        if victim.has(HELD):
            victim[HELD_BY_FOOT], victim[HOLD_IS_OLD] = i64(_uses_a_foot(who, victim)), 0
            who.may_be_holding = True
            deed = "holds {other} underfoot" if victim[HELD_BY_FOOT] else "holds {other}"
            who.tell(HOLDING_SOMEONE, deed, victim)
            who.hooks.run(HOLDING, Grip(who, victim))


def age_holds(who: Fighter) -> None:
    for captive in who.captives():
        captive[HOLD_IS_OLD] = 1


def release_old_holds(who: Fighter) -> None:
    for captive in who.captives():
        if captive[HOLD_IS_OLD]:
            captive[HOLD_IS_OLD] = 0
            captive.go_free()
    who.may_be_holding = len(who.captives()) > 0


def natural_reach(who: Fighter) -> i64:
    return (who.character.naturals[-1].farthest + 1) * who.character.size - 1


@final
class _Hold(Timed):
    def reach(self, order: Order) -> i64:
        return natural_reach(own(order.who))

    def keeps_holds(self, order: Order) -> bool:
        return True

    def objection(self, order: Order) -> IllegalAction | None:
        lack = lack_of_a_grip(own(order.who), own(order.target))
        return self.refuse(lack) if lack else None

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return second_attack(own(order.who), False) or super().lack_of_time(order)

    def do(self, order: Order) -> None:
        own(order.who).has_attacked = True
        try_to_hold(own(order.who), own(order.target))


@final
class _Escape(Timed):
    def objection(self, order: Order) -> IllegalAction | None:
        return None if order.who.has(HELD) else self.refuse(f"{order.who.name} is not held")

    def do(self, order: Order) -> None:
        who = own(order.who)
        if who.holder is None or outwrestles(who, who.holder, self.rule):
            who.go_free()


@final
class _ForceFeed(Timed):
    def reach(self, order: Order) -> i64:
        return order.who.distance_to(order.target)

    def keeps_holds(self, order: Order) -> bool:
        return True

    def objection(self, order: Order) -> IllegalAction | None:
        is_held = own(order.target).holder is order.who
        return None if is_held else self.refuse(f"{order.who.name} is not holding them")

    def do(self, order: Order) -> None:
        if outwrestles(own(order.who), own(order.target), self.rule):
            order.who.tell(self.rule, "makes {other} swallow what is in its hand", order.target)


HOLD: Final[Timed] = _Hold("hold", HOLDING_SOMEONE, 4, A_FOE)
ESCAPE: Final[Timed] = _Escape("escape", HELD_ACTIONS, 4)
FORCE_FEED: Final[Timed] = _ForceFeed("feed", FORCE_FEEDING, 2, A_FOE)
