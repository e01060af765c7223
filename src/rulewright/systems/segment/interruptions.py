"""What becomes of declared actions when the fighter or its target is no longer as it was."""

from typing import Final

from rulewright.engine.effects import Effect
from rulewright.engine.hexes import NOWHERE
from rulewright.engine.slots import NEVER, NOBODY
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.condition import ATTACKING, MOVING, RUNNING
from rulewright.systems.segment.conditions import FATIGUED
from rulewright.systems.segment.costs import cost_of
from rulewright.systems.segment.counts import IDLE, PRIMARY, SECONDARY, Count
from rulewright.systems.segment.fighter import (
    CHASING,
    DESTINATION,
    NEXT_STEP,
    PACE,
    PUSHING_ON,
    RECONSIDER,
    RUN,
    STILL,
    STRIDE,
    WALK,
    Fighter,
)
from rulewright.systems.segment.orders import ACTIONS_BY_CODE, pending_order
from rulewright.systems.segment.sheet import EMPTY

DECLARE_RESOLVE: Final = BOOK.rule(
    "core.declare-resolve", "An action happens once its cost has passed since it was declared."
)

COSTS_ARE_RECOMPUTED: Final = BOOK.choice("cost-changes", "recomputed")
RETARGETING: Final = BOOK.choice("lost-target", "retarget")


def halt(who: Fighter) -> None:
    who[PACE] = STILL
    who[CHASING] = NOBODY
    who[DESTINATION] = NOWHERE
    who[NEXT_STEP] = NEVER
    who[STRIDE] = 0
    if who[PUSHING_ON]:
        who[PUSHING_ON] = 0
        who.add_effect(Effect(FATIGUED, pending=True))
        who.unsettle()


def adapt_to_new_sheet(who: Fighter) -> None:
    sheet = who.sheet
    if sheet.bars(MOVING | RUNNING if who[PACE] == RUN else MOVING) or sheet.move.value <= 0:
        halt(who)
    _adapt_count(who, PRIMARY)
    _adapt_count(who, SECONDARY)
    if who.can_act:
        who.prompt(who.fight.now)
    else:
        who[RECONSIDER] = NEVER


def _adapt_count(who: Fighter, count: Count) -> None:
    sheet, use = who.sheet, who[count.use]
    if not who.can_act or (use != EMPTY and (sheet.strikes[use] is None or sheet.bars(ATTACKING))):
        who.abandon(count)
    elif who[count.action] == IDLE:
        return
    elif sheet.bars(ACTIONS_BY_CODE[who[count.action]].barred_by):
        who.abandon(count)
    elif COSTS_ARE_RECOMPUTED in who.fight.rulings and who.fight.now < who[count.due] < NEVER:
        cost = cost_of(pending_order(who, count), WALK if who[count.paid_for_moving] else STILL)
        who[count.due] = max(who.fight.now, who[count.due] + cost.value - who[count.cost])
        who[count.cost] = cost.value


def lose_as_target(fallen: Fighter) -> None:
    for assailant in fallen.targeted_by.copy():
        for count in (PRIMARY, SECONDARY):
            if assailant[count.target] == fallen.id and assailant[count.use] != EMPTY:
                _lose_target(assailant, count, fallen)
        assailant.reschedule()


def _lose_target(who: Fighter, count: Count, fallen: Fighter) -> None:
    if who[count.action] != IDLE and who[count.held] == EMPTY:
        if RETARGETING in who.fight.rulings:
            return
        who.tell(DECLARE_RESOLVE, "loses the attack on {other}", fallen)
    held = who[count.held]
    who.abandon(count)
    who[count.held] = held  # an attack that is ready stays ready
