"""The smallest fights that show a rule."""

from collections.abc import Iterable
from typing import Any

from rulewright.engine.answerers.scripted import scripted
from rulewright.engine.combatant import Combatant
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
