"""The text that a new file starts with. `reference` is how that file is to name its system."""

from typing import Any

from rulewright.editing.transcribing import transcribed
from rulewright.engine.system import System
from rulewright.errors import InputError, Problems
from rulewright.files.bestiary import Bestiary
from rulewright.files.documents import Document, parse
from rulewright.files.kinds import Kind
from rulewright.names import look_up

# With none of these keys, a file would pass for a character.
MARKS: dict[Kind, Document] = {
    "encounter": {"side": []},
    "campaign": {"member": []},
    "house-rules": {"rulings": {}},
}
_LEAST: dict[Kind, Document] = {
    "character": {"name": "New hero"},
    "encounter": {"name": "New encounter", "side": [{"name": "Party"}, {"name": "Foes"}]},
    "campaign": {"name": "New party"} | MARKS["campaign"],
    "house-rules": {"name": "New house rules"} | MARKS["house-rules"],
}


def from_nothing(system: System[Any, Any], kind: Kind, reference: str) -> str:
    """A character has the template's points to spend, where its system leaves those to a key."""
    keys = {"system": reference} | _LEAST[kind]
    if kind == "character" and (usual := template(system, kind, reference)):
        keys |= {key: each for key, each in parse(usual).items() if key == system.budget_key}
    return transcribed("", keys)


def from_a_ready_one(system: System[Any, Any], name: str, reference: str) -> str:
    """With its keys in full, so that each can be changed."""
    with Problems() as problems:
        creatures = Bestiary(system, system.game([], problems), [], problems).creatures
    return transcribed("", {"system": reference} | look_up("creature", name, creatures))


def template(system: System[Any, Any], kind: Kind, reference: str = "") -> str | None:
    try:
        return system.template(kind, reference)
    except InputError:
        return None
