"""Components that take a foe's weapon, its footing or its freedom."""

from typing import Final

from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Question
from rulewright.systems.combo.book import BOOK
from rulewright.systems.combo.checks import outwrestles, prevails
from rulewright.systems.combo.conditions import CROUCHING, MOUNTED, PRONE
from rulewright.systems.combo.fighter import Fighter
from rulewright.systems.combo.flurry import Swing
from rulewright.systems.combo.holds import HOLD_IS_OLD, lack_of_a_grip, try_to_hold
from rulewright.systems.combo.sheet import Weapon
from rulewright.systems.combo.technique import (
    DISARMING,
    GRABBING,
    TRIPPING,
    WEAPON_SKILL,
    WRESTLE,
    Component,
)
from rulewright.systems.combo.trees import OF_WRESTLE

GRAB: Final = Component(
    "component.grab",
    "Grab",
    1,
    "A try at a hold.",
    OF_WRESTLE,
    stacks=True,
    phase=GRABBING,
    limb="any",
)


@GRAB.does
def grab(swing: Swing) -> None:
    who, victim = swing.user, swing.victim
    if lack := lack_of_a_grip(who, victim):
        if who.fight.listening:
            who.report(GRAB, f"loses the Grab, as {lack}")
    elif victim.holder is not who or victim[HOLD_IS_OLD]:
        who.tell(GRAB, "grabs at {other}", victim)
        try_to_hold(who, victim)


TRIP: Final = Component(
    "component.trip",
    "Trip",
    1,
    "A won Wrestle check knocks a foe prone, and off any mount.",
    OF_WRESTLE,
    stacks=True,
    phase=TRIPPING,
    limb="any",
)
BOOK.rule("component.trip-reach", "Trip is Close, or as far as a weapon that trips reaches.")
TRIP.special = "trips"


def knock_down(victim: Fighter) -> None:
    victim.spare(CROUCHING)
    victim.shed(CROUCHING)
    victim.shed(MOUNTED)
    victim.suffer(PRONE)


@TRIP.does
def trip(swing: Swing) -> None:
    who, victim = swing.user, swing.victim
    if not victim.has(PRONE):
        who.tell(TRIP, "tries to trip {other}", victim)
        if outwrestles(who, victim, TRIP):
            knock_down(victim)


DISARM: Final = Component(
    "component.disarm",
    "Disarm",
    1,
    "A won Wrestle check makes a foe drop a weapon.",
    OF_WRESTLE,
    stacks=True,
    phase=DISARMING,
    limb="any",
)
BOOK.rule("component.disarm-weapon", "A weapon that disarms lends its reach, and Weapon Skill.")
BOOK.rule("component.disarm-defender", "The foe resists with Wrestle or Weapon Skill.")
DISARM.special = "disarms"


def _first_in_hand(victim: Fighter) -> int:
    return victim.main_weapon().item


def _in_hand(victim: Fighter) -> dict[str, int]:
    return {each.name: each.item for each in victim.character.items if victim.wields(each)}


WHICH_WEAPON: Final = Question("disarming", "Which of its weapons?", _first_in_hand, _in_hand)


def weapon_to_take(who: Fighter, victim: Fighter) -> Weapon:
    is_one = len(_in_hand(victim)) == 1
    item = _first_in_hand(victim) if is_one else who.decide(WHICH_WEAPON, victim)
    return victim.character.items[item]


def _better_skill(who: Fighter) -> Total:
    wrestle, weapon_skill = who.character.skills[WRESTLE], who.character.skills[WEAPON_SKILL]
    return weapon_skill if weapon_skill.value > wrestle.value else wrestle


@DISARM.does
def disarm(swing: Swing) -> None:
    who, victim = swing.user, swing.victim
    if victim.in_hand:
        who.tell(DISARM, "tries to disarm {other}", victim)
        mine = _better_skill(who) if swing.weapon.row.disarms else who.character.skills[WRESTLE]
        if prevails(who, mine, victim, _better_skill(victim), DISARM):
            victim.drop(weapon_to_take(who, victim), DISARM)
