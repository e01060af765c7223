"""What a rule system offers to the rest of the program."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rulewright.engine.composing import Composer
from rulewright.engine.fight import Fight
from rulewright.engine.game import Game
from rulewright.engine.hexes import Grid, hex_at
from rulewright.engine.lineup import Lineup, Tactic
from rulewright.engine.options import Option
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.schema import CharacterFile
from rulewright.engine.sheet_lines import SheetLine as SheetLine
from rulewright.engine.steward import Steward
from rulewright.engine.written.house_rules import Source, apply_rulings
from rulewright.engine.written.schema import HouseRulesFile
from rulewright.errors import InputError, Problems

if TYPE_CHECKING:
    from rulewright.engine.advancement import Advancement
    from rulewright.engine.picks import Draft, Pick

File = TypeVar("File", bound=CharacterFile)
Character = TypeVar("Character")


@dataclass(frozen=True)
class System(Generic[File, Character]):
    """Installed through the entry point group `rulewright.systems`."""

    name: str
    book: Rulebook
    character_file: type[File]
    build: Callable[[File, Game], Character]  # raises InputError
    sheet: Callable[[Character], list[SheetLine]]
    start: Callable[[Lineup], Fight[Any]]
    tactics: Sequence[Tactic]  # the first is the default
    time_unit: str
    time_limit: int  # where a simulation gives up on a fight, unless the encounter says otherwise
    sample: Callable[[Random], dict[str, Any]]  # a random character's file, for the shared suite
    options: Callable[[Any, Any], Iterable[Option]]  # the ways for one combatant to attack another
    demo: Path | None = None  # an encounter
    grid: Grid = hex_at
    has_terrain: bool = False  # whether its rules and tactics obey a [map]
    has_referee: bool = False  # and surprise, morale, reinforcements and objectives
    draws_at_the_limit: bool = False  # or else such a fight counts as unfinished
    house_rules_file: type[HouseRulesFile] = HouseRulesFile
    amend: Callable[[Game, list[Source]], None] | None = None  # by the keys that it adds to that
    steward: Steward[Any] = field(default_factory=Steward)
    composer: Composer[Any, Any] | None = None  # if its players build combos
    advancement: Callable[[], "Advancement"] | None = None  # called, so that it can load late
    picks: Callable[["Draft"], Iterable["Pick"]] | None = None  # by default, `usual_picks`
    budget_key: str | None = None  # of a character, if it gives the points that it is built on
    definition: dict[str, Any] | None = None  # the contents of its file, if it is a user's own game

    @property
    def reference(self) -> str | dict[str, Any]:
        """What a document that is complete in itself gives as its `system`."""
        return self.definition or self.name

    def is_same_game_as(self, other: "System[Any, Any]") -> bool:
        """A user's own game stays that game when its file is edited."""
        return self.name == other.name and (self.definition is None) == (other.definition is None)

    def template(self, kind: str, named_as: str) -> str:
        """The text of a new file of that kind, in which `system` is to be `named_as`."""
        file = self.book.folder / "data" / f"new-{kind}.toml"
        if not file.is_file():
            raise InputError(f"{self.name} has no template for a file of the kind {kind}")
        return file.read_text("utf-8")

    @cached_property
    def creatures(self) -> dict[str, dict[str, Any]]:
        """Its ready characters and foes, by name."""
        return self.book.table("creatures")

    def game(self, house_rules: list[Source], problems: Problems) -> Game:
        """The system under these house rules, of which the later prevail, less their mistakes."""
        game = Game(self.book)
        game.house_rules.extend(source.name for source in house_rules if source.name)
        with problems.about():
            if self.amend is not None:
                self.amend(game, house_rules)
        for source in house_rules:
            with problems.about(source.label):
                apply_rulings(game, source.file)
        return game


# Checks a table against a schema and notes each problem, as `files.documents.checked` does.
Checker = Callable[[type[Any], dict[str, Any], Problems], Any]


@dataclass(frozen=True)
class OwnGames:
    """What is known of all the games that users define in a file, before any is read."""

    define: Callable[[dict[str, Any], Checker], System[Any, Any]]
    file: type[HouseRulesFile]
    character_file: type[CharacterFile]  # less the keys that each game adds
    template: Path
