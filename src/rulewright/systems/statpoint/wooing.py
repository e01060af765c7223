"""Charm against focus."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.effects import Effect
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Question, yes_or_no
from rulewright.engine.rounds.checks import total_of
from rulewright.engine.rounds.orders import A_FRIEND, Order
from rulewright.errors import IllegalAction
from rulewright.systems.statpoint.book import BOOK
from rulewright.systems.statpoint.fighter import Fighter, own
from rulewright.systems.statpoint.rolls import check_die
from rulewright.systems.statpoint.turn import MainAction

WOOING: Final = BOOK.rule("charm.woo", "To woo someone, Charm has to beat its focus.", "wooed")
WOOABLE: Final = BOOK.rule("charm.woo-target", "Only a thinking creature can be wooed.")
LANGUAGE: Final = BOOK.rule("charm.language", "With no language in common, half of Charm counts.")
VETO: Final = BOOK.rule(
    "charm.gm-veto", "The game master says who can be charmed, whatever else holds.", asked=True
)

THE_WOOED_SPARE: Final = BOOK.choice("charm-effect", "spares")

CHARM_ROLL: Final = BOOK.purpose("charm")
FOCUS_ROLL: Final = BOOK.purpose("focus")

_IN_SIGHT: Final[i64] = 1_000  # squares


def _is_intelligent(order: Order) -> bool:
    return own(order.target).character.is_intelligent


CAN_BE_CHARMED: Final[Question[Order, bool]] = Question(
    "can be charmed", "Can that one be charmed?", _is_intelligent, yes_or_no, True
)


@final
class _Woo(MainAction):
    """Friends and foes alike."""

    def reach(self, order: Order) -> i64:
        return _IN_SIGHT

    def objection(self, order: Order) -> IllegalAction | None:
        target = order.target
        if target is order.who:
            return self.refuse(f"name someone else for {order.who.name} to woo")
        if not _is_intelligent(order):
            return IllegalAction(WOOABLE.id, f"{target.name} is not intelligent")
        return self.refuse(f"{target.name} is unconscious") if target.has_dropped else None

    def do(self, order: Order) -> None:
        woo(order, 0, 0)


WOO: Final = _Woo("woo", WOOING, A_FRIEND)


def woo(order: Order, help: i64, hindrance: i64) -> None:
    """The game master may give `help` to the roll of Charm, and `hindrance` to that of focus."""
    who, target = own(order.who), own(order.target)
    if not who.decide(CAN_BE_CHARMED, order):
        who.tell(VETO, "cannot charm {other}", target)
        return
    mine, theirs, die = who.character, target.character, check_die(who.fight.rulings)
    charm = mine.charm if mine.languages & theirs.languages else mine.wordless_charm
    appeal = total_of(who, WOOING, CHARM_ROLL, die, _plus(charm, help))
    if appeal <= total_of(
        target, WOOING, FOCUS_ROLL, die, _plus(theirs.checks.get("focus", Total()), hindrance)
    ):
        who.tell(WOOING, "fails to woo {other}", target)
        return
    who.tell(WOOING, "woos {other}", target)
    if THE_WOOED_SPARE in who.fight.rulings and not spares(target, who):
        target.add_effect(Effect(WOOING, who.id))


def _plus(own: Total, given: i64) -> Total:
    bonus = own.copy()
    bonus.add(given, VETO, "given")
    return bonus


def spares(who: Fighter, other: Fighter) -> bool:
    return who.has(WOOING, other.id)


def break_the_spell(who: Fighter) -> None:
    while (effect := who.effect(WOOING)) is not None:
        who.remove_effect(effect)
        who.tell(WOOING, "no longer spares {other}", who.fight.combatants[effect.other])
