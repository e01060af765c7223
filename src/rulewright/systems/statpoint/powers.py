"""Using a skill, and casting a spell."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.orders import A_FOE, A_FRIEND, ONESELF, Order
from rulewright.engine.state import NEVER
from rulewright.errors import IllegalAction
from rulewright.systems.statpoint.attack import Attack, make
from rulewright.systems.statpoint.book import BOOK, HP, SPECIAL
from rulewright.systems.statpoint.fighter import Fighter, own
from rulewright.systems.statpoint.sheet import WHOLE, Power, Throw, in_tenths
from rulewright.systems.statpoint.striking import reluctance
from rulewright.systems.statpoint.turn import MainAction

POWERS: Final = BOOK.rule(
    "core.skills-and-spells", "Each takes the action. A skill costs special, and a spell magic."
)

HEALING_ROLL: Final = BOOK.purpose("healing")


@final
class _Using(MainAction):
    def powers(self, who: Combatant) -> list[Power]:
        character = own(who).character
        return character.skills if self is USE else character.spells

    def power(self, order: Order) -> Power:
        return self.powers(order.who)[order.detail]

    def details(self, who: Combatant) -> list[str]:
        return [each.rule.name for each in self.powers(who)]

    def has_a_usual_detail(self) -> bool:
        return False

    def aim(self, order: Order) -> i64:
        power = self.power(order)
        return A_FOE if power.attacks else A_FRIEND if power.reach else ONESELF

    def reach(self, order: Order) -> i64:
        power = self.power(order)
        return (power.strike or own(order.who).weapon).reach if power.attacks else power.reach

    def cost(self, order: Order) -> str:
        power = self.power(order)
        return f"the action and {power.cost} {power.pool.name}"

    def objection(self, order: Order) -> IllegalAction | None:
        who, power = own(order.who), self.power(order)
        if not who.can_afford(power):
            cost = f"{power.cost} {power.pool.name}"
            return self.refuse(f"{power.rule.name} takes {cost}, of {power.pool.left(who)}")
        if power.is_melee_only and who.weapon.is_ranged:
            return IllegalAction(power.rule.id, f"{power.rule.name} needs a melee weapon")
        return reluctance(order) if power.attacks else None

    def do(self, order: Order) -> None:
        who, target, power = own(order.who), own(order.target), self.power(order)
        paid = power.pool.drain(who, power.cost)
        if who.fight.listening:
            deed = f"{self.name}s {power.rule.name}"
            left = f"for {paid} {power.pool.name}, leaving {power.pool.left(who)}"
            who.report(power.rule, f"{deed}, {left}", deed)
        if not power.attacks:
            _take_effect(who, power, target, target)
        for earlier in range(power.attacks):
            if not earlier or (who.can_act and target.is_standing):
                _attack(who, power, target)


def _attack(who: Fighter, power: Power, target: Fighter) -> None:
    attack = Attack(who, target, power.strike or who.weapon)
    attack.to_hit.add(power.to_hit, power.rule)
    attack.more_damage = power.more_damage
    make(attack)
    if attack.hits:
        _take_effect(who, power, who, target)


def _take_effect(who: Fighter, power: Power, patient: Fighter, target: Fighter) -> None:
    if power.healing is not None:
        _heal(who, patient, power.healing, power.tenths)
    if power.condition is not None and target.is_standing:
        expires = who.fight.now + power.rounds if power.rounds else NEVER
        target.suffer(power.condition, power.value, expires, who.id)


def _heal(who: Fighter, patient: Fighter, healing: Throw, tenths: i64) -> None:
    rolled = who.roll(HEALING_ROLL, healing.dice).value
    regained = HP.restore(patient, max(rolled + healing.bonus.value, i64(0)) * tenths // WHOLE)
    if who.fight.listening:
        working = healing.bonus.on_top_of(healing.dice, rolled)
        working += "" if tenths == WHOLE else f", times caster level {in_tenths(tenths)}"
        deed = f"regains {regained} hp, and has {HP.left(patient)}: {working}"
        patient.report(healing.rule, deed, "is healed")
    patient.settle()


USE: Final = _Using("use", POWERS, A_FOE)
CAST: Final = _Using("cast", POWERS, A_FOE)


def order_for(who: Fighter, power: Power, target: Fighter) -> Order:
    return Order(who, USE if power.pool is SPECIAL else CAST, target, power.place)
