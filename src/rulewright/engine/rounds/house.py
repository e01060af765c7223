"""Bringing house rules into a game of rounds. The system's own data goes first, in the same way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

from rulewright.engine.game import Game
from rulewright.engine.rounds.condition import Condition
from rulewright.engine.rounds.schema import HouseCondition, HouseFeat, RoundsHouseRules
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.written.house_rules import (
    Entry,
    Source,
    add_pools,
    entries,
    latest,
    rules_of,
)
from rulewright.engine.written.reading import ReadPart
from rulewright.engine.written.schema import HouseRulesFile
from rulewright.engine.written.scope import Lexicon
from rulewright.engine.written.vocabulary import Vocabulary
from rulewright.engine.written.writer import write
from rulewright.errors import InputError, Problems


class Written(Rule):
    """A feat or the like that is data. A system reads any keys of its own from the `row`."""

    def __init__(self, id: str, name: str, row: HouseFeat) -> None:
        super().__init__(id, row.text, name)
        self.row: Any = row
        self.is_optional = True


@dataclass(frozen=True)
class Amender:
    """A system's `amend`. Its own data is `data/tables.toml`, shaped like a house-rules file."""

    book: Rulebook
    file: type[RoundsHouseRules[Any, Any]]
    vocabulary: Vocabulary
    tables: Callable[[list[Source], Problems], object]  # gives `Game.tables`
    # The sections that hold rules, and the kind of each, which begins its id.
    kinds: Mapping[str, str] = field(
        default_factory=lambda: {"conditions": "condition", "feats": "feat"}
    )

    # Checks what a house rule's row refers to, once all is there.
    vet: Callable[[Game, Entry], None] = lambda game, entry: None
    write: Callable[[ReadPart], object] = write  # for a system with moments that are no stages

    @cached_property
    def own_data(self) -> Source:
        path = self.book.folder / "data" / "tables.toml"
        return Source(str(path), self.file.model_validate(self.book.table("tables")))

    def __call__(self, game: Game, house_rules: list[Source]) -> None:
        """Everything is named first, so that any formula can refer to anything."""
        sources = [self.own_data, *house_rules]
        lexicon = game.lexicon = Lexicon(game, self.vocabulary)
        written = []
        with Problems() as problems:
            game.tables = self.tables(sources, problems)
            for section, kind in self.kinds.items():
                for entry in latest(sources, section):
                    with problems.about(entry.place):
                        game.add(rule := self._declared(entry, kind, game), entry.label)
                        written.append((entry, rule))
            with problems.about():
                add_pools(lexicon, sources)
            for entry, rule in written:
                for number, part in enumerate([entry.value, *entry.value.also]):
                    with problems.about(entry.place + f": also {number}" * bool(number)):
                        self.write(ReadPart(lexicon, rule, part, entry.place, number))
            if not problems.found:
                self._vet_all(game, house_rules, problems)

    def _vet_all(self, game: Game, house_rules: list[Source], problems: Problems) -> None:
        sections = [
            each for each in self.file.model_fields if each not in HouseRulesFile.model_fields
        ]
        for source, section in product(house_rules, sections):
            rows = getattr(source.file, section)
            for entry in entries(source, section) if isinstance(rows, dict) else ():
                with problems.about(entry.place):
                    self.vet(game, entry)

    def _declared(self, entry: Entry, kind: str, game: Game) -> Rule:
        row, id = entry.value, entry.id_among(kind, rules_of(game, kind).values())
        if not isinstance(row, HouseCondition):
            return Written(id, entry.name, row)
        if id in self.book.rules or entry.name.casefold() == "surprised":
            raise InputError("this condition is built in; switch it `off`, and use another name")
        return Condition(id, row.text, entry.name, row.bars)
