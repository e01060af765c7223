"""An encounter: who fights whom, where, and under which rulings."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from rulewright.engine.fight import Fight
from rulewright.engine.hexes import NOWHERE, hex_at
from rulewright.engine.lineup import Entrant, Lineup
from rulewright.engine.rulings import Rulings
from rulewright.engine.schema import CharacterFile
from rulewright.engine.system import System
from rulewright.errors import FieldError, InputError
from rulewright.files.characters import Sheet, character_keys, is_encounter, system_of
from rulewright.files.documents import Document, blame, read
from rulewright.files.encounter_schema import (
    MAX_COMBATANTS,
    EncounterFile,
    Member,
    SideFile,
    member_schema,
)
from rulewright.files.placement import Spot, place
from rulewright.names import fold, look_up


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
    _check_sides(file.side)
    with blame("rulings"):
        rulings = Rulings(system.book.rulings, file.rulings)

    reader = _MemberReader(system, rulings, folder)
    sides = [reader.read_side(index, side) for index, side in enumerate(file.side)]
    if reader.problems:
        raise InputError("\n".join(reader.problems))
    names = list(_numbered([entrant.name for entrant in reader.entrants]))
    hexes = place(
        [replace(spot, name=name) for spot, name in zip(reader.spots, names, strict=True)]
    )
    entrants = [
        replace(entrant, name=name, hex=hex)
        for entrant, name, hex in zip(reader.entrants, names, hexes, strict=True)
    ]
    return Encounter(
        name=file.name or name,
        system=system,
        lineup=Lineup([side.name for side in file.side], entrants, rulings),
        time_limit=file.time_limit or system.time_limit,
        document=file.model_dump(mode="json", exclude_none=True) | {"side": sides},
    )


def _check_sides(sides: list[SideFile]) -> None:
    if len(sides) < 2:
        raise FieldError("side", "a fight needs at least two [[side]] tables")
    for name, count in Counter(side.name for side in sides).items():
        if count > 1:
            raise FieldError("side", f"{count} sides are named {name!r}")


class _MemberReader:
    """Gathers the combatants of each side, and the problems of every member that has any."""

    def __init__(self, system: System[Any, Any], rulings: Rulings, folder: Path) -> None:
        self.entrants: list[Entrant] = []
        self.spots: list[Spot] = []
        self.problems: list[str] = []
        self._system = system
        self._rulings = rulings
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
                    self._add(index, side, self._schema.model_validate(members[-1]))
            except InputError as error:
                self.problems.append(str(error))
            if len(self.entrants) > MAX_COMBATANTS:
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

    def _add(self, side_index: int, side: SideFile, member: Member) -> None:
        tactics = {tactic.name: tactic for tactic in self._system.tactics}
        with blame("tactic"):
            tactic = look_up("tactic", member.tactic or side.tactic or next(iter(tactics)), tactics)
        if len(member.at) not in (0, 1, member.count):
            raise FieldError("at", f"{len(member.at)} positions for a count of {member.count}")
        character = self._system.build(member, self._rulings)
        positions = member.at or (side.at,)
        for copy in range(member.count):
            position = positions[min(copy, len(positions) - 1)]
            hex = None if position is None else hex_at(*position)
            self.spots.append(Spot(member.name, side_index, hex, exact=copy < len(member.at)))
            self.entrants.append(Entrant(member.name, side_index, character, tactic, NOWHERE))


def _numbered(names: list[str]) -> Iterator[str]:
    """Tells namesakes apart: Lizardman 1, Lizardman 2."""
    counts = Counter(fold(name) for name in names)
    last: Counter[str] = Counter()
    for name in names:
        if counts[fold(name)] == 1:
            yield name
            continue
        last[fold(name)] += 1
        while fold(f"{name} {last[fold(name)]}") in counts:
            last[fold(name)] += 1
        yield f"{name} {last[fold(name)]}"
