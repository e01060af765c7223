"""Damage: what a weakness adds to it, and what defense takes off."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.attack import tell_loss
from rulewright.systems.statpoint.book import BOOK, HP
from rulewright.systems.statpoint.fighter import Fighter
from rulewright.systems.statpoint.wooing import break_the_spell

DAMAGE: Final = BOOK.rule(
    "core.damage", "A weakness raises damage, and then defense lowers it, to no less than 1."
)

DEFENSE_EVADES: Final = BOOK.choice("defence-meaning", "harder-to-hit")


def add_defense(victim: Fighter, reduction: Total) -> None:
    if DEFENSE_EVADES not in victim.fight.rulings:
        reduction.add(victim.character.defenses.defense.value, DAMAGE, "defense")


def hurt(victim: Fighter, amount: i64, element: str, reduction: Total) -> i64:
    """Gives how much it lost."""
    weakness = victim.character.defenses.weaknesses.get(element) if element else None
    more = i64(0) if weakness is None else amount * weakness.value // 100
    loss = HP.drain(victim, max(amount + more - reduction.value, min(amount, i64(1))))
    victim.taken += loss
    if victim.fight.listening:
        whys = [f"{more} more for its weakness to {element}"] if more else []
        if reduction.value:
            whys.append(f"reduced by {reduction.value}: {reduction.reasons()}")
        traits = {"element": element, "reduction": int(reduction.value)}
        tell_loss(victim, DAMAGE, amount, traits, {HP.name: int(loss)}, "; ".join(whys))
    if loss and len(victim.effects):
        break_the_spell(victim)
    victim.settle()
    return loss
