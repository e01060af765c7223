"""Techniques for attacking with more than one weapon."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.requests import Question, yes_or_no
from rulewright.systems.combo.book import BOOK, DECLARING, TRAINING
from rulewright.systems.combo.fighter import DROPPED, GONE, Fighter
from rulewright.systems.combo.flurry import Flurry, Swing
from rulewright.systems.combo.sheet import LIGHT, STANDARD, Character, Weapon
from rulewright.systems.combo.technique import STRIKING, WEAPON_SKILL, Technique
from rulewright.systems.combo.techniques.training import AMBIDEXTERITY
from rulewright.systems.combo.trees import OF_COMBAT_ARTS, OF_FISTS

DUAL_WIELD: Final = Technique(
    "technique.dual-wield",
    "Dual Wield",
    "With two weapons, a combo has one more attack.",
    OF_COMBAT_ARTS,
)
BOOK.rule("technique.dual-wield-range", "Range penalties are then doubled.")
BOOK.rule("technique.dual-wield-unmodified", "No component helps that attack.")
MULTI_WIELD: Final = Technique(
    "technique.multi-wield",
    "Multi Wield",
    "A third weapon, if one has a way to use it, adds another.",
    OF_COMBAT_ARTS,
    [DUAL_WIELD],
    repeats=True,
    asked=True,
)
BOOK.rule("technique.multi-wield-repeat", "Each further pick is a further weapon and attack.")
LIVING_WEAPON: Final = Technique(
    "technique.living-weapon",
    "Living Weapon",
    "A third limb is a weapon, for another attack.",
    OF_FISTS,
    [DUAL_WIELD, AMBIDEXTERITY],
    ranks=4,
)
ONLY_THE_HIGHER: Final = BOOK.choice("living-weapon-stack", "higher")


@MULTI_WIELD.check
def deft_enough(character: Character) -> str:
    is_deft = character.abilities["dexterity"] >= 4 or character.ranks[WEAPON_SKILL] >= 6
    return "" if is_deft else "Dexterity 4, or 6 ranks of Weapon Skill"


@DUAL_WIELD.on(TRAINING)
def a_second_weapon(character: Character) -> None:
    character.extra_weapons += 1


@MULTI_WIELD.on(TRAINING)
def further_weapons(character: Character) -> None:
    character.extra_weapons += character.picks[MULTI_WIELD]


@LIVING_WEAPON.on(TRAINING)
def a_third_limb(character: Character) -> None:
    if not character.picks[MULTI_WIELD] or ONLY_THE_HIGHER not in character.game.rulings:
        character.extra_weapons += 1


def _yes(_subject: object) -> bool:
    return True


def _is_close_enough(flurry: Flurry) -> bool:
    return flurry.user.distance_to(flurry.target) <= flurry.user.main_weapon().increment


HAS_A_WAY: Final = Question(
    "further weapons", "Has it a way to use weapons that are not in hand?", _yes, yes_or_no, True
)
WITH_BOTH: Final = Question(
    "both weapons", "Use both weapons, at double range penalties?", _is_close_enough, yes_or_no
)


def _at_hand(who: Fighter, weapon: Weapon) -> bool:
    return not (who[GONE] | who[DROPPED]) & weapon.bit and not who.wields(weapon)


def _arms(flurry: Flurry) -> list[Weapon]:
    """What it can attack with: a bare hand counts once for each that is free."""
    who, character = flurry.user, flurry.user.character
    bare, most = character.naturals[-1], 1 + character.extra_weapons
    arms = [each for each in character.items if who.wields(each)] + character.naturals[:-1]
    arms += [bare] * (max(who.free_hands(), i64(0)) + character.picks[LIVING_WEAPON])
    if len(arms) < most and character.picks[MULTI_WIELD] and who.decide(HAS_A_WAY, flurry):
        if not character.draw_seconds:
            arms += [each for each in character.items if _at_hand(who, each) and each.hands == 1]
        arms += [] if bare in arms else [bare]
    return arms[:most]


@DUAL_WIELD.on(DECLARING)
def dual_wield(flurry: Flurry) -> None:
    """Each weapon attacks at least once, so the bonus attacks go first to those that have not."""
    attacks = [each for each in flurry.swings if each.step.is_an_attack]
    arms = _arms(flurry) if attacks and not flurry.combo.is_single else []
    shoots = any([each.is_ranged for each in arms] + [each.weapon.is_ranged for each in attacks])
    if len(arms) < 2 or (shoots and not flurry.user.decide(WITH_BOTH, flurry)):
        return
    idle, items = arms.copy(), flurry.user.character.items
    for used in {items[e.weapon.item] if e.weapon.bit else e.weapon for e in attacks}:
        if used in idle:
            idle.remove(used)
    place = max([at for at, each in enumerate(flurry.swings) if each.step.phase <= STRIKING] + [-1])
    for weapon in (idle + arms)[: len(arms) - 1]:
        swing = Swing(flurry, flurry.combo.bonus, weapon, flurry.target)
        swing.is_bonus, place = True, place + 1
        flurry.swings.insert(place, swing)
    flurry.doubles_range = True


DOUBLE_THROW: Final = Technique(
    "technique.double-throw",
    "Double Throw",
    "Two weapons of a kind are thrown as one, if one hand could wield them together.",
    OF_COMBAT_ARTS,
)
BOOK.rule("technique.double-throw-damage", "If the roll is above Target, both deal damage.")
BOOK.rule("technique.double-throw-single-weapon", "For Dual Wield, the two are one weapon.")
THROW_TWO: Final = Question("double throw", "Throw two at once?", _yes, yes_or_no)


@DOUBLE_THROW.on(DECLARING)
def double_throw(flurry: Flurry) -> None:
    who, character = flurry.user, flurry.user.character
    spares = [each for each in character.items if _at_hand(who, each)]
    for swing in flurry.swings:
        weapon = swing.weapon
        twins = [each for each in spares if weapon.is_thrown and each.row.name == weapon.row.name]
        is_primary = character.primary_hands > 1 or weapon.item == who.main_weapon().item
        fits = character.heft_of(2 * weapon.row.grams) <= (STANDARD if is_primary else LIGHT)
        if twins and fits and who.decide(THROW_TWO, swing):
            swing.twin = twins[0]
            spares.remove(twins[0])
