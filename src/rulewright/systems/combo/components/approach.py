"""Components for moving before a combo or during it, and for meeting a foe who does."""

from typing import Final

from rulewright.engine.modifiers import Modifier
from rulewright.systems.combo.book import BOOK, DECLARING, SHAPING
from rulewright.systems.combo.combo import Combo
from rulewright.systems.combo.flurry import Flurry
from rulewright.systems.combo.striking import is_rushing
from rulewright.systems.combo.technique import Component, Matchup
from rulewright.systems.combo.trees import OF_ATHLETICS, OF_WEAPON_SKILL

CHARGE: Final = Component("component.charge", "Charge", -1, "It follows a straight 6 m.", None)


@CHARGE.on(SHAPING)
def charge(combo: Combo) -> None:
    combo.run_up = combo.owner.charge_length


LEAPING_CHARGE: Final = Component(
    "component.leaping-charge",
    "Leaping Charge",
    -1,
    "The Charge is a jump or a fall.",
    OF_ATHLETICS,
)


@LEAPING_CHARGE.on(SHAPING)
def leaping_charge(combo: Combo) -> None:
    combo.require(combo.has(CHARGE), LEAPING_CHARGE, "Leaping Charge needs Charge beside it")
    combo.needs_a_leap = True


BRACE: Final = Component(
    "component.brace",
    "Brace",
    -1,
    "It is for melee, against a foe who has just come over 4 squares.",
    OF_WEAPON_SKILL,
)


@BRACE.on(SHAPING)
def brace(combo: Combo) -> None:
    combo.needs_a_moving_foe = True
    for step in combo.steps:
        step.is_for_melee = True


@BRACE.on(DECLARING, priority=-1)
def spare_those_who_stand_still(flurry: Flurry) -> None:
    who = flurry.user
    flurry.only_against = [e for e in who.foes() if e is flurry.target or is_rushing(e, who)]


SPRING: Final = Component(
    "component.spring", "Spring", 1, "It includes 2 seconds of movement.", OF_ATHLETICS
)
ON_THE_MOVE: Final = BOOK.rule(
    "component.spring-ranged-penalty", "Ranged attacks on the move are at -1/-1.", "on the move"
)


def _move_during(combo: Combo) -> None:
    for step in combo.attacks():
        if not step.ranged_penalties and not combo.owner.fires_on_the_move:
            step.ranged_penalties.append(Modifier(-1, ON_THE_MOVE, ""))


@SPRING.on(SHAPING)
def spring(combo: Combo) -> None:
    combo.move_seconds = 2
    _move_during(combo)


RUSH: Final = Component(
    "component.rush", "Rush", 2, "Its user moves all through it.", OF_ATHLETICS, [SPRING]
)
NOT_BOTH: Final = BOOK.rule("component.rush-excludes-spring", "No combo has both Rush and Spring.")


@RUSH.on(SHAPING)
def rush(combo: Combo) -> None:
    combo.require(not combo.has(SPRING), NOT_BOTH, "Rush cannot go with Spring")
    combo.moves_throughout = True
    _move_during(combo)


SPRINT_ATTACK: Final = Component(
    "component.sprint-attack",
    "Sprint Attack",
    4,
    "Its user runs, and attacks at -1/-1.",
    OF_ATHLETICS,
    [RUSH],
)
SPRINTING_NEEDS_RUSH: Final = BOOK.choice("sprint-attack-alone", "with-rush")


@SPRINT_ATTACK.on(SHAPING)
def sprint_attack(combo: Combo) -> None:
    if SPRINTING_NEEDS_RUSH in combo.owner.game.rulings:
        combo.require(combo.has(RUSH), SPRINT_ATTACK, "Sprint Attack needs Rush beside it")
    else:
        is_alone = not combo.has(RUSH) and not combo.has(SPRING)
        combo.require(is_alone, SPRINT_ATTACK, "Sprint Attack takes the place of Spring and Rush")
    combo.moves_throughout = combo.runs = True
    _move_during(combo)
    for step in combo.steps:  # a Curbstomp can be an attack too
        step.penalties.append(Modifier(-1, SPRINT_ATTACK, ""))


def brings_steps_into_reach(matchup: Matchup) -> int:
    return int(matchup.mixes_reaches())


SPRING.helps(brings_steps_into_reach)
RUSH.helps(brings_steps_into_reach)
SPRINT_ATTACK.helps(brings_steps_into_reach)
