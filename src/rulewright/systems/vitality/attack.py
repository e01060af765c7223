"""One attack: the roll against a passive defense, the damage, and any poison."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.dice.pool import D20
from rulewright.engine.combatant import DEAD
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Roll
from rulewright.engine.rounds import attack as common
from rulewright.engine.rounds.checks import passes
from rulewright.engine.rounds.condition import Condition
from rulewright.systems.vitality.book import BOOK
from rulewright.systems.vitality.d20 import die_for
from rulewright.systems.vitality.damage import add_fortitude, hurt, ward_on
from rulewright.systems.vitality.fighter import Fighter
from rulewright.systems.vitality.sheet import Poison, Strike

ROLL: Final = BOOK.rule("attack.roll", "An attack is d20 + a skill. A 1 misses, and a 20 hits.")
PASSIVE: Final = BOOK.rule("defence.passive", "It has to reach 10 + the victim's defensive skill.")
BOOK.rule("defence.reflex", "That skill is Reflex against a physical attack.")
BOOK.rule("defence.willpower", "It is Willpower against a mental attack.")
NATURAL_20: Final = BOOK.rule("critical.natural-20", "A natural 20 is a critical hit.")
CLASS_BONUS: Final = BOOK.rule("critical.class-bonus", "A class may add to a critical's damage.")
POISONING: Final = BOOK.rule(
    "attack.poison", "A poison rolls against passive Fortitude, less what equipment adds to that."
)
PRONE: Final = BOOK.add(Condition("condition.prone", "Attacks with disadvantage until it stands."))

PASSIVE_BASE: Final[i64] = 10
UNCONSCIOUS_REFLEX: Final = BOOK.number("unconscious-reflex")
ONE_IS_ORDINARY: Final = BOOK.choice("natural-rolls", "ordinary-one")
RANGE_ALWAYS_HITS: Final = BOOK.choice("critical-range", "always-hits")
POISON_PASSES_HIDE: Final = BOOK.choice("poison-bonuses", "natural-too")

CRITICAL_ROLL: Final = BOOK.purpose("critical bonus")
POISON_ROLL: Final = BOOK.purpose("poison")
POISON_DAMAGE_ROLL: Final = BOOK.purpose("poison damage")


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attack(common.Attack):
    def __init__(self, striker: Fighter, struck: Fighter, strike: Strike) -> None:
        super().__init__(striker, struck, strike.to_hit, strike.damage, strike.is_ranged)
        self.striker: Final = striker
        self.struck: Final = struck
        self.strike: Final = strike
        self.advantages: i64 = strike.advantage.value
        self.disadvantages: i64 = 0
        self.is_halved = False

    def scaled(self, damage: i64) -> i64:
        return damage // 2 if self.is_halved else damage

    def scaling(self) -> str:
        return ", halved" if self.is_halved else ""


def passive_defense(who: Fighter, strike: Strike) -> i64:
    defenses = who.character.defenses
    if strike.is_mental:
        return PASSIVE_BASE + defenses.willpower.value
    if who.has_dropped:
        return who.fight.rulings[UNCONSCIOUS_REFLEX]
    weapon = who.weapon if defenses.shield else None
    is_shield_idle = weapon is not None and weapon.is_two_handed
    return PASSIVE_BASE + defenses.reflex.value - (defenses.shield if is_shield_idle else i64(0))


def lowest_near_miss(needed: i64) -> i64:
    """The lowest face that falls short of this one by less than 5."""
    return max(needed - 4, i64(1))


def roll_to_hit(attack: Attack, minds_a_near_miss: bool = False) -> Roll:
    who, strike, rulings = attack.striker, attack.strike, attack.striker.fight.rulings
    attack.take_aim()
    die = die_for(who, attack.to_hit, attack.advantages, attack.disadvantages + i64(who.has(PRONE)))
    defense, critical_from = passive_defense(attack.struck, strike), strike.critical_from.value
    surest = critical_from if RANGE_ALWAYS_HITS in rulings else i64(20)
    lowest = i64(1) if ONE_IS_ORDINARY in rulings else i64(2)
    hits_from = max(min(defense - attack.to_hit.value, surest), lowest)
    if minds_a_near_miss:
        attack.near_miss_from = lowest_near_miss(defense - attack.to_hit.value)
    roll = attack.roll_over(die, hits_from, critical_from)
    if who.fight.listening:
        skill = "Willpower" if strike.is_mental else "Reflex"
        working = f"{attack.to_hit.on_top_of(die, roll.value)} against {skill} {defense}"
        attack.tell_outcome(NATURAL_20 if attack.is_critical else ROLL, strike.name, working)
    return roll


def deal_damage(attack: Attack) -> None:
    who, victim, strike = attack.striker, attack.struck, attack.strike
    if attack.is_critical:
        _add_class_bonus(attack)
    if strike.is_reduced:
        add_fortitude(victim, attack.reduction)
    attack.roll_damage(ROLL, strike.dice, least=1)
    loss = hurt(victim, attack.dealt, attack.reduction, attack.is_critical)
    attack.land(loss)
    if loss and strike.poison is not None and victim.fate != DEAD:
        who.dealt += _poison(who, victim, strike.poison)


def make(attack: Attack) -> None:
    roll_to_hit(attack)
    if attack.hits:
        deal_damage(attack)


def _add_class_bonus(attack: Attack) -> None:
    who = attack.striker
    dice, bonus = who.character.critical_dice, who.character.critical_bonus
    if dice is not None:
        attack.damage.add(who.roll(CRITICAL_ROLL, dice).value + bonus, CLASS_BONUS, "critical")


def _poison(who: Fighter, victim: Fighter, poison: Poison) -> i64:
    """Its roll is the poison's own, so the attacker's conditions do not touch it."""
    defenses = victim.character.defenses
    fortitude = PASSIVE_BASE + defenses.fortitude.value + ward_on(victim)
    if not poison.counts_equipment:
        fortitude -= defenses.worn_armor
        if POISON_PASSES_HIDE in who.fight.rulings:
            fortitude -= defenses.natural_armor
    who.tell(POISONING, "tries to poison {other}", victim)
    if not passes(who, POISONING, POISON_ROLL, D20, poison.attack, fortitude):
        return 0
    rolled = who.roll(POISON_DAMAGE_ROLL, poison.dice).value
    damage = max(rolled + poison.bonus.value, i64(0))
    if who.fight.listening:
        deed = f"poisons {victim.name} for {damage} damage"
        who.report(POISONING, f"{deed}: {poison.bonus.on_top_of(poison.dice, rolled)}", deed)
    return hurt(victim, damage, Total(), is_critical=False)
