"""The plain game's one way to attack, for `odds`."""

from rulewright.engine.options import Blow, Option
from rulewright.engine.turns import Wish
from rulewright.systems.plain.rules import Attack, Fighter, deal_damage, roll_to_hit


def options(actor: Fighter, target: Fighter) -> list[Option]:
    def play() -> Blow:
        attack = Attack(actor, target)
        return Blow(hit=True, damage=deal_damage(attack)) if roll_to_hit(attack) else Blow(False)

    choices = {
        f"attack, {feat.name}{detail}": yeses
        for feat in actor.character.feats
        for detail, yeses in feat.choices.items()
    }
    noes = {question: 0 for yeses in choices.values() for question in yeses}
    with_feats = [Option(name, play, noes | yeses) for name, yeses in choices.items()]
    return [Option("attack", play, noes, wishes=[Wish("attack", target.id)]), *with_feats]
