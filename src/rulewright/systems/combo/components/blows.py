"""Components that add attacks with a weapon, or do something to the attacks of a combo."""

from typing import Final

from rulewright.engine.requests import Question, yes_or_no
from rulewright.systems.combo.attack import Attack
from rulewright.systems.combo.book import AFTERMATH, BOOK, CONNECTED, DEALT, SHAPING
from rulewright.systems.combo.combo import ATTACK, Combo
from rulewright.systems.combo.components.approach import brings_steps_into_reach
from rulewright.systems.combo.conditions import IMPALED, STAGGERED
from rulewright.systems.combo.flurry import Flurry
from rulewright.systems.combo.pushing import push
from rulewright.systems.combo.riders import Rider
from rulewright.systems.combo.sheet import NO_ITEM
from rulewright.systems.combo.technique import (
    ANY_NUMBER,
    STRIKING,
    WEAPON_SKILL,
    Component,
    Matchup,
)
from rulewright.systems.combo.trees import OF_FISTS, OF_WEAPON_SKILL
from rulewright.systems.combo.wounds import Hit, add_wound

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


CYCLONE: Final = Component(
    "component.cyclone",
    "Cyclone",
    4,
    "A melee attack on each foe in reach of one spot.",
    OF_WEAPON_SKILL,
    phase=STRIKING,
    harms=True,
)
BOOK.rule("component.cyclone-cap", "Cyclone has at most an attack a Weapon Skill rank, or 2.")


@CYCLONE.on(SHAPING)
def cyclone(combo: Combo) -> None:
    for step in combo.steps_of(CYCLONE):
        step.most_victims = max(combo.owner.ranks[WEAPON_SKILL], 2)
        step.is_rooted = step.is_for_melee = True


MAD_CYCLONE: Final = Component(
    "component.mad-cyclone",
    "Mad Cyclone",
    8,
    "A melee attack on each foe that its user passes.",
    OF_WEAPON_SKILL,
    [CYCLONE],
    phase=STRIKING,
    harms=True,
)
BOOK.rule("component.mad-cyclone-cap", "Mad Cyclone has at most two attacks a Weapon Skill rank.")


@MAD_CYCLONE.on(SHAPING)
def mad_cyclone(combo: Combo) -> None:
    combo.require(not combo.has(CYCLONE), MAD_CYCLONE, "Mad Cyclone cannot go with Cyclone")
    for step in combo.steps_of(MAD_CYCLONE):
        step.most_victims = max(2 * combo.owner.ranks[WEAPON_SKILL], 1)
        step.is_for_melee = True


@CYCLONE.helps
def for_want_of_an_extra_attack(matchup: Matchup) -> int:
    """Against one foe it is one attack, at a higher price. Mad Cyclone is dearer still."""
    return int(not matchup.who.character.picks[EXTRA_ATTACK])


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
        step.extra_reach = 1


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
