"""Components that leave more than a wound: a weapon in it, a push, or a stagger."""

from typing import Final

from rulewright.engine.requests import Question, yes_or_no
from rulewright.systems.combo.attack import Attack
from rulewright.systems.combo.book import AFTERMATH, BOOK, CONNECTED, DEALT, SHAPING
from rulewright.systems.combo.combo import Combo
from rulewright.systems.combo.conditions import IMPALED, STAGGERED
from rulewright.systems.combo.flurry import Flurry
from rulewright.systems.combo.pushing import push
from rulewright.systems.combo.riders import Rider
from rulewright.systems.combo.sheet import NO_ITEM
from rulewright.systems.combo.technique import (
    Component,
    Matchup,
)
from rulewright.systems.combo.trees import OF_FISTS, OF_WEAPON_SKILL
from rulewright.systems.combo.wounds import Hit, add_wound

IMPALE: Final = Component(
    "component.impale",
    "Impale",
    1,
    "A melee weapon that wounds stays in the victim, as one more wound.",
    OF_WEAPON_SKILL,
    asked=True,
)
EACH_WEAPON_IMPALES: Final = BOOK.choice("impale-once", "per-weapon")
STUCK: Final = BOOK.state.value("weapons that impale")


def _is_sharp(hit: Hit) -> bool:
    return hit.swing is not None and hit.swing.weapon.row.type != "bludgeoning"


CAN_IMPALE: Final = Question(
    "blunt impaling", "Can that weapon impale?", _is_sharp, yes_or_no, True
)


@IMPALE.on(SHAPING)
def ride_on_its_attacks(combo: Combo) -> None:
    combo.add_rider(IMPALE)


@IMPALE.on(DEALT)
def impale(hit: Hit) -> None:
    who, swing = hit.dealer, hit.swing
    assert swing is not None
    weapon = swing.weapon
    if not hit.wounds or weapon.is_ranged or weapon.item == NO_ITEM or swing.borrowed is not None:
        return
    is_spent = who[STUCK] & weapon.bit if EACH_WEAPON_IMPALES in who.fight.rulings else who[STUCK]
    if not is_spent and (_is_sharp(hit) or who.decide(CAN_IMPALE, hit)):
        who[STUCK] |= weapon.bit
        who.tell(IMPALE, "impales {other}, for one more wound", hit.victim)
        add_wound(who, hit.victim)
        hit.victim.incur(IMPALED, 1)


@IMPALE.on(AFTERMATH)
def let_go(flurry: Flurry) -> None:
    who = flurry.user
    for weapon in who.character.items:
        if who[STUCK] & weapon.bit:
            who.part_with(weapon)
    who[STUCK] = 0


KNOCKBACK: Final = Component(
    "component.knockback",
    "Knockback",
    2,
    "It pushes one creature that it hits a square.",
    OF_WEAPON_SKILL,
    stacks=True,
)
BOOK.rule("component.knockback-collision", "A wall in the way is as a fall of twice the push.")
KNOCKED: Final = Rider(KNOCKBACK)


@KNOCKBACK.on(SHAPING)
def watch_for_hits(combo: Combo) -> None:
    combo.add_rider(KNOCKBACK)


@KNOCKBACK.on(CONNECTED)
def note_the_hit(attack: Attack) -> None:
    KNOCKED.note(attack.struck, 1)


@KNOCKBACK.on(AFTERMATH)
def knock_back(flurry: Flurry) -> None:
    left = flurry.combo.copies(KNOCKBACK)
    for victim, _ in KNOCKED.collect(flurry):
        if left and push(flurry.user, victim, KNOCKBACK):
            left -= 1


@KNOCKBACK.helps
def into_a_wall(matchup: Matchup) -> int:
    return int(matchup.has_walls)


STUNNING_FIST: Final = Component(
    "component.stunning-fist",
    "Stunning Fist",
    1,
    "One whom it wounds unarmed is staggered, unless Fortitude reaches the damage.",
    OF_FISTS,
)
JARRED: Final = Rider(STUNNING_FIST)


@STUNNING_FIST.on(SHAPING)
def watch_for_wounds(combo: Combo) -> None:
    combo.add_rider(STUNNING_FIST)


@STUNNING_FIST.on(DEALT)
def note_the_wound(hit: Hit) -> None:
    if hit.wounds and hit.swing is not None and hit.swing.weapon.is_bare:
        JARRED.note(hit.victim, hit.severity())


@STUNNING_FIST.on(AFTERMATH)
def stunning_fist(flurry: Flurry) -> None:
    JARRED.test_one(flurry, STAGGERED, 0)
