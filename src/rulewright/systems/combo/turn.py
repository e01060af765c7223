"""A turn's budget of seconds, and the base of the actions that spend it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.hexes import NOWHERE
from rulewright.engine.rounds.orders import ONESELF, Action, Order
from rulewright.engine.rule import Rule
from rulewright.errors import IllegalAction
from rulewright.systems.combo.book import BOOK
from rulewright.systems.combo.conditions import STAGGERED, STUNNED, WINDED
from rulewright.systems.combo.fighter import TURN_SECONDS, Fighter, own

SECONDS: Final = BOOK.rule("core.action-seconds", "A turn has 6 seconds, and each action its cost.")
IMMEDIATE: Final = BOOK.rule(
    "core.immediate-action", "One taken out of turn is paid for from the next turn."
)

STAGGERED_SECONDS: Final = BOOK.number("staggered")
ACTIONS_RUN_OVER: Final = BOOK.choice("combos-per-turn", "run-over")
PAID_FROM_SAVINGS: Final = BOOK.choice("immediate-cost", "saved")

OWED: Final = BOOK.state.value("seconds owed")
SAVED: Final = BOOK.state.value("seconds saved")


def open_turn(who: Fighter) -> None:
    """Takes from a whole turn what it owes, and what its conditions cost it."""
    who[SAVED] = 0
    if not len(who.effects) and not who[OWED]:
        return
    who.is_slowed = who.has(STAGGERED)
    seconds = who.fight.rulings[STAGGERED_SECONDS] if who.is_slowed else TURN_SECONDS
    repaid, stun = min(who[OWED], seconds), who.degree(STUNNED)
    who[OWED] -= repaid
    lost = min(stun, seconds - repaid)
    who.seconds = seconds - repaid - lost
    if who.seconds < TURN_SECONDS and who.is_standing:
        who.tell(SECONDS, "has {amount} of its 6 seconds", amount=who.seconds)
    if stun > lost:
        who.gain(STUNNED, stun - lost)
    elif stun:
        who.shed(STUNNED)


def close_turn(who: Fighter) -> None:
    if PAID_FROM_SAVINGS in who.fight.rulings:
        who[SAVED] = who.seconds
    if who.is_slowed:
        who.shed(STAGGERED)
        who.shed(WINDED)
    who.renew_time()


def can_act_immediately(who: Fighter, seconds: i64) -> bool:
    if PAID_FROM_SAVINGS in who.fight.rulings:
        return who.can_act and who[SAVED] >= seconds
    return who.can_act and who[OWED] + seconds <= TURN_SECONDS


def pay_immediately(who: Fighter, seconds: i64) -> None:
    if PAID_FROM_SAVINGS in who.fight.rulings:
        who[SAVED] -= seconds
    else:
        who[OWED] += seconds
    who.tell(IMMEDIATE, "acts out of turn, for {amount} of its seconds", amount=seconds)


def has_time_for(who: Fighter, seconds: i64) -> bool:
    return who.seconds >= seconds or (who.seconds > 0 and ACTIONS_RUN_OVER in who.fight.rulings)


def in_words(seconds: i64) -> str:
    return "1 second" if seconds == 1 else f"{seconds} seconds"


@mypyc_attr(allow_interpreted_subclasses=True)
class Timed(Action):
    def __init__(self, name: str, rule: Rule, seconds: i64, aimed_at: i64 = ONESELF) -> None:
        super().__init__(name, rule, aimed_at)
        self.usual_seconds: Final = seconds
        self.is_movement = False

    def seconds(self, order: Order) -> i64:
        return self.usual_seconds

    def keeps_holds(self, order: Order) -> bool:
        """Whether the holds of the last turn last through it, if it is the first of this one."""
        return False

    def is_worthwhile(self, order: Order) -> bool:
        """For a tactic that has a second to spare."""
        return True

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        who, seconds = own(order.who), self.seconds(order)
        if has_time_for(who, seconds):
            return None
        left = in_words(who.seconds)
        return IllegalAction(SECONDS.id, f"that takes {in_words(seconds)}, and {left} are left")

    def take_time(self, order: Order) -> None:
        who, seconds = own(order.who), self.seconds(order)
        if seconds > who.seconds:
            who[OWED] += seconds - who.seconds
        who.seconds = max(who.seconds - seconds, i64(0))
        if seconds and not self.is_movement:
            who.run_from, who.leapt, who.stride = NOWHERE, 0, 0

    def cost(self, order: Order) -> str:
        return in_words(self.seconds(order))
