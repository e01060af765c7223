"""One attack: the roll against an armor class, and its damage."""

from typing import Final

from mypy_extensions import i64

from rulewright.dice.pool import D20
from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.attack import Attack
from rulewright.systems.evasion.body import ARMS, LEGS, PRIMARY_ARM
from rulewright.systems.evasion.book import BOOK
from rulewright.systems.evasion.damage import hurt
from rulewright.systems.evasion.fighter import HAS_STRUCK, IS_DUE, LAME, PARRIES, Fighter
from rulewright.systems.evasion.sheet import Grip

ROLL: Final = BOOK.rule(
    "attack.roll", "d20 + a bonus hits if it reaches 20 less AC. A 1 misses, and a 20 hits."
)
DAMAGE: Final = BOOK.rule(
    "attack.damage", "A hit deals its weapon's dice, with Strength in close combat, and at least 1."
)
SHIELD: Final = BOOK.rule("defence.shield", "A shield lowers AC, while an arm is free to hold it.")
TWO_SWORD_PENALTY: Final = BOOK.rule(
    "weapon.two-sword-penalty", "Each hand has a penalty to hit, which shrinks with experience."
)
PARRY: Final = BOOK.rule(
    "weapon.two-sword-defence", "An off-hand weapon that makes no attack lowers AC by 1."
)

ONLY_TWO_ATTACKS_SUFFER: Final = BOOK.choice("two-sword-penalty", "two-attacks-only")
LAME_PENALTY: Final = BOOK.number("lame-penalty")

_TO_HIT_AC_0: Final[i64] = 20


def armor_class(who: Fighter) -> Total:
    character, grip = who.character, who.grip
    total = character.armor_class.copy(who.fight.listening)
    if grip.off is not None and who.off_hand == PARRIES:
        total.add(-1, PARRY, "parrying")
    elif grip.hands < 2 and not who.body.useless & ARMS:
        total.add(-character.shield, SHIELD)
    return total


def strike(who: Fighter, victim: Fighter, grip: Grip) -> None:
    weapon, is_off_hand = grip.main, grip.hands > 0 and who.body.useless & PRIMARY_ARM != 0
    if grip.off is not None and who.off_hand == IS_DUE:
        weapon, is_off_hand, who.off_hand = grip.off, True, HAS_STRUCK
    attack = Attack(who, victim, weapon.to_hit, weapon.damage, weapon.is_ranged)
    is_excused = who.off_hand == PARRIES and ONLY_TWO_ATTACKS_SUFFER in who.fight.rulings
    if is_off_hand:
        attack.to_hit.add(who.character.off_hand, TWO_SWORD_PENALTY, "off hand")
    elif grip.off is not None and not is_excused:
        attack.to_hit.add(who.character.dominant_hand, TWO_SWORD_PENALTY, "two swords")
    if who.body.useless & LEGS:
        attack.to_hit.add(-who.fight.rulings[LAME_PENALTY], LAME)
    _roll_to_hit(attack, who, armor_class(victim).value, weapon.name)
    if attack.hits:
        attack.roll_damage(DAMAGE, weapon.dice, least=1)
        is_direct = attack.is_critical or victim.is_unconscious
        attack.land(hurt(victim, who, attack.dealt, attack.reduction, is_direct))


def _roll_to_hit(attack: Attack, who: Fighter, armor: i64, weapon: str) -> None:
    attack.take_aim()
    needed = _TO_HIT_AC_0 - armor
    roll = attack.roll_over(D20, max(min(needed - attack.to_hit.value, i64(20)), i64(2)), 20)
    if who.fight.listening:
        working = f"{attack.to_hit.on_top_of(D20, roll.value)} against {needed} (AC {armor})"
        attack.tell_outcome(ROLL, weapon + who.on_its_count(), working)
