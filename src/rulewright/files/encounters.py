"""An encounter: who fights whom, where, and under which rulings."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from rulewright.engine.fight import Fight
from rulewright.engine.game import Game
from rulewright.engine.lineup import Lineup
from rulewright.engine.schema import CharacterFile
from rulewright.engine.system import System
from rulewright.errors import FieldError, InputError
from rulewright.files.characters import Sheet, character_keys, is_encounter, system_of
from rulewright.files.documents import Document, blame, read
from rulewright.files.encounter_schema import (
    MAX_COMBATANTS,
    EncounterFile,
    SideFile,
    member_schema,
)
from rulewright.files.lineups import Recruit, draw_up
from rulewright.names import look_up


@dataclass(frozen=True)
class Encounter:
    name: str
    system: System[Any, Any]
    lineup: Lineup
    time_limit: int
    document: Document  # complete in itself: it names no other file

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled objects do not pickle, so a worker is sent the description to build from."""
        return parse_encounter, (self.document, self.name)

    def start(self) -> Fight[Any]:
        """A new fight, at its first moment and with no dice yet."""
        return self.system.start(self.lineup)

    def sheet(self, name: str) -> Sheet:
        entrant = look_up("combatant", name, {each.name: each for each in self.lineup.entrants})
        return Sheet(entrant.name, self.system.name, self.system.sheet(entrant.character))


def load_encounter(path: str | PathLike[str]) -> Encounter:
    file = Path(path)
    document = read(file)
    with blame(str(file)):
        return parse_encounter(document, file.stem, file.parent)


def parse_encounter(
    document: Document, name: str = "encounter", folder: Path = Path()
) -> Encounter:
    """An encounter from data shaped like its file. Characters' files are found from `folder`."""
    system = system_of(document)
    if not is_encounter(document):
        raise InputError("has no [[side]] tables, so it is not an encounter")
    file = EncounterFile.model_validate(document)
    with blame("rulings"):
        game = Game(system.book, file.rulings)

    reader = _MemberReader(system, game, folder)
    sides = [reader.read_side(index, side) for index, side in enumerate(file.side)]
    if reader.problems:
        raise InputError("\n".join(reader.problems))
    return Encounter(
        name=file.name or name,
        system=system,
        lineup=draw_up(file, reader.recruits, game, system),
        time_limit=file.time_limit or system.time_limit,
        document=file.model_dump(mode="json", exclude_none=True) | {"side": sides},
    )


class _MemberReader:
    """Gathers the combatants of each side, and the problems of every member that has any."""

    def __init__(self, system: System[Any, Any], game: Game, folder: Path) -> None:
        self.recruits: list[Recruit] = []
        self.problems: list[str] = []
        self._system = system
        self._game = game
        self._folder = folder
        character_file: type[CharacterFile] = system.character_file
        self._schema = member_schema(character_file)

    def read_side(self, index: int, side: SideFile) -> Document:
        """Gives the side's table again, with each character's file written into it."""
        members = []
        for seat, table in enumerate(side.member[: MAX_COMBATANTS + 1], start=1):
            label = table.get("name", seat)
            try:
                with blame(f"side {side.name!r} > member {label!r:.60}"):
                    members.append(self._with_its_file(table))
                    member = self._schema.model_validate(members[-1])
                    character = self._system.build(member, self._game)
                    self.recruits.append(Recruit(index, member, character))
            except InputError as error:
                self.problems.append(str(error))
            if sum(each.member.count for each in self.recruits) > MAX_COMBATANTS:
                raise InputError(f"more than the limit of {MAX_COMBATANTS:,} combatants")
        return side.model_dump(mode="json", exclude_none=True) | {"member": members}

    def _with_its_file(self, table: Document) -> Document:
        """Keys in the encounter replace the same keys in the character's file."""
        inline = self._schema.with_known_spellings(table)
        name = inline.pop("file", None)
        if name is None:
            return inline
        if not isinstance(name, str) or not name.isprintable():
            raise FieldError("file", "should be a file's name in quotes")
        path = self._folder / name
        document = read(path)
        with blame(str(path)):
            keys = character_keys(document, self._system)
            self._system.character_file.model_validate(keys)
        return keys | inline
