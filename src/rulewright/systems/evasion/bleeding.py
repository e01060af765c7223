"""Blood loss, and the checks that keep someone alive below 0."""

from typing import Final

from mypy_extensions import i64

from rulewright.dice.pool import Dice
from rulewright.engine.combatant import ABSENT, DEAD, FLED
from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.checks import rolls_under
from rulewright.engine.state import NEVER
from rulewright.systems.evasion.body import BLEEDING_RATE, LOCATIONS, ONE_CLOCK
from rulewright.systems.evasion.book import BOOK
from rulewright.systems.evasion.fighter import COMA, Fighter
from rulewright.systems.evasion.pools import EVASION, SURVIVED, pool_that_bleeds, tell_evasion_lost

BELOW_ZERO: Final = BOOK.rule(
    "core.blood-loss-below-zero", "Bleeding can take hit points below 0 without killing."
)
RESISTING: Final = BOOK.rule(
    "core.blood-loss-check",
    "Each such point needs 3d6 at or under Resistance, less the points below 0. Failure kills.",
)

STRICTLY_UNDER: Final = BOOK.choice("check-comparison", "under")
A_CHECK_FOR_EVERY_POINT: Final = BOOK.choice("check-count", "all-again")
FIRST_FAILURE_IS_A_COMA: Final = BOOK.choice("check-failure", "coma")

CHECK_DICE: Final = Dice(3, 6)
RESISTANCE_ROLL: Final = BOOK.purpose("Resistance")


def next_blood(who: Fighter) -> i64:
    """The melee at whose end it next bleeds, or NEVER."""
    soonest = NEVER
    if who.fate != DEAD and who.fate != ABSENT and who.fate != FLED:
        for location in LOCATIONS:
            if who.body.bleeding & location.bit:
                soonest = min(soonest, who[location.next_blood])
    return soonest


def blood_due(who: Fighter) -> i64:
    """At the end of this melee. It winds each clock that has run down."""
    body, now, points = who.body, who.fight.now, i64(0)
    if next_blood(who) > now:
        return 0
    has_one_clock = ONE_CLOCK in who.fight.rulings
    counted = (body.bleeding & ~body.tied or body.bleeding) if has_one_clock else body.bleeding
    for location in LOCATIONS:
        if body.bleeding & location.bit and who[location.next_blood] <= now:
            who[location.next_blood] = now + body.interval(who, location)
            points += i64(counted & location.bit != 0)
    return min(points, i64(1)) if has_one_clock else points


def lose_blood(who: Fighter, points: i64) -> None:
    """Down to 0 at once, and from there point by point."""
    blood = pool_that_bleeds(who)
    while points and who.fate != DEAD:
        loss, evasion = max(min(points, blood.left(who)), i64(1)), EVASION.left(who)
        points -= blood.drain(who, loss)
        who.taken += loss
        left = blood.left(who)
        if who.fight.listening:
            deed = f"bleeds for {loss}, leaving {blood.name} {left}"
            who.report(BELOW_ZERO if left < 0 else BLEEDING_RATE, deed, "bleeds")
            tell_evasion_lost(who, evasion)
        if left < 0:
            _resist(who, -left)
        who.settle()


def _resist(who: Fighter, below: i64) -> None:
    rulings, target = who.fight.rulings, Total(who.fight.listening)
    target.add(who.character.scores["resistance"], RESISTING, "resistance")
    target.add(-below, RESISTING, "below 0")
    target.add(-i64(STRICTLY_UNDER in rulings), RESISTING, "strictly under")
    for _ in range(below if A_CHECK_FOR_EVERY_POINT in rulings else i64(1)):
        if not rolls_under(who, RESISTING, RESISTANCE_ROLL, CHECK_DICE, target):
            is_spared = FIRST_FAILURE_IS_A_COMA in rulings and COMA.id not in who.fight.game.off
            if who.has(COMA) or not is_spared:
                who.tell(RESISTING, "bleeds to death")
                who.clock.set_fate(who, DEAD)
                return
            who.gain(COMA)
            who.tell(COMA, "sinks into a coma")
    who[SURVIVED] = below
