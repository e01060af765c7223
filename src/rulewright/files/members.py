"""The characters of an encounter, from its own tables and from the files that those name."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulewright.engine.game import Game
from rulewright.engine.schema import CharacterFile
from rulewright.engine.system import System
from rulewright.errors import InputError, Problems, about
from rulewright.files.bestiary import Bestiary
from rulewright.files.characters import character_keys
from rulewright.files.documents import Document, checked, file_named, find, read
from rulewright.files.encounter_schema import MAX_COMBATANTS, Member, SideFile, member_schema
from rulewright.files.house_rules import Shelf
from rulewright.files.likeness import changed
from rulewright.files.lineups import Recruit
from rulewright.names import fold

_TOO_MANY = f"more than the limit of {MAX_COMBATANTS:,} combatants"


@dataclass
class _Listed:
    side: int
    place: str
    label: str
    inline: Document
    in_file: Document = field(default_factory=dict)
    is_read: bool = False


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
                listed = _Listed(index, place, str(label), inline=table)
                self._listed.append(listed)
                with problems.about(place):
                    self._read(listed, folder, shelf)

    def _read(self, listed: _Listed, folder: Path, shelf: Shelf) -> None:
        inline = self._schema.with_known_spellings(listed.inline)
        if "file" in inline:
            if "like" in inline:
                raise InputError("give `file` or `like`, not both")
            with about("file"):
                path = file_named(inline.pop("file"), folder)
            document = read(path)
            with about(str(path)):
                listed.in_file = character_keys(document, self._system)
            shelf.add(find(document, "rules"), path.parent, f"{path}: rules")
            listed.place += f": {path}"
        listed.inline, listed.is_read = inline, True

    def recruit(self, game: Game, bestiary: Bestiary) -> list[Recruit]:
        """One who has problems gets no character, so that its place can still be checked."""
        recruits: list[Recruit] = []
        for listed in self._listed:
            member = character = None
            with self._problems.about(listed.place), Problems() as own:
                member = self._member(listed, bestiary, own) if listed.is_read else None
                character = None if member is None else self._system.build(member, game)
            recruits.append(Recruit(listed.side, member or _stand_in(listed), character))
        if sum(each.member.count for each in recruits) > MAX_COMBATANTS:
            raise InputError(_TOO_MANY)
        return recruits

    def _member(self, listed: _Listed, bestiary: Bestiary, problems: Problems) -> Member | None:
        if listed.in_file:
            keys = changed(bestiary.resolve(listed.in_file), listed.inline)
        else:
            keys = bestiary.resolve(listed.inline)
        member = checked(self._schema, keys, problems)
        if member is not None:
            bestiary.remember(keys | {"name": member.name})
            self.tables[listed.side].append(keys)
        return member


def _stand_in(listed: _Listed) -> Member:
    keys = {key: value for key, value in listed.inline.items() if fold(key) != "name"}
    return checked(Member, keys | {"name": listed.label}, Problems()) or Member(name="?")
