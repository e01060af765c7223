"""What a system is given to start a fight."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from rulewright.engine.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactic:
    """Decides for a combatant. It keeps no memory of its own: all that it knows is in the fight."""

    def __init__(self, name: str, text: str) -> None:
        self.name: Final = name
        self.text: Final = text


@dataclass(frozen=True)
class Entrant:
    name: str
    side: int
    character: Any  # whatever the system built from the character's file
    tactic: Tactic
    hex: int


@dataclass(frozen=True)
class Lineup:
    sides: list[str]
    entrants: list[Entrant]
    game: Game
