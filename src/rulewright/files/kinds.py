"""Telling which system a file is for, and what kind of file it is."""

from pathlib import Path
from typing import Any, Literal

from rulewright.engine.system import System
from rulewright.errors import InputError, about
from rulewright.files.documents import Document, file_named, find, name_from
from rulewright.files.games import is_game, load_game, parse_game
from rulewright.names import fold
from rulewright.systems import installed, load_system, own_games

Kind = Literal["character", "encounter", "house-rules", "campaign", "system"]


def system_named(name: str | Document, folder: Path = Path()) -> System[Any, Any]:
    """By its name, or if it is a user's own game, by its file in `folder` or that file's keys."""
    if isinstance(name, dict):
        return parse_game(name)
    if names_a_file(name):
        return load_game(file_named(name, folder))
    try:
        return load_system(name)
    except InputError as error:
        hint = "; or name a game of your own by its file, with .toml at the end"
        raise InputError(str(error) + hint * ("did you mean" not in str(error))) from None


def names_a_file(system: object) -> bool:
    return isinstance(system, str) and system.lower().endswith(".toml")


def as_named_from(folder: Path, system: str) -> str:
    """What a file in that folder calls the system that has this name in the present one."""
    return name_from(folder, system) if names_a_file(system) else system


def system_of(document: Document, folder: Path) -> System[Any, Any]:
    name = find(document, "system")
    with about("system"):
        if not isinstance(name, str | dict):
            known = f"{', '.join(installed())}, or the file of a game of your own"
            raise InputError(f"must be given at the top of the file: {known}")
        return system_named(name, folder)


def check_system(document: Document, system: System[Any, Any], folder: Path) -> None:
    """For a file that another has named, and that may leave `system` to that one."""
    if is_encounter(document):
        raise InputError("this is an encounter, which another file cannot bring in")
    if find(document, "game") is not None:
        raise InputError("this is a game, which another file names as its `system`")
    if find(document, "system") is not None:
        other = system_of(document, folder)
        if not other.is_same_game_as(system):
            raise InputError(f"system: this file is for {other.name}, not {system.name}")


def is_encounter(document: Document) -> bool:
    """A plural is enough to tell, so that the schema can go on to correct it."""
    return any(fold(key) in ("side", "sides") for key in document)


def kind_of(document: Document) -> Kind:
    """House rules have keys that no character has, or tables of tables. It reads no other file."""
    if is_encounter(document):
        return "encounter"
    if any(fold(key) in ("member", "members") for key in document):
        return "campaign"
    if is_game(document):
        return "system"
    of_rules, of_characters = _keys_of_each(document)
    for key, value in document.items():
        rows = [type(each) is dict for each in value.values()] if isinstance(value, dict) else []
        is_nested = any(rows) and find(value, "name") is None
        if fold(key) in of_rules - {"system"} and (is_nested or fold(key) not in of_characters):
            return "house-rules"
    return "character"


def _keys_of_each(document: Document) -> tuple[set[str], set[str]]:
    """Those of house rules, and those of characters. In a user's game, any number is a stat."""
    name, stats = find(document, "system"), []
    if isinstance(name, dict) or names_a_file(name):
        rules_file, character_file = own_games().file, own_games().character_file
        stats = ["weapons", *(key for key, each in document.items() if not isinstance(each, dict))]
    else:
        system = system_of(document, Path())
        rules_file, character_file = system.house_rules_file, system.character_file
    of_characters = {*map(fold, [*character_file.model_fields, *stats])} - {"include", "off"}
    return set(map(fold, rules_file.model_fields)), of_characters
