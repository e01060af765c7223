"""Turning a `priorities` table into what a combatant plays by."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rulewright.engine.combatant import Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.game import Game
from rulewright.engine.priorities import TRAITS, Priorities, Priority
from rulewright.engine.rule import Rule
from rulewright.engine.written.scope import Scope
from rulewright.errors import InputError, Problems, about
from rulewright.files.encounter_schema import PrioritiesFile
from rulewright.names import look_up, spelling_in


def priorities_from(
    file: PrioritiesFile, game: Game, find: Callable[[str], list[int]]
) -> Priorities:
    """`find` gives the ids of the foes that go by a name."""
    go_for, use = [], []
    with about("priorities"), Problems() as problems:
        for target in file.go_for:
            with problems.about("go_for"):
                name = spelling_in(TRAITS, target.foe)
                named = None if name in TRAITS else find(name)
                go_for.append(Priority(name, _condition(target.when, game), named))
        for means in file.use:
            with problems.about("use"):
                use.append(Priority(means.action, _condition(means.when, game)))
    return Priorities(go_for, use, _in_words(file))


def check_uses(fight: Fight[Any], who: Combatant) -> None:
    """Only a fight knows what a combatant can do."""
    known = {name: name for name in fight.repertoire(who)}
    with about("priorities > use"), Problems() as problems:
        if not known:
            raise InputError("this system has no choice of actions or weapons")
        for priority in who.priorities.use:
            with problems.about():
                look_up("action or weapon", priority.name, known)


def _condition(text: str | None, game: Game) -> Callable[[Combatant, Combatant], bool] | None:
    if text is None:
        return None
    with about("when"):
        lexicon = game.lexicon
        if lexicon is None or (facing := lexicon.vocabulary.facing) is None:
            raise InputError("this system has no formulas")
        scope = Scope(lexicon, Rule("priority", ""), facing.setting, f"priorities: when = {text!r}")
        return partial(facing.holds, scope.settled(text, "to a tactic"))


def _in_words(file: PrioritiesFile) -> str:
    lists = {
        "go for": [(each.foe, each.when) for each in file.go_for],
        "use": [(each.action, each.when) for each in file.use],
    }
    return "; ".join(
        f"{verb} " + ", then ".join(f"{name} when {when}" if when else name for name, when in items)
        for verb, items in lists.items()
        if items
    )
