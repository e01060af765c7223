"""The entry point of a game of rounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.engine.hexes import Grid, square_at
from rulewright.engine.lineup import Tactic
from rulewright.engine.rounds.targets import TACTICS
from rulewright.engine.system import Character, File, System


@dataclass(frozen=True, kw_only=True)
class RoundSystem(System[File, Character]):
    tactics: Sequence[Tactic] = TACTICS
    time_unit: str = "round"
    time_limit: int = 100
    grid: Grid = square_at
    has_terrain: bool = True
    has_referee: bool = True
    draws_at_the_limit: bool = True
