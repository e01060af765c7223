"""Components that add attacks with a weapon, or change the attacks of a combo."""

from typing import Final

from rulewright.systems.combo.book import BOOK, SHAPING
from rulewright.systems.combo.combo import ATTACK, Combo
from rulewright.systems.combo.components.approach import brings_steps_into_reach
from rulewright.systems.combo.technique import (
    ANY_NUMBER,
    STRIKING,
    Component,
    Matchup,
)
from rulewright.systems.combo.trees import OF_WEAPON_SKILL

EXTRA_ATTACK: Final = Component(
    "component.extra-attack",
    "Extra Attack",
    2,
    "One more attack.",
    OF_WEAPON_SKILL,
    stacks=True,
    phase=STRIKING,
    harms=True,
)


@EXTRA_ATTACK.helps
def after_the_cheaper_attack(matchup: Matchup) -> int:
    return ANY_NUMBER * (ATTACK in matchup.copies)


FLAT_OF_THE_BLADE: Final = Component(
    "component.flat-of-the-blade",
    "Flat of the Blade",
    0,
    "Nothing in it is lethal, and melee weapons take no penalty for that.",
    OF_WEAPON_SKILL,
)


@FLAT_OF_THE_BLADE.on(SHAPING)
def flat_of_the_blade(combo: Combo) -> None:
    for step in combo.steps:
        step.is_gentle = True


LUNGE: Final = Component(
    "component.lunge", "Lunge", 1, "It reaches a step further.", OF_WEAPON_SKILL
)
LUNGE.helps(brings_steps_into_reach)


@LUNGE.on(SHAPING)
def lunge(combo: Combo) -> None:
    for step in combo.steps:
        step.extra_reach += 1


MIGHTY_STRIKE: Final = Component(
    "component.mighty-strike",
    "Mighty Strike",
    1,
    "Its melee attacks roll the next larger die.",
    OF_WEAPON_SKILL,
    stacks=True,
)
BOOK.rule("component.mighty-strike-cost", "Each further Mighty Strike costs 1 more than the last.")
MIGHTY_STRIKE.rises = True
MIGHT_HELPS_A_BASH: Final = BOOK.choice("mighty-scope", "curbstomp-too")


@MIGHTY_STRIKE.on(SHAPING)
def mighty_strike(combo: Combo) -> None:
    is_for_all = MIGHT_HELPS_A_BASH in combo.owner.game.rulings
    for step in combo.steps if is_for_all else combo.attacks():
        if step.component.rolls_damage:
            step.die_steps = combo.copies(MIGHTY_STRIKE)


@MIGHTY_STRIKE.helps
def with_a_die_to_raise(matchup: Matchup) -> int:
    is_for_all = MIGHT_HELPS_A_BASH in matchup.who.fight.rulings
    return ANY_NUMBER * (is_for_all or matchup.has_a_harmful_attack())


OPPORTUNIST: Final = Component(
    "component.opportunist", "Opportunist", 5, "With Nick, it takes 1 second.", OF_WEAPON_SKILL
)


@OPPORTUNIST.on(SHAPING)
def opportunist(combo: Combo) -> None:
    combo.is_quick = True


PRECISION_STRIKE: Final = Component(
    "component.precision-strike",
    "Precision Strike",
    1,
    "Its called shots at one area are against 1 less Target.",
    OF_WEAPON_SKILL,
    stacks=True,
)
PRECISION_STRIKE.names_an_area = True


@PRECISION_STRIKE.on(SHAPING)
def precision_strike(combo: Combo) -> None:
    areas = [each.area for each in combo.picks if each.component is PRECISION_STRIKE]
    combo.require(None not in areas, PRECISION_STRIKE, "Precision Strike needs an area: 'at head'")
    combo.require(len(set(areas)) == len(areas), PRECISION_STRIKE, "each needs a different area")
    for step in combo.attacks():
        step.relief = int(step.area is not None and step.area in areas)


@PRECISION_STRIKE.helps
def with_a_called_shot(matchup: Matchup) -> int:
    return int(matchup.aims or any(each.area == "head" for each in matchup.copies))
