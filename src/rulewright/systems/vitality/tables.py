"""One game's tables."""

from dataclasses import dataclass

from rulewright.engine.game import Game
from rulewright.engine.rounds.tables import filled_tables, row_named
from rulewright.engine.written.house_rules import Source
from rulewright.errors import Problems
from rulewright.systems.vitality import schema


@dataclass(frozen=True)
class Tables:
    ability_costs: dict[int, int]
    experience: dict[str, int]
    races: dict[str, schema.Race]
    subraces: dict[str, schema.Subrace]
    classes: dict[str, schema.Class]
    backgrounds: dict[str, schema.Background]
    skills: dict[str, schema.Skill]
    weapons: dict[str, schema.Weapon]
    armor: dict[str, schema.Armor]
    shields: dict[str, schema.Shield]
    poisons: dict[str, schema.Poison]
    spells: dict[str, schema.Spell]
    maneuvers: dict[str, schema.Maneuver]

    def skill(self, field: str, name: str) -> str:
        return row_named(field, "skill", name, self.skills)[0]


def filled(sources: list[Source], problems: Problems) -> Tables:
    return filled_tables(Tables, sources, problems)


def tables_of(game: Game) -> Tables:
    assert isinstance(game.tables, Tables)
    return game.tables
