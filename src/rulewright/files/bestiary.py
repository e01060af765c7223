"""The creatures that `like` can name."""

from collections.abc import Iterable
from typing import Any

from rulewright.engine.game import Game
from rulewright.engine.schema import CharacterFile
from rulewright.engine.system import System
from rulewright.engine.written.house_rules import Source, latest
from rulewright.errors import FieldError, InputError, Problems
from rulewright.files.documents import Document, checked
from rulewright.files.likeness import changed
from rulewright.names import fold, unknown

MAX_ANCESTRY = 50


class Bestiary:
    """Those of the house rules, which are all checked at once, and any that are `remember`ed."""

    def __init__(
        self, system: System[Any, Any], game: Game, sources: Iterable[Source], problems: Problems
    ) -> None:
        self.characters: dict[str, Any] = {}
        self.creatures: dict[str, Document] = {}  # their keys in full
        self._schema: type[CharacterFile] = system.character_file
        self._tables: dict[str, Document] = {}
        entries = latest(sources, "creatures")
        for entry in entries:
            with problems.about(entry.place):
                keys = self._schema.with_known_spellings(entry.value)
                self._tables[fold(entry.name)] = {"name": entry.name} | keys
        for entry in entries:
            with problems.about(entry.place), Problems() as own:
                keys = self.resolve(self._tables.get(fold(entry.name), {}))
                if file := checked(self._schema, keys, own):
                    self.characters[entry.name] = system.build(file, game)
                    self.creatures[entry.name] = keys

    def remember(self, keys: Document) -> None:
        own = {key: value for key, value in keys.items() if key in self._schema.model_fields}
        self._tables.setdefault(fold(keys["name"]), own)

    def resolve(self, keys: Document) -> Document:
        """The keys in full, with no `like`, `more` or `without`."""
        ancestry = [keys]
        while (like := ancestry[-1].get("like")) is not None:
            parent = self._named(like)
            if any(parent is each for each in ancestry):
                names = " is like ".join(str(each["name"]) for each in [*ancestry[1:], parent])
                raise FieldError("like", f"this goes round in a circle: it is like {names}")
            if len(ancestry) > MAX_ANCESTRY:
                raise FieldError("like", f"more than the limit of {MAX_ANCESTRY} steps")
            ancestry.append(parent)
        resolved: Document = {}
        for changes in reversed(ancestry):
            resolved = changed(resolved, changes)
        return resolved

    def _named(self, name: object) -> Document:
        if not isinstance(name, str):
            raise FieldError("like", "should be a creature's name in quotes")
        if fold(name) not in self._tables:
            names = [str(table["name"]) for table in self._tables.values()]
            hint = "" if names else "; house rules list them under [creatures]"
            raise InputError(f"like: {unknown('creature', name, names)}{hint}")
        return self._tables[fold(name)]
