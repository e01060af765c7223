"""Checking what a house rule's row refers to, though nobody may use the row yet."""

from typing import Any

from rulewright.engine.game import Game
from rulewright.engine.rounds.builder import conditions_of
from rulewright.engine.rounds.schema import Row
from rulewright.engine.rounds.tables import row_named
from rulewright.engine.written.house_rules import Entry
from rulewright.errors import about
from rulewright.names import look_up
from rulewright.systems.statpoint import schema
from rulewright.systems.statpoint.tables import tables_of


def vet(game: Game, entry: Entry) -> None:
    tables, row = tables_of(game), getattr(entry.value, "gives", entry.value)
    if isinstance(row, schema.PowerLevel):
        look_up("power level", entry.name, game.book.rulings["power-level"].choices)
    if isinstance(row, schema.Power) and row.condition is not None:
        with about("condition"):
            look_up("condition", row.condition, conditions_of(game))
    references: list[tuple[str, str, dict[str, Any]]] = [
        *((key, "element", tables.elements) for key in ("element", "weaknesses")),
        *((key, "talent", tables.talents) for key in ("luck_talents", "charm_talents", "part_of")),
        ("spells", "spell", {**tables.spells, "all": Row()}),
        ("armor", "armor", {**tables.armor, "all": Row()}),
    ]
    for key, kind, rows in references:
        names = getattr(row, key, None) or ()
        for name in [names] if isinstance(names, str) else names:
            row_named(key, kind, name, rows)
