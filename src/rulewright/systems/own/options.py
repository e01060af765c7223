"""Every way for one fighter to attack another, for `odds`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rulewright.engine.options import Blow, Option
from rulewright.engine.rounds.options import Way, options_for
from rulewright.engine.rounds.orders import A_FOE, Order
from rulewright.systems.own.actions import ATTACK, USE
from rulewright.systems.own.fighter import Fighter

_MOST_ATTACKS = 10


def options(actor: Fighter, target: Fighter) -> Iterator[Option]:
    character = actor.character
    actions = character.pace.actions.value(actor)
    for strike in character.strikes:
        order = Order(actor, ATTACK, target, strike.place)
        yield from options_for(Way(strike.name, [order], actor.renew_turn))
        if 1 < actions <= _MOST_ATTACKS and not len(strike.limits):
            name = f"{strike.name}, {actions} attacks"
            yield from options_for(Way(name, [order] * actions, actor.renew_turn))
    for place, power in enumerate(character.powers):
        if power.aim == A_FOE:
            way = Way(power.rule.name, [Order(actor, USE, target, place)], actor.renew_turn)
            for option in options_for(way):
                yield replace(option, play=partial(_by_what_it_does, option.play, target))


def _by_what_it_does(play: Callable[[], Blow], target: Fighter) -> Blow:
    """With no roll to hit, it hits if it does damage or leaves a condition."""
    taken, effects = target.taken, list(target.effects)
    play()
    damage = target.taken - taken
    return Blow(damage > 0 or list(target.effects) != effects, damage=damage)
