"""Damage: what Fortitude takes off, and which pool loses the rest."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.attack import tell_loss
from rulewright.engine.rounds.condition import Condition
from rulewright.systems.vitality.book import BOOK, VITALITY, WOUNDS
from rulewright.systems.vitality.fighter import STABLE, Fighter

REDUCTION: Final = BOOK.rule(
    "damage.apply-reduction", "Damage reduction comes off each hit, which still deals at least 1."
)
BOOK.rule("critical.reduction-applies", "It comes off a critical hit too.")
VITALITY_FIRST: Final = BOOK.rule(
    "resource.vitality-first", "Damage comes off Vitality, and off Wounds once that is gone."
)
TO_WOUNDS: Final = BOOK.rule("critical.bypass-vitality", "A critical hit goes straight to Wounds.")
DYING_LOSS: Final = BOOK.rule("condition.dying-loss", "The dying lose 1 Wound a round.")
WARDED: Final = BOOK.add(Condition("condition.warded", "Its value adds to Fortitude."))

NOBODY_BLEEDS: Final = BOOK.off(DYING_LOSS)
CAN_BE_NOTHING: Final = BOOK.choice("minimum-damage", "none")
NEGATIVE_FORTITUDE_HURTS: Final = BOOK.choice("negative-fortitude", "adds")
EXCESS_IS_LOST: Final = BOOK.choice("overflow", "lost")


def ward_on(who: Fighter) -> i64:
    ward = who.effect(WARDED)
    return i64(0) if ward is None else ward.value


def add_fortitude(victim: Fighter, reduction: Total) -> None:
    own = victim.character.defenses.reduction.value + ward_on(victim)
    if own > 0 or NEGATIVE_FORTITUDE_HURTS in victim.fight.rulings:
        reduction.add(own, REDUCTION, "Fortitude")


def hurt(victim: Fighter, amount: i64, reduction: Total, is_critical: bool) -> i64:
    """Gives how much it lost, from both pools."""
    rulings = victim.fight.rulings
    least = i64(0) if CAN_BE_NOTHING in rulings else min(amount, i64(1))
    damage = max(amount - reduction.value, least)
    from_vitality = i64(0) if is_critical else VITALITY.drain(victim, damage)
    is_spent = from_vitality == damage or (from_vitality > 0 and EXCESS_IS_LOST in rulings)
    from_wounds = i64(0) if is_spent else WOUNDS.drain(victim, damage - from_vitality)
    victim.taken += from_vitality + from_wounds
    if victim.fight.listening:
        traits = {"critical": is_critical, "reduction": int(reduction.value)}
        losses = {VITALITY.name: int(from_vitality), WOUNDS.name: int(from_wounds)}
        why = f"reduced by {reduction.value}: {reduction.reasons()}" if reduction.value else ""
        tell_loss(victim, TO_WOUNDS if is_critical else VITALITY_FIRST, amount, traits, losses, why)
    if from_wounds:
        victim.shed(STABLE)
        victim.settle()
    return from_vitality + from_wounds


def bleed(who: Fighter, rounds: i64) -> None:
    if who.is_dying and NOBODY_BLEEDS not in who.fight.rulings:
        lost = WOUNDS.drain(who, rounds)
        who.taken += lost
        if who.fight.listening and lost:
            deed = f"is dying, and loses {lost} of its Wounds, leaving {WOUNDS.left(who)}"
            who.report(DYING_LOSS, deed, "is dying")
        who.settle()
