"""The smallest fights that show a rule."""

from collections.abc import Iterable
from typing import Any

from rulewright.engine.answerers.scripted import scripted
from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.fighter import Fighter
from rulewright.engine.rounds.steward import RoundSteward
from rulewright.engine.turns import Wish
from rulewright.files.documents import Document
from rulewright.files.encounters import Encounter, parse_encounter


def encounter(system: str, *sides: Document | list[Document], **keys: Any) -> Encounter:
    """A side is one character's keys or a list of them. `keys` are those of an encounter file."""
    tables = [{"name": f"Side {index}", "member": side} for index, side in enumerate(sides)]
    return parse_encounter({"system": system, "side": tables} | keys)


def stage(system: str, *sides: Document | list[Document], **keys: Any) -> list[Any]:
    """The combatants of such a fight, at its first moment and with its log on."""
    fight = encounter(system, *sides, **keys).start()
    fight.listening = True
    return fight.combatants


def play(anyone: Combatant, through: int, **script: Iterable[object]) -> None:
    """Runs the clock through a time. A roll that is not scripted, or is left over, fails."""
    with scripted(anyone.fight, **script):
        anyone.fight.play(through)


def act(
    who: Fighter,
    verb: str,
    target: Fighter | None = None,
    *details: str,
    **script: Iterable[object],
) -> None:
    """In a game of rounds: one action, which takes its time. An illegal one raises its refusal."""
    wish = Wish(verb, None if target is None else target.id, details)
    order = RoundSteward[Fighter]().order_for(who, wish)
    if refusal := order.refusal():
        raise refusal
    with scripted(who.fight, turn=[order], **script):
        who.clock.take_action(who)


def sheet_of(system: str, keys: Document, **house_rules: Any) -> dict[str, int | str]:
    """The values on the sheet of a character with these keys."""
    return encounter(system, keys, keys, rules=house_rules).sheets()[0].values
