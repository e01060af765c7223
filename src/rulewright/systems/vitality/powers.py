"""Casting spells, and combat maneuvers."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.checks import attempt
from rulewright.engine.rounds.orders import A_FOE, A_FRIEND, ONESELF, Order
from rulewright.engine.state import NEVER
from rulewright.errors import IllegalAction
from rulewright.systems.vitality import turn
from rulewright.systems.vitality.actions import Timed, stabilize
from rulewright.systems.vitality.attack import Attack, deal_damage, lowest_near_miss, roll_to_hit
from rulewright.systems.vitality.book import BOOK, MANA, WOUNDS
from rulewright.systems.vitality.d20 import check_of
from rulewright.systems.vitality.fighter import Fighter, own
from rulewright.systems.vitality.opportunity import survives_opportunities
from rulewright.systems.vitality.sheet import Power, Strike

CASTING: Final = BOOK.rule(
    "spell.casting-check", "Casting is d20 + Magic, against a DC or a foe's passive defense."
)
FAILURE: Final = BOOK.rule(
    "spell.casting-failure", "Short by 5 or more, a spell is not cast. Short by less, it is wasted."
)
MANEUVERING: Final = BOOK.rule(
    "action.maneuver", "A maneuver is an attack with Brawl that gives a condition, and no damage."
)

NEAR_MISS_DOES_HALF: Final = BOOK.choice("spell-near-miss", "half")
CASTS_AND_THEN_ATTACKS: Final = BOOK.choice("spell-roll", "two")

CASTING_ROLL: Final = BOOK.purpose("Magic")
MENDING_ROLL: Final = BOOK.purpose("mending")


@final
class _Using(Timed):
    def powers(self, who: Combatant) -> list[Power]:
        character = own(who).character
        return character.spells if self is CAST else character.maneuvers

    def power(self, order: Order) -> Power:
        return self.powers(order.who)[order.detail]

    def details(self, who: Combatant) -> list[str]:
        return [each.name for each in self.powers(who)]

    def has_a_usual_detail(self) -> bool:
        return False

    def aim(self, order: Order) -> i64:
        power = self.power(order)
        return A_FOE if power.strike is not None else A_FRIEND if power.reach else ONESELF

    def reach(self, order: Order) -> i64:
        return self.power(order).reach

    def time(self, order: Order) -> i64:
        return self.power(order).time

    def cost(self, order: Order) -> str:
        mana = self.power(order).mana
        return super().cost(order) + (f" and {mana} mana" if mana else "")

    def objection(self, order: Order) -> IllegalAction | None:
        who, power = order.who, self.power(order)
        if MANA.left(who) < power.mana:
            return self.refuse(f"{power.name} takes {power.mana} mana, of {MANA.left(who)}")
        return None

    def do(self, order: Order) -> None:
        who, target, power = own(order.who), own(order.target), self.power(order)
        strike = power.strike
        if self is not CAST:
            assert strike is not None
            attack = Attack(who, target, strike)
            roll_to_hit(attack)
            if attack.hits:
                _give_condition(who, target, power, is_halved=False)
        elif power.time == turn.SWIFT or survives_opportunities(who):
            _cast(who, target, power)


def _cast(who: Fighter, target: Fighter, spell: Power) -> None:
    strike, rulings = spell.strike, who.fight.rulings
    if strike is not None and CASTS_AND_THEN_ATTACKS not in rulings:
        _attack_with(who, target, spell, strike)
        return
    if who.fight.listening:
        who.report(CASTING, f"tries {spell.name}" + f" on {target.name}" * (target is not who))
    die, bonus = check_of(who, "Magic")
    needed = spell.difficulty - bonus.value
    near_from = lowest_near_miss(needed)
    roll = attempt(who, CASTING, CASTING_ROLL, die, bonus, spell.difficulty, near_from)
    is_halved = not roll.at_least(needed)
    if not _is_cast(who, spell, not is_halved, roll.at_least(near_from)):
        return
    if strike is None:
        _mend(who, target, spell, is_halved)
        _give_condition(who, target, spell, is_halved)
        return
    attack = Attack(who, target, strike)
    attack.is_halved = is_halved
    roll_to_hit(attack)
    if attack.hits:
        _land(attack, spell)


def _attack_with(who: Fighter, target: Fighter, spell: Power, strike: Strike) -> None:
    """One roll both casts it and hits."""
    attack = Attack(who, target, strike)
    roll = roll_to_hit(attack, minds_a_near_miss=True)
    is_near = attack.hits or roll.at_least(attack.near_miss_from)
    if _is_cast(who, spell, attack.hits, is_near):
        attack.is_halved, attack.hits = not attack.hits, True
        _land(attack, spell)


def _is_cast(who: Fighter, spell: Power, has_passed: bool, is_near: bool) -> bool:
    """Whether it has any effect. It takes its mana unless it has failed outright."""
    if not is_near:
        who.tell(FAILURE, "fails to cast the spell")
        return False
    MANA.drain(who, spell.mana)
    if has_passed or NEAR_MISS_DOES_HALF in who.fight.rulings:
        return True
    who.tell(FAILURE, "casts the spell, to no effect")
    return False


def _land(attack: Attack, spell: Power) -> None:
    if attack.strike.twice_its_mean > 0:
        deal_damage(attack)
    _give_condition(attack.striker, attack.struck, spell, attack.is_halved)


def _mend(who: Fighter, target: Fighter, spell: Power, is_halved: bool) -> None:
    dice, bonus = spell.healing, spell.healing_bonus
    if dice is None:
        return
    rolled = who.roll(MENDING_ROLL, dice).value
    regained = WOUNDS.restore(target, max(rolled + bonus.value, i64(0)) // (1 + i64(is_halved)))
    if who.fight.listening:
        working = bonus.on_top_of(dice, rolled) + ", halved" * is_halved
        target.report(CASTING, f"regains {regained} of its Wounds: {working}", "is mended")
    target.settle()
    stabilize(target)


def _give_condition(who: Fighter, target: Fighter, power: Power, is_halved: bool) -> None:
    """Half of its effect is half of its value or, if it has none, of its time."""
    condition, value, rounds = power.condition, power.value, power.rounds
    if condition is None or not target.is_standing:
        return
    if is_halved:
        value, rounds = value // 2, rounds if value else (rounds + 1) // 2
    target.suffer(condition, value, who.fight.now + rounds if rounds else NEVER, who.id)


CAST: Final = _Using("cast", CASTING, A_FOE)
MANEUVER: Final = _Using("maneuver", MANEUVERING, A_FOE)
