"""The plain game's one way to attack, for `odds`."""

from rulewright.engine.options import Blow, Option
from rulewright.systems.plain.rules import Attack, Fighter, deal_damage, roll_to_hit


def options(actor: Fighter, target: Fighter) -> list[Option]:
    def play() -> Blow:
        attack = Attack(actor, target)
        return Blow(hit=True, damage=deal_damage(attack)) if roll_to_hit(attack) else Blow(False)

    return [Option("attack", play)]
