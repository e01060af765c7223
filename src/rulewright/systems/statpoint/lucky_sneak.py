"""An expert's sneak attack in plain sight."""

from typing import Final, final

from rulewright.dice.pool import Dice
from rulewright.engine.effects import Effect
from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.orders import A_FOE, Order
from rulewright.errors import IllegalAction
from rulewright.systems.statpoint.attack import make
from rulewright.systems.statpoint.book import BOOK
from rulewright.systems.statpoint.fighter import Fighter, own
from rulewright.systems.statpoint.rolls import rolls_under
from rulewright.systems.statpoint.sheet import Throw
from rulewright.systems.statpoint.striking import Striking

LUCKY_SNEAK: Final = BOOK.rule(
    "luck.sneak-attack",
    "An expert with Luck can try a sneak attack in plain sight, at -5% and 1% per 5 Luck.",
)
ONCE: Final = BOOK.rule("luck.sneak-attack-limit", "It has one such try at each foe.")
DAMAGE: Final = BOOK.rule(
    "luck.sneak-attack-damage", "That adds 1d4 at any level, and any other sneak attack's dice."
)

IS_A_ROLL_OF_ITS_OWN: Final = BOOK.choice("sneak-chance", "separate")
DASH_IS_NO_MINUS: Final = BOOK.choice("sneak-chance", "separate-from-five")

SNEAK_ROLL: Final = BOOK.purpose("sneak")
DICE: Final = Throw(DAMAGE, "lucky sneak attack", Dice(1, 4), Total())


def may_sneak_up_on(who: Fighter, foe: Fighter) -> bool:
    return who.character.lucky_sneak is not None and not who.has(ONCE, foe.id)


@final
class _Sneak(Striking):
    def objection(self, order: Order) -> IllegalAction | None:
        who, foe = own(order.who), order.target
        if who.character.lucky_sneak is None:
            return self.refuse(f"{who.name} is no expert with the use of Luck")
        if who.has(ONCE, foe.id):
            return IllegalAction(ONCE.id, f"{who.name} has already tried that on {foe.name}")
        return super().objection(order)

    def do(self, order: Order) -> None:
        attack = self.attack_for(order)
        who, foe, rulings = attack.striker, attack.struck, attack.striker.fight.rulings
        chance, is_unseen = who.character.lucky_sneak or Total(), True
        who.tell(LUCKY_SNEAK, "tries a sneak attack in plain sight")
        if not who.has(ONCE, foe.id):
            who.add_effect(Effect(ONCE, foe.id))
        if IS_A_ROLL_OF_ITS_OWN in rulings or DASH_IS_NO_MINUS in rulings:
            is_unseen = rolls_under(who, SNEAK_ROLL, chance, foe, attack.working)
        else:
            attack.to_hit.include(chance)
        if is_unseen:
            attack.more_damage, attack.is_sneaky = DICE, True
        make(attack)


SNEAK: Final = _Sneak("sneak attack", LUCKY_SNEAK, A_FOE)
