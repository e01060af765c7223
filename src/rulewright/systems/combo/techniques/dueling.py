"""Techniques for defending, and for what a parry opens up."""

from typing import Final

from mypy_extensions import i64

from rulewright.dice.pool import D6
from rulewright.engine.requests import Question, yes_or_no
from rulewright.engine.rounds import attack as common
from rulewright.engine.rounds.book import INCOMING, TO_HIT_ROLL
from rulewright.engine.rounds.checks import passes
from rulewright.systems.combo import attack
from rulewright.systems.combo.book import ARMED, BOOK, DEFENDING, PARRIED, REPLYING, TRAINING
from rulewright.systems.combo.combo import ATTACK, Combo, Pick, alone
from rulewright.systems.combo.defense import Defense
from rulewright.systems.combo.fighter import Fighter
from rulewright.systems.combo.flurry import Flurry, Swing, declare, finish
from rulewright.systems.combo.means import lack_of_means
from rulewright.systems.combo.sheet import BLOCK, DODGE, LIGHT, NO_ITEM, PARRY, Character, Weapon
from rulewright.systems.combo.striking import Strike
from rulewright.systems.combo.technique import Technique
from rulewright.systems.combo.trees import OF_ATHLETICS, OF_BLADES, OF_WEAPON_SKILL
from rulewright.systems.combo.wounds import Hit, roll_damage

NIMBLE_CLIMB: Final = Technique(
    "technique.nimble-climb", "Nimble Climb", "Can dodge while it climbs.", OF_ATHLETICS
)


@NIMBLE_CLIMB.on(DEFENDING)
def nimble_climb(defense: Defense) -> None:
    defense.hampered &= ~(1 << DODGE)


PERCH: Final = Technique(
    "technique.perch",
    "Perch",
    "Climbs with one hand, and attacks or blocks with the other.",
    OF_ATHLETICS,
)
PERCH_LETS_ONE_PARRY: Final = BOOK.choice("perch-defence", "parry-too")


@PERCH.on(TRAINING)
def one_hand_is_enough(character: Character) -> None:
    character.climbs_with_one_hand = True


@PERCH.on(DEFENDING)
def perch(defense: Defense) -> None:
    defense.hampered &= ~(1 << BLOCK)
    if PERCH_LETS_ONE_PARRY in defense.who.fight.rulings:
        defense.hampered &= ~(1 << PARRY)


LIGHTNING_PARRY: Final = Technique(
    "technique.lightning-parry",
    "Lightning Parry",
    "Can parry ranged attacks.",
    OF_WEAPON_SKILL,
    ranks=10,
)


@LIGHTNING_PARRY.on(DEFENDING)
def lightning_parry(defense: Defense) -> None:
    defense.is_too_fast = False


CONTROLLED_FIGHTING: Final = Technique(
    "technique.controlled-fighting",
    "Controlled Fighting",
    "A light weapon and a free hand give one more parry a round.",
    OF_WEAPON_SKILL,
)


@CONTROLLED_FIGHTING.on(DEFENDING)
def controlled_fighting(defense: Defense) -> None:
    who = defense.who
    if who.main_weapon().heft == LIGHT and who.free_hands() > i64(not who.in_hand):
        defense.extra_parries += 1


NICK: Final = Technique(
    "technique.nick",
    "Nick",
    "One attack takes 1 second, if it is the only one of its turn.",
    OF_WEAPON_SKILL,
)
FREE_ATTACKS_COUNT: Final = BOOK.choice("nick-limit", "free-attacks-count")


@NICK.on(ARMED)
def nick(character: Character) -> None:
    singles = {each.name: alone(each) for each in character.weapons}
    for name, area in character.areas.items():
        singles.setdefault(name, Combo("nick", character, [Pick(ATTACK, None, area)], True))
    quick = {each.name: each for each in character.combos if each.is_quick}
    action = character.last_second = Strike("nick", NICK, singles | quick, 1)
    action.is_exclusive = True
    character.actions.append(action)


def may_attack_for_free(who: Fighter) -> bool:
    return not who.is_done_attacking or FREE_ATTACKS_COUNT not in who.fight.rulings


def _yes(_swing: Swing) -> bool:
    return True


def _free_swing(who: Fighter, combo: Combo, victim: Fighter, rule: Technique) -> Swing | None:
    """Its one swing, if that can be made."""
    if not (who.can_act and victim.is_standing and may_attack_for_free(who)):
        return None
    flurry = Flurry(who, combo, victim)
    flurry.is_free = True
    declare(flurry)
    swing = flurry.swings[0]
    lack = lack_of_means(who, swing.step, swing.weapon)
    if not lack and not swing.reaches(victim):
        lack = f"{victim.name} is out of its reach"
    if lack and who.fight.listening:
        who.report(rule, f"loses the {rule.name}, as {lack}")
    return None if lack else swing


RIPOSTE: Final = Technique(
    "technique.riposte",
    "Riposte",
    "Each parry with a blade earns a free attack with it.",
    OF_BLADES,
    ranks=4,
)
FREE_ATTACKS_EARN_NOTHING: Final = BOOK.choice("riposte-chain", "no-chains")
RIPOSTES: Final = BOOK.state.value("ripostes earned")
RIPOSTING_WITH: Final = BOOK.state.value("riposting with")
TAKE_RIPOSTE: Final = Question("riposte", "Riposte?", _yes, yes_or_no)


def _is_chained(reply: Swing) -> bool:
    return reply.flurry.is_free and FREE_ATTACKS_EARN_NOTHING in reply.user.fight.rulings


@RIPOSTE.on(PARRIED)
def earn_a_riposte(defense: Defense) -> None:
    weapon = defense.parried_with
    if weapon is not None and weapon.family == OF_BLADES.family:
        defense.who[RIPOSTES] += 1
        defense.who[RIPOSTING_WITH] = weapon.place


@RIPOSTE.on(REPLYING, priority=1)
def riposte(reply: Swing) -> None:
    who = reply.victim
    earned, weapon = who[RIPOSTES], who.character.weapons[who[RIPOSTING_WITH]]
    who[RIPOSTES] = who[RIPOSTING_WITH] = 0
    for _ in range(0 if _is_chained(reply) else earned):
        swing = _free_swing(who, alone(weapon), reply.user, RIPOSTE)
        if swing is not None and who.decide(TAKE_RIPOSTE, swing):
            who.tell(RIPOSTE, "ripostes")
            finish(swing.flurry)


SLICE: Final = Technique(
    "technique.slice",
    "Slice",
    "Once a round, a parry earns a free attack on the parried weapon.",
    OF_WEAPON_SKILL,
)
WEAPON_TARGET: Final = BOOK.number("slice-object")
SLICED: Final = BOOK.state.value("weapon to slice")  # its place, plus 1
SLICING_WITH: Final = BOOK.state.value("slicing with")
TAKE_SLICE: Final = Question("slice", "Strike at the weapon that you parried?", _yes, yes_or_no)
LIMB_MET: Final = BOOK.state.value("limb to slice")  # its place among the next
_LIMBS: Final = ["hand", "foot", "head"]
_AREAS: Final = ["hand", "leg", "head"]


@SLICE.on(INCOMING)
def watch_the_limb(blow: common.Attack) -> None:
    if isinstance(blow, attack.Attack) and not blow.struck[SLICED]:
        limb = blow.weapon.limb or blow.swing.step.component.limb
        blow.struck[LIMB_MET] = _LIMBS.index(limb) if limb in _LIMBS else 0


@SLICE.on(PARRIED)
def earn_a_slice(defense: Defense) -> None:
    who, parried, weapon = defense.who, defense.weapon, defense.parried_with
    if parried is None or weapon is None or parried.is_ranged or defense.borrowed is not None:
        return
    if not who[SLICED] and not who.has_this_round(SLICE, who):
        who[SLICED], who[SLICING_WITH] = parried.place + 1, weapon.place


@SLICE.on(REPLYING)
def slice_at_it(reply: Swing) -> None:
    who, foe = reply.victim, reply.user
    place, weapon = who[SLICED] - 1, who.character.weapons[who[SLICING_WITH]]
    limb = who[LIMB_MET]
    who[SLICED] = who[SLICING_WITH] = who[LIMB_MET] = 0
    if place < 0 or _is_chained(reply):
        return
    parried = foe.character.weapons[place]
    area = None if parried.bit else who.character.areas[_AREAS[limb]]
    combo = Combo("Slice", who.character, [Pick(ATTACK, weapon, area)], True)
    swing = _free_swing(who, combo, foe, SLICE)
    if swing is not None and foe.wields(parried) and who.decide(TAKE_SLICE, swing):
        who.note_for_the_round(SLICE, who)
        if parried.item == NO_ITEM:
            who.tell(SLICE, "slices at the limb that it parried")
            finish(swing.flurry)
        else:
            _strike_at(swing, parried)


def _strike_at(swing: Swing, parried: Weapon) -> None:
    who, blow = swing.user, attack.Attack(swing)
    who.fight.attacks += 1
    if who.fight.listening:
        who.report(SLICE, f"slices at the {parried.name} of {swing.victim.name}")
    if passes(who, SLICE, TO_HIT_ROLL, D6, blow.to_hit, who.fight.rulings[WEAPON_TARGET]):
        dice, hit = attack.damage_dice(blow), Hit(who, swing.victim, blow.damage, None, True)
        roll_damage(hit, dice, SLICE)
        if hit.reaches(parried.row.toughness + 1):
            swing.victim.part_with(parried)
            if who.fight.listening:
                who.report(SLICE, f"destroys the {parried.name}")
