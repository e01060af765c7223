"""The characters of an encounter, from its own tables and from the files that those name."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulewright.engine.game import Game
from rulewright.engine.schema import CharacterFile
from rulewright.engine.system import System
from rulewright.errors import InputError, Problems, about
from rulewright.files.bestiary import Bestiary
from rulewright.files.characters import character_keys
from rulewright.files.documents import Document, checked, file_named, find, read
from rulewright.files.encounter_schema import MAX_COMBATANTS, SideFile, member_schema
from rulewright.files.house_rules import Shelf
from rulewright.files.likeness import changed
from rulewright.files.lineups import Recruit

_TOO_MANY = f"more than the limit of {MAX_COMBATANTS:,} combatants"


@dataclass(frozen=True)
class _Listed:
    side: int
    place: str
    in_file: Document
    inline: Document


class Members:
    """Their files are read first, since those may name house rules. Then they are `recruit`ed."""

    def __init__(
        self,
        system: System[Any, Any],
        sides: list[SideFile],
        folder: Path,
        shelf: Shelf,
        problems: Problems,
    ) -> None:
        self.tables: list[list[Document]] = [[] for _ in sides]  # each complete in itself
        self._system = system
        character_file: type[CharacterFile] = system.character_file
        self._schema = member_schema(character_file)
        self._problems = problems
        self._listed: list[_Listed] = []
        if sum(len(side.member) for side in sides) > MAX_COMBATANTS:
            raise InputError(_TOO_MANY)
        for index, side in enumerate(sides):
            for seat, table in enumerate(side.member, start=1):
                label = find(table, "name") or find(table, "like") or seat
                place = f"side {side.name!r} > member {label!r:.60}"
                with problems.about(place):
                    self._read(index, place, table, folder, shelf)

    def _read(self, side: int, place: str, table: Document, folder: Path, shelf: Shelf) -> None:
        inline, in_file = self._schema.with_known_spellings(table), {}
        if "file" in inline:
            if "like" in inline:
                raise InputError("give `file` or `like`, not both")
            with about("file"):
                path = file_named(inline.pop("file"), folder)
            document = read(path)
            with about(str(path)):
                in_file = character_keys(document, self._system)
            shelf.add(find(document, "rules"), path.parent, f"{path}: rules")
            place += f": {path}"
        self._listed.append(_Listed(side, place, in_file, inline))

    def recruit(self, game: Game, bestiary: Bestiary) -> list[Recruit]:
        recruits: list[Recruit] = []
        for listed in self._listed:
            with self._problems.about(listed.place), Problems() as own:
                if listed.in_file:
                    keys = changed(bestiary.resolve(listed.in_file), listed.inline)
                else:
                    keys = bestiary.resolve(listed.inline)
                if member := checked(self._schema, keys, own):
                    bestiary.remember(keys | {"name": member.name})
                    self.tables[listed.side].append(keys)
                    character = None
                    with own.about():  # its place and its orders can be checked all the same
                        character = self._system.build(member, game)
                    recruits.append(Recruit(listed.side, member, character))
        if sum(each.member.count for each in recruits) > MAX_COMBATANTS:
            raise InputError(_TOO_MANY)
        return recruits
