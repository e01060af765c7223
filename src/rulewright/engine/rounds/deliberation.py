"""Second thoughts about what a system has planned: a fighter's priorities, and looking ahead."""

from functools import partial
from typing import Any, Final

from rulewright.engine.foresight import Rehearsal, best_attack
from rulewright.engine.priorities import Priority, in_order_of_need
from rulewright.engine.rounds.fighter import Fighter
from rulewright.engine.rounds.orders import (
    A_FOE,
    A_FRIEND,
    A_PLACE,
    ONESELF,
    Action,
    Order,
    waiting,
)
from rulewright.engine.rounds.targets import choose_foe, open_to_attack
from rulewright.names import fold

DRAW: Final = "draw"  # the verb that takes a weapon in hand


def reconsider(planned: Order) -> Order:
    who = planned.who
    if who.priorities.use and (order := _preferred(planned)) is not None:
        return order
    return _foreseen(planned) if who.tactic.looks_ahead and _is_an_attack(planned) else planned


def _is_an_attack(order: Order) -> bool:
    return order.action.aim(order) == A_FOE


def _is_legal(order: Order) -> bool:
    return order.refusal() is None


# Priorities


def place_of(name: str, action: Action, who: Fighter) -> int:
    """Among the action's details, or -1."""
    details = [fold(each) for each in action.details(who)]
    return details.index(fold(name)) if fold(name) in details else -1


def _preferred(planned: Order) -> Order | None:
    """Only one weapon counts at a time, or it would change from one to another for ever."""
    who = planned.who
    foe = planned.target if planned.target.side != who.side else choose_foe(who, 1)
    if foe is None:
        return None
    actions, has_a_weapon = who.clock.preferable(who), False
    for priority in who.priorities.use:
        order = None
        if place_of(priority.name, actions[0], who) < 0:
            order = _by_name(priority, actions, planned, foe)
        elif not has_a_weapon and priority.applies(who, foe):
            order, has_a_weapon = _with_weapon(priority.name, actions[0], planned, foe), True
        if order is not None:
            return order
    return None


def _by_name(
    priority: Priority, actions: list[Action], planned: Order, foe: Fighter
) -> Order | None:
    """An action, or one of its details, such as a spell."""
    who = planned.who
    for action in actions:
        if fold(action.name) == fold(priority.name):
            details = list(range(max(len(action.details(who)), 1)))
            if action is planned.action:
                details.insert(0, planned.detail)
        else:
            place = place_of(priority.name, action, who)
            details = [place] if place >= 0 else []
        for detail in details:
            aim = action.aim(Order(who, action, who, detail))
            for other in _friends_of(who) if aim == A_FRIEND else [foe]:
                order = Order(who, action, who if aim == ONESELF else other, detail)
                if _is_legal(order) and priority.applies(who, other):
                    return order
    return None


def _friends_of(who: Fighter) -> list[Fighter]:
    return in_order_of_need([each for each in who.fight.combatants if each.side == who.side])


def _with_weapon(name: str, usual: Action, planned: Order, foe: Fighter) -> Order | None:
    """It is drawn, and then goes into whichever attack was planned, if that takes a weapon."""
    who = planned.who
    attack = Order(who, usual, foe, place_of(name, usual, who))
    if attack.objection() is not None:
        return who.clock.readying(who, name)
    if planned.action.name == DRAW:
        return attack if _is_legal(attack) else waiting(who)
    if planned.action.aim(planned) == A_PLACE and planned.target is foe and _is_legal(attack):
        return attack
    if not _is_an_attack(planned) or not planned.action.details(who):
        return None
    place = place_of(name, planned.action, who)
    orders = [Order(who, planned.action, foe, place), attack] if place >= 0 else [attack]
    legal = [each for each in orders if _is_legal(each)]
    if legal and who.tactic.looks_ahead:
        return _foreseen(legal[0], may_change_means=False)
    return legal[0] if legal else None


# Looking ahead


def _foreseen(planned: Order, may_change_means: bool = True) -> Order:
    """Its rivals are the attacks that can be made from here, and that take as long."""
    who, cost = planned.who, planned.action.cost(planned)
    means = [(planned.action, int(planned.detail))]
    for action in who.clock.rivals_to(planned) if may_change_means else []:
        details = range(max(len(action.details(who)), 1))
        means += [(action, detail) for detail in details if (action, detail) != means[0]]
    orders = [planned]
    for foe in _foes_to_weigh(planned):
        for action, detail in means[int(foe is planned.target) :]:
            order = Order(who, action, foe, detail)
            is_open = _is_an_attack(order) and _is_legal(order) and action.is_advisable(order)
            if is_open and action.cost(order) == cost:
                orders.append(order)
    return best_attack(who, orders, _rehearse)


def _foes_to_weigh(planned: Order) -> list[Fighter]:
    who = planned.who
    if who.priorities.go_for:
        return open_to_attack(who, planned.action.reach(planned))
    return [each for each in who.fight.combatants if each.side != who.side and each.is_standing]


def _rehearse(order: Order) -> Rehearsal:
    clock: Any = order.who.clock
    parts = order.action.parts(order) or [partial(clock.carry_out, order)]
    return Rehearsal(order.target, parts, is_plain=order.action is clock.actions(order.who)[0])
