"""Counts and marks that are kept as effects, so that only those who have them pay for them."""

from mypy_extensions import i64

from rulewright.engine.effects import Effect
from rulewright.engine.rule import Rule
from rulewright.engine.state import NEVER, NOBODY
from rulewright.systems.segment.fighter import Fighter


def tally(who: Fighter, rule: Rule) -> i64:
    effect = who.effect(rule)
    return i64(0) if effect is None else effect.value


def add_to_tally(who: Fighter, rule: Rule, amount: i64) -> None:
    earlier = take(who, rule)
    total = amount + (i64(0) if earlier is None else earlier.value)
    if total:
        who.add_effect(Effect(rule, value=total))


def take(who: Fighter, rule: Rule, other: i64 = NOBODY) -> Effect | None:
    """Removes the effect, if there is one, and gives it. Not for conditions."""
    effect = who.effect(rule, other)
    if effect is not None:
        who.remove_effect(effect)
        if effect.expires != NEVER:
            who.reschedule()
    return effect


def note(who: Fighter, rule: Rule, other: i64 = NOBODY, value: i64 = 0, lasts: i64 = NEVER) -> None:
    """In place of any earlier effect of this rule."""
    take(who, rule)
    who.add_effect(Effect(rule, other, value, NEVER if lasts == NEVER else who.fight.now + lasts))
    who.reschedule()
