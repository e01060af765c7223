"""What a fighter does when nobody chooses for it."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.hexes import NOWHERE
from rulewright.engine.rounds.deliberation import place_of
from rulewright.engine.rounds.orders import Action, Order, waiting
from rulewright.engine.rounds.targets import choose_foe
from rulewright.systems.combo import actions, moving
from rulewright.systems.combo.combo import COMBO_SECONDS, Combo
from rulewright.systems.combo.conditions import CROUCHING, HELD, PRONE
from rulewright.systems.combo.fighter import UNLOADED, Fighter
from rulewright.systems.combo.holds import ESCAPE
from rulewright.systems.combo.means import lack_of_means, stride_of, weapon_for
from rulewright.systems.combo.striking import Strike, best_gap, nearest_gap, unmet_need
from rulewright.systems.combo.turn import has_time_for

_WORTH_A_RUN: Final[i64] = 6  # seconds of walking


def plan(who: Fighter) -> Order:
    """The first of its combos that it can use, or else a plain attack, and whatever leads there."""
    if who.seconds and (chore := _chore(who)) is not None:
        return chore
    is_done = who.has_attacked and not has_time_for(who, COMBO_SECONDS)
    if not who.seconds or (is_done and who.character.spare_second is None):
        return waiting(who)
    foe = choose_foe(who, who.main_weapon().increment or who.character.size)
    if foe is None:
        return waiting(who)
    if is_done:
        return _with_a_second_to_spare(who, foe)
    repertoire = who.character.repertoire
    assert repertoire is not None
    kept, place = _first_usable(who, repertoire.kept, foe), who.main_weapon().place
    combo = repertoire.attack.combos[place] if kept is None else kept.combos[0]
    best = best_gap(who, combo)
    is_in_reach = who.hex == NOWHERE or _is_in_reach(who, foe, combo, best)
    if not is_in_reach and (move := _closing(who, foe, best)) is not None:
        return move
    if kept is not None and has_time_for(who, COMBO_SECONDS) and not who.is_done_attacking:
        order = Order(who, kept, foe)
        if is_in_reach or order.refusal() is None:
            return order
    return _second_best(who, foe)


def making_room_for(who: Fighter, name: str) -> Order | None:
    """Sheathing what it holds, if only that keeps it from drawing this weapon."""
    place, held = place_of(name, actions.DRAW, who), who.main_weapon()
    if place < 0 or not who.in_hand or who.wields(weapon := who.character.items[place]):
        return None
    in_hand, who.in_hand = who.in_hand, 0
    could_draw, who.in_hand = not actions.why_not_draw(who, weapon), in_hand
    is_in_the_way = could_draw and bool(actions.why_not_draw(who, weapon))
    return _if_legal(who, actions.SHEATHE, who, held.item) if is_in_the_way else None


def _if_legal(
    who: Fighter, action: Action | None, target: Fighter, detail: i64 = 0
) -> Order | None:
    if action is None:
        return None
    order = Order(who, action, target, detail)
    return order if order.refusal() is None else None


def _chore(who: Fighter) -> Order | None:
    if len(who.effects) and (who.has(PRONE) or who.has(CROUCHING)) and not who.has(HELD):
        return _if_legal(who, actions.STAND, who)
    if not who.in_hand and who.character.drawn_at_need:
        for weapon in who.character.items:
            if not actions.why_not_draw(who, weapon):
                return _if_legal(who, actions.DRAW, who, weapon.item)
    if who[UNLOADED] & who.in_hand:
        return _if_legal(who, actions.LOAD, who) or waiting(who)
    return None


def _first_usable(who: Fighter, kept: list[Strike], foe: Fighter) -> Strike | None:
    for strike in kept:
        combo = strike.combos[0]
        if not unmet_need(who, combo, foe, COMBO_SECONDS) and _has_the_means(who, combo, foe):
            return strike
    return None


def _has_the_means(who: Fighter, combo: Combo, foe: Fighter) -> bool:
    """For every step of it."""
    for step in combo.steps:
        is_pointless = step.is_borrowed and not foe.in_hand
        if is_pointless or lack_of_means(who, step, weapon_for(who, step)):
            return False
    return True


def _is_in_reach(who: Fighter, foe: Fighter, combo: Combo, best: i64) -> bool:
    """With any movement that the combo has."""
    stride = stride_of(who, combo, COMBO_SECONDS) if has_time_for(who, COMBO_SECONDS) else i64(0)
    gap = who.distance_to(foe) + stride
    return who.reaches(foe, best + stride) and (gap >= best or gap >= nearest_gap(who, combo))


def _closing(who: Fighter, foe: Fighter, best: i64) -> Order | None:
    gap = who.distance_to(foe)
    is_far = gap - best > _WORTH_A_RUN * moving.squares_in(who, moving.pace(who))
    run = _routed(who, moving.RUN, foe, best) if is_far else None
    return run or _routed(who, moving.MOVE, foe, best)


def _routed(who: Fighter, move: moving.Move, foe: Fighter, within: i64) -> Order | None:
    order = Order(who, move, foe)
    order.within = within
    if not has_time_for(who, move.seconds(order)) or order.refusal() is not None:
        return None
    order.hex = move.end_of(order, move.squares(order))
    return order if order.hex != who.hex and (move is moving.MOVE or not order.refusal()) else None


def _second_best(who: Fighter, foe: Fighter) -> Order:
    character, repertoire = who.character, who.character.repertoire
    assert repertoire is not None
    main, order = who.main_weapon().place, None
    if has_time_for(who, COMBO_SECONDS):
        order = (
            _if_legal(who, repertoire.attack, foe, main)
            or _if_legal(who, repertoire.attack, foe, character.naturals[0].place)
            or _if_legal(who, ESCAPE, who)
        )
    return (
        order
        or _if_legal(who, character.last_second, foe, main)
        or _with_a_second_to_spare(who, foe)
    )


def _with_a_second_to_spare(who: Fighter, foe: Fighter) -> Order:
    action = who.character.spare_second
    order = _if_legal(who, action, foe)
    return order if order and action and action.is_worthwhile(order) else waiting(who)
