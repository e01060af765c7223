"""Carrying a live fight over to other characters or rules."""

from collections.abc import Callable

from rulewright.table.play import Play
from rulewright.table.position import LineKind
from rulewright.table.setups import Setup, build


def recast(
    play: Play,
    text: str,
    setup: Setup,
    then: Callable[[], object] = tuple,
    kind: LineKind = "override",
) -> None:
    """Its combatants are new objects from here on, with the same ids."""
    encounter, old = build(setup), play.setup
    play.rewind()
    for who in play.fight.combatants:
        play.steward.prepare_for(who, encounter.lineup.entrants[who.id].character)
    lapsed = play.take_up(setup, encounter, play.fight.snapshot().by_name())
    play.notes += [f"{id} is no longer a rule, so its effects end." for id in sorted({*lapsed})]
    was, now = ((each.layout["system"], each.rules, each.rulings) for each in (old, setup))
    has_new_rules = was != now

    def deed() -> None:
        for who in play.fight.combatants:
            play.steward.refit(who)
        for who, before, after in zip(play.fight.combatants, old.roles, setup.roles, strict=False):
            if has_new_rules or before != after:
                play.settle([who])
        then()

    play.intervene(text, deed, kind, may_wait=False)  # as an errand, it would be done twice
