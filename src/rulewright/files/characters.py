"""A character's own file."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from rulewright.engine.game import Game
from rulewright.engine.system import SheetLine, System
from rulewright.errors import InputError
from rulewright.files.documents import Document, blame, find, read
from rulewright.names import fold
from rulewright.systems import installed, load_system


@dataclass(frozen=True)
class Sheet:
    name: str
    system: str
    lines: list[SheetLine]

    @property
    def values(self) -> dict[str, int | str]:
        return {line.name: line.value for line in self.lines}


def load_sheet(path: str | PathLike[str]) -> Sheet:
    """The numbers of the character in a file, each with its reasons."""
    document = read(Path(path))
    with blame(str(path)):
        system = system_of(document)
        file = system.character_file.model_validate(character_keys(document, system))
        character = system.build(file, Game(system.book, {}))
    return Sheet(file.name, system.name, system.sheet(character))


def system_of(document: Document) -> System[Any, Any]:
    name = find(document, "system")
    with blame("system"):
        if not isinstance(name, str):
            raise InputError(f"must be given at the top of the file: {' or '.join(installed())}")
        return load_system(name)


def character_keys(document: Document, system: System[Any, Any]) -> Document:
    """A character file's keys, less `system`, which it may leave to the encounter."""
    if is_encounter(document):
        raise InputError("this is an encounter, not a character")
    if find(document, "system") is not None and (other := system_of(document)) is not system:
        raise InputError(f"system: this character is for {other.name}, not {system.name}")
    own = {key: value for key, value in document.items() if fold(key) != "system"}
    keys: Document = system.character_file.with_known_spellings(own)
    return keys


def is_encounter(document: Document) -> bool:
    """A plural is enough to tell, so that the schema can go on to correct it."""
    return any(fold(key) in ("side", "sides") for key in document)
