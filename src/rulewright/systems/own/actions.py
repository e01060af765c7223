"""What a turn can hold: attacks, feats that are actions, and moves."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.book import FEET_PER_SQUARE, MOVEMENT
from rulewright.engine.rounds.movement import Move
from rulewright.engine.rounds.orders import A_FOE, A_FRIEND, Action, Order
from rulewright.engine.written.limits import Limit, all_allow
from rulewright.errors import IllegalAction
from rulewright.systems.own import book
from rulewright.systems.own.attack import Attack
from rulewright.systems.own.fighter import Fighter, own
from rulewright.systems.own.rolls import Throw
from rulewright.systems.own.sheet import Power, Strike


def spend_an_action(who: Fighter, ticks: Throw | None) -> None:
    who.actions_taken += 1
    if ticks is not None:
        _wait(who, ticks.rolled_by(who, book.TICKS_ROLL, who))


def _wait(who: Fighter, ticks: i64) -> None:
    who.next_turn = who.fight.now + max(ticks, i64(1))


def _lack_of_an_action(order: Order) -> IllegalAction | None:
    if own(order.who).has_an_action:
        return None
    return IllegalAction(book.TURN.id, f"{order.who.name} has no action left")


def _cost(who: Fighter, ticks: Throw | None) -> str:
    if ticks is None:
        return "an action"
    bonus = ticks.bonus.fixed.copy()
    bonus.value = ticks.bonus.value(who)
    return f"{bonus.with_dice(ticks.dice(who))} ticks"


def _pay(limits: vec[Limit], order: Order) -> None:
    for limit in limits:
        limit.charge(order.who, order.target)


@final
class _Striking(Action):
    def details(self, who: Combatant) -> list[str]:
        return [each.name for each in own(who).character.strikes]

    def reach(self, order: Order) -> i64:
        return _strike(order).reach

    def objection(self, order: Order) -> IllegalAction | None:
        if all_allow(_strike(order).limits, order.who, order.target):
            return None
        return self.refuse(f"{order.who.name} has too little left to use {_strike(order).name}")

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return _lack_of_an_action(order)

    def cost(self, order: Order) -> str:
        return _cost(own(order.who), _strike(order).ticks)

    def is_advisable(self, order: Order) -> bool:
        use_when = _strike(order).use_when
        return use_when is None or use_when.holds(order.who)

    def take_time(self, order: Order) -> None:
        spend_an_action(own(order.who), _strike(order).ticks)

    def do(self, order: Order) -> None:
        strike = _strike(order)
        _pay(strike.limits, order)
        Attack(own(order.who), own(order.target), strike).make()


@final
class _Using(Action):
    def details(self, who: Combatant) -> list[str]:
        return [each.rule.name for each in own(who).character.powers]

    def has_a_usual_detail(self) -> bool:
        return False

    def aim(self, order: Order) -> i64:
        return _power(order).aim

    def reach(self, order: Order) -> i64:
        return max(_power(order).reach.amount(order.who) // FEET_PER_SQUARE, i64(1))

    def objection(self, order: Order) -> IllegalAction | None:
        who, power = order.who, _power(order)
        if power.aim == A_FRIEND and order.target.side != who.side:
            cause = "is only for a friend"
        elif not all_allow(power.limits, who, order.target):
            cause = f"is more than {who.name} has left"
        elif power.when is not None and not power.when.holds(order):
            cause = "does not apply now"
        elif not power.act.is_possible(order):
            cause = "would do nothing"
        else:
            return None
        return IllegalAction(power.rule.id, f"{power.rule.name} {cause}")

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return _lack_of_an_action(order)

    def cost(self, order: Order) -> str:
        who, ticks = own(order.who), _power(order).ticks
        usual = _cost(who, who.character.pace.other_ticks)
        return usual if ticks is None else f"{ticks.amount(who)} ticks"

    def is_advisable(self, order: Order) -> bool:
        use_when = _power(order).use_when
        return use_when is None or use_when.holds(order)

    def take_time(self, order: Order) -> None:
        who, ticks = own(order.who), _power(order).ticks
        spend_an_action(who, who.character.pace.other_ticks if ticks is None else None)
        if ticks is not None:
            _wait(who, ticks.amount(who))

    def do(self, order: Order) -> None:
        who, power = order.who, _power(order)
        _pay(power.limits, order)
        if who.fight.listening:
            whom = "" if order.target is who else f" on {order.target.name}"
            who.report(power.rule, f"uses {power.rule.name}{whom}")
        power.act.do(order, 0.0)
        order.target.settle()
        who.settle()


@final
class _Moving(Move):
    """In a game of rounds, the first of a turn is free."""

    def squares(self, order: Order) -> i64:
        return max(own(order.who).character.pace.move.value(order.who) // FEET_PER_SQUARE, i64(0))

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        return None if own(order.who).has_a_free_move else _lack_of_an_action(order)

    def cost(self, order: Order) -> str:
        who = own(order.who)
        return "the move" if who.has_a_free_move else _cost(who, who.character.pace.ticks_to_move)

    def take_time(self, order: Order) -> None:
        who = own(order.who)
        if not who.has_a_free_move:
            spend_an_action(who, who.character.pace.ticks_to_move)
        who.has_moved = True


def _strike(order: Order) -> Strike:
    return own(order.who).character.strikes[order.detail]


def _power(order: Order) -> Power:
    return own(order.who).character.powers[order.detail]


ATTACK: Final = _Striking("attack", book.ATTACK, A_FOE)
USE: Final = _Using("use", book.TURN)
MOVE: Final = _Moving("move", MOVEMENT)
