"""The base of this game's actions, and those that are neither attacks, moves nor spells."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.checks import passes
from rulewright.engine.rounds.orders import A_FRIEND, Action, Order
from rulewright.errors import IllegalAction
from rulewright.systems.vitality import turn
from rulewright.systems.vitality.attack import PRONE
from rulewright.systems.vitality.book import BOOK
from rulewright.systems.vitality.d20 import check_of
from rulewright.systems.vitality.fighter import STABLE, Fighter, own
from rulewright.systems.vitality.sheet import NO_ITEM

SWIFT_OPTIONS: Final = BOOK.rule(
    "action.swift-options", "Drawing a weapon, a door, and a swift power take a swift action."
)
STANDARD_OPTIONS: Final = BOOK.rule(
    "action.standard-options", "Switching weapons, and most spells, take a standard action."
)
FULL_ROUND_OPTIONS: Final = BOOK.rule(
    "action.full-round-options", "A full attack, a full move and some spells take the full round."
)
STABILIZING: Final = BOOK.rule(
    "action.stabilize", "A Healing check, as a standard action, stops someone from dying."
)

ONLY_HEALING_STABILIZES: Final = BOOK.choice("stabilising", "healing-only")
STABILIZING_DC: Final = BOOK.number("stabilising-dc")
HEALING_ROLL: Final = BOOK.purpose("Healing")


class Timed(Action):
    """It takes a swift, a standard or a full-round action."""

    def time(self, order: Order) -> i64:
        return turn.STANDARD

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return turn.lack_of(own(order.who), self.time(order))

    def take_time(self, order: Order) -> None:
        turn.spend(own(order.who), self.time(order))

    def cost(self, order: Order) -> str:
        return turn.in_words(self.time(order))


@final
class _Draw(Timed):
    def details(self, who: Combatant) -> list[str]:
        return [each.name for each in own(who).character.weapons]

    def time(self, order: Order) -> i64:
        return turn.SWIFT if own(order.who).in_hand == NO_ITEM else turn.STANDARD

    def objection(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        if not who.character.weapons:
            return self.refuse(f"{who.name} carries no weapon")
        weapon = who.character.weapons[order.detail]
        if not who.still_has(weapon):
            return self.refuse(f"{who.name} has thrown the {weapon.name}")
        return self.refuse(f"the {weapon.name} is in hand") if who.has_in_hand(weapon) else None

    def do(self, order: Order) -> None:
        who = own(order.who)
        if who.character.weapons:
            rule = SWIFT_OPTIONS if who.in_hand == NO_ITEM else STANDARD_OPTIONS
            who.in_hand = order.detail
            who.thrown_away &= ~(1 << order.detail)
            if who.fight.listening:
                who.report(rule, f"draws the {who.usual_strike().name}")


@final
class _Reload(Timed):
    def objection(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        is_needed = who.must_load(who.usual_strike())
        return None if is_needed else self.refuse(f"{who.name} holds nothing that needs loading")

    def do(self, order: Order) -> None:
        who = own(order.who)
        if who.in_hand != NO_ITEM:
            who.unloaded &= ~(1 << who.in_hand)
            who.tell(self.rule, "reloads")


@final
class _Stand(Timed):
    def objection(self, order: Order) -> IllegalAction | None:
        return None if order.who.has(PRONE) else self.refuse(f"{order.who.name} is not prone")

    def do(self, order: Order) -> None:
        order.who.shed(PRONE)


@final
class _Stabilize(Timed):
    def objection(self, order: Order) -> IllegalAction | None:
        if ONLY_HEALING_STABILIZES in order.who.fight.rulings:
            return self.refuse("by the ruling stabilising, only healing stops the dying")
        is_dying = own(order.target).is_dying
        return None if is_dying else self.refuse(f"{order.target.name} is not dying")

    def do(self, order: Order) -> None:
        who = own(order.who)
        die, bonus = check_of(who, "Healing")
        who.tell(self.rule, "tends {other}", order.target)
        if passes(who, self.rule, HEALING_ROLL, die, bonus, who.fight.rulings[STABILIZING_DC]):
            stabilize(own(order.target))


def stabilize(who: Fighter) -> None:
    if who.is_dying and ONLY_HEALING_STABILIZES not in who.fight.rulings:
        who.gain(STABLE)
        if who.has(STABLE):
            who.tell(STABILIZING, "is stable")


@final
class _Door(Timed):
    def time(self, order: Order) -> i64:
        return turn.SWIFT

    def do(self, order: Order) -> None:
        order.who.tell(self.rule, "opens or closes a door")


@final
class _SomethingElse(Timed):
    def details(self, who: Combatant) -> list[str]:
        return list(turn.TIMES)

    def time(self, order: Order) -> i64:
        return order.detail

    def do(self, order: Order) -> None:
        if order.who.fight.listening:
            rule = [SWIFT_OPTIONS, STANDARD_OPTIONS, FULL_ROUND_OPTIONS][order.detail]
            order.who.report(rule, f"spends {self.cost(order)} on something else")


DRAW: Final = _Draw("draw", SWIFT_OPTIONS)
RELOAD: Final = _Reload("load", STANDARD_OPTIONS)
STAND: Final = _Stand("stand", PRONE)
STABILIZE: Final = _Stabilize("stabilize", STABILIZING, A_FRIEND)
DOOR: Final = _Door("door", SWIFT_OPTIONS)
SOMETHING_ELSE: Final = _SomethingElse("something else", STANDARD_OPTIONS)
