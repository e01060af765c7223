"""Techniques for one who holds, and for one who is held."""

from typing import Final

from rulewright.engine.requests import Question, yes_or_no
from rulewright.engine.rounds import attack as common
from rulewright.engine.rounds.book import INCOMING
from rulewright.systems.combo.arming import fitted
from rulewright.systems.combo.attack import HEAVY_COVER, Attack
from rulewright.systems.combo.book import ARMED, DECLARING, HOLDING, STRUGGLING, TRAINING
from rulewright.systems.combo.combo import ATTACK, COMBO_SECONDS, Combo, Pick
from rulewright.systems.combo.components.wrestling import weapon_to_take
from rulewright.systems.combo.conditions import AIRLESS, PINNED
from rulewright.systems.combo.flurry import Flurry
from rulewright.systems.combo.holds import Grip
from rulewright.systems.combo.means import Struggle
from rulewright.systems.combo.schema import OwnWeapon
from rulewright.systems.combo.sheet import LIGHT, NO_ITEM, Character, Weapon
from rulewright.systems.combo.striking import Strike
from rulewright.systems.combo.technique import Technique
from rulewright.systems.combo.trees import OF_WRESTLE

PIN: Final = Technique("technique.pin", "Pin", "Those whom it holds cannot use hands.", OF_WRESTLE)


@PIN.on(HOLDING)
def pin(grip: Grip) -> None:
    grip.victim.suffer(PINNED)


SUFFOCATE: Final = Technique(
    "technique.suffocate", "Suffocate", "It can stop the breath of those whom it holds.", OF_WRESTLE
)


def _yes(_grip: Grip) -> bool:
    return True


CHOKE: Final = Question("suffocate", "Stop its breath?", _yes, yes_or_no)


@SUFFOCATE.on(HOLDING)
def suffocate(grip: Grip) -> None:
    if grip.holder.decide(CHOKE, grip):
        grip.victim.suffer(AIRLESS)
    else:
        grip.victim.shed(AIRLESS)


TREACHEROUS_DAGGER: Final = Technique(
    "technique.curse-you-treacherous-dagger",
    "Curse You Treacherous Dagger",
    "A won Wrestle check lets an attack be made with the victim's own weapon.",
    OF_WRESTLE,
)


@TREACHEROUS_DAGGER.on(TRAINING)
def may_borrow(character: Character) -> None:
    character.borrows_weapons = True


@TREACHEROUS_DAGGER.on(ARMED)
def offer_it(character: Character) -> None:
    combo = Combo("turn weapon", character, [Pick(ATTACK, is_borrowed=True)])
    character.actions.append(Strike(combo.name, TREACHEROUS_DAGGER, {"": combo}, COMBO_SECONDS))


def _apart_from_its_owner(weapon: Weapon) -> OwnWeapon:
    """Final numbers have a monster's own skill in them, and in melee its strength."""
    row: OwnWeapon = weapon.row
    if row.to_hit is None:
        return row
    damage = row.damage if weapon.is_ranged else str(weapon.dice)
    return row.model_copy(update={"to_hit": None, "damage": damage})


@TREACHEROUS_DAGGER.on(DECLARING, priority=-1)
def borrow(flurry: Flurry) -> None:
    for swing in flurry.swings:
        if swing.step.is_borrowed and swing.victim.in_hand:
            theirs = swing.borrowed = weapon_to_take(swing.user, swing.victim)
            row = _apart_from_its_owner(theirs)
            weapon = fitted(theirs.name, row, swing.user.character, NO_ITEM, theirs.is_ranged)
            weapon.nearest, weapon.farthest = swing.weapon.nearest, swing.weapon.farthest
            swing.weapon = weapon


FOOTHOLD: Final = Technique(
    "technique.foothold",
    "Foothold",
    "Standing, it holds a prone foe with no hands.",
    OF_WRESTLE,
    [PIN],
)


@FOOTHOLD.on(TRAINING)
def foothold(character: Character) -> None:
    character.holds_with_its_feet = True


HOSTILE_COVER: Final = Technique(
    "technique.hostile-cover",
    "Hostile Cover",
    "One whom it holds is heavy cover at range.",
    OF_WRESTLE,
)


@HOSTILE_COVER.on(INCOMING)
def hostile_cover(blow: common.Attack) -> None:
    if blow.is_ranged and isinstance(blow, Attack):
        for captive in blow.struck.captives():
            if captive is not blow.striker:
                blow.cover, blow.shield = HEAVY_COVER, captive


ONE_INCH_PUNCH: Final = Technique(
    "technique.one-inch-punch",
    "One Inch Punch",
    "Held, it can attack unarmed by winning a Wrestle check.",
    OF_WRESTLE,
)


@ONE_INCH_PUNCH.on(STRUGGLING)
def one_inch_punch(struggle: Struggle) -> None:
    limb = struggle.step.component.limb
    is_free = limb in ("foot", "head") or not struggle.who.has(PINNED)
    if struggle.step.is_an_attack and is_free and (limb or struggle.weapon.is_bare):
        struggle.is_possible = True


BLOODY_WRESTLER: Final = Technique(
    "technique.bloody-wrestler",
    "Bloody Wrestler",
    "Held, it can attack with a light weapon by winning a Wrestle check.",
    OF_WRESTLE,
    [ONE_INCH_PUNCH],
)


@BLOODY_WRESTLER.on(STRUGGLING)
def bloody_wrestler(struggle: Struggle) -> None:
    if (
        struggle.step.is_an_attack
        and struggle.weapon.heft == LIGHT
        and not struggle.who.has(PINNED)
    ):
        struggle.is_possible = True
