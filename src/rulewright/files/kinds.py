"""Telling which system a file is for, and what kind of file it is."""

from typing import Any, Literal

from rulewright.engine.system import System
from rulewright.errors import InputError, about
from rulewright.files.documents import Document, find
from rulewright.names import fold
from rulewright.systems import installed, load_system

Kind = Literal["character", "encounter", "house-rules", "campaign"]


def system_of(document: Document) -> System[Any, Any]:
    name = find(document, "system")
    with about("system"):
        if not isinstance(name, str):
            raise InputError(f"must be given at the top of the file: {' or '.join(installed())}")
        return load_system(name)


def check_system(document: Document, system: System[Any, Any]) -> None:
    """For a file that another has named, and that may leave `system` to that one."""
    if is_encounter(document):
        raise InputError("this is an encounter, which another file cannot bring in")
    if find(document, "system") is not None and (other := system_of(document)) is not system:
        raise InputError(f"system: this file is for {other.name}, not {system.name}")


def is_encounter(document: Document) -> bool:
    """A plural is enough to tell, so that the schema can go on to correct it."""
    return any(fold(key) in ("side", "sides") for key in document)


def kind_of(document: Document) -> Kind:
    """House rules have keys that no character has, or tables of tables."""
    if is_encounter(document):
        return "encounter"
    if any(fold(key) in ("member", "members") for key in document):
        return "campaign"
    system = system_of(document)
    of_rules = set(map(fold, system.house_rules_file.model_fields))
    of_characters = set(map(fold, system.character_file.model_fields))
    for key, value in document.items():
        is_nested = isinstance(value, dict) and any(type(each) is dict for each in value.values())
        if fold(key) in of_rules - {"system"} and (is_nested or fold(key) not in of_characters):
            return "house-rules"
    return "character"
