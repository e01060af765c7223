"""Automatic fire, which the text leans on and does not give, and the two techniques for it."""

from rulewright.engine.hexes import NOWHERE, axial
from rulewright.engine.rounds.orders import Order
from rulewright.engine.rule import Rule
from rulewright.systems.combo.book import ARMED, BOOK
from rulewright.systems.combo.combo import COMBO_SECONDS, alone
from rulewright.systems.combo.fighter import Fighter, own
from rulewright.systems.combo.flurry import Flurry, Swing, finish
from rulewright.systems.combo.sheet import Character
from rulewright.systems.combo.striking import Strike
from rulewright.systems.combo.technique import Technique
from rulewright.systems.combo.trees import OF_GUNS

AUTOMATIC_FIRE = BOOK.rule(
    "core.automatic-fire",
    "A burst is several shots, at 1 more range penalty. A spray is one at each in an area.",
)
SHOTS = BOOK.number("automatic-fire")
RADIUS = BOOK.number("automatic-area")

FIVE_ROUNDS_RAPID = Technique(
    "technique.five-rounds-rapid", "Five Rounds Rapid", "A burst adds no range penalty.", OF_GUNS
)
STRAFE = Technique(
    "technique.strafe", "Strafe", "A spray can be a line as long as its area is wide.", OF_GUNS
)


class _Fire(Strike):
    def __init__(self, name: str, rule: Rule, character: Character) -> None:
        guns = {each.name: alone(each) for each in character.weapons if each.row.automatic}
        super().__init__(name, rule, guns, COMBO_SECONDS)

    def do(self, order: Order) -> None:
        who, combo = own(order.who), self.combos[order.detail]
        flurry, (step,) = Flurry(who, combo, own(order.target)), combo.steps
        assert step.weapon is not None
        for victim in self.victims(who, flurry.target):
            flurry.swings.append(Swing(flurry, step, step.weapon, flurry.involve(victim)))
            self.shape(flurry.swings[-1])
        finish(flurry)

    def victims(self, who: Fighter, target: Fighter) -> list[Fighter]:
        """With no map, an area has the whole of its target's side."""
        others = [own(e) for e in who.fight.combatants if e.is_standing and e is not who]
        if target.hex == NOWHERE:
            return [each for each in others if each.side == target.side]
        near = [each for each in others if each.distance_to(target) <= who.fight.rulings[RADIUS]]
        return [each for each in near if who.sees(each.hex)]

    def shape(self, swing: Swing) -> None:
        swing.is_on_an_area = True


class _Burst(_Fire):
    def victims(self, who: Fighter, target: Fighter) -> list[Fighter]:
        return [target] * who.fight.rulings[SHOTS]

    def shape(self, swing: Swing) -> None:
        swing.extra_range = 0 if swing.user.character.picks[FIVE_ROUNDS_RAPID] else 1


class _Strafe(_Fire):
    """Along whichever line through its target has the most foes and the fewest friends."""

    def victims(self, who: Fighter, target: Fighter) -> list[Fighter]:
        def line(across: int, along: int) -> list[Fighter]:
            return [each for each, (x, y) in offsets.items() if x * along == y * across]

        column, row = axial(target.hex)
        places = {each: axial(each.hex) for each in super().victims(who, target)}
        offsets = {each: (x - column, y - row) for each, (x, y) in places.items()}
        lines = [line(*step) for step in ((1, 0), (0, 1), (1, 1), (1, -1))]
        return max(lines, key=lambda each: sum(1 if e.side != who.side else -1 for e in each))


def offer_automatic_fire(character: Character) -> None:
    if any(each.row.automatic for each in character.weapons):
        character.actions.append(_Burst("burst", AUTOMATIC_FIRE, character))
        character.actions.append(_Fire("spray", AUTOMATIC_FIRE, character))


@STRAFE.on(ARMED)
def strafe(character: Character) -> None:
    if any(each.row.automatic for each in character.weapons):
        character.actions.append(_Strafe("strafe", STRAFE, character))
