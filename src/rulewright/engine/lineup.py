"""What a system is given to start a fight."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from rulewright.engine.game import Game
from rulewright.engine.plans import Plan
from rulewright.engine.terrain import Terrain

# In place of a length of time: as long as the system's own rule says.
AS_RULED: Final = -1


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
    arrives: int = 0  # when, if it is not there from the start
    surprised: int = 0  # for how long


@dataclass(frozen=True)
class Lineup:
    sides: list[str]
    entrants: list[Entrant]
    game: Game
    plans: list[Plan]  # by side
    terrain: Terrain | None

    @property
    def needs_a_referee(self) -> bool:
        has_plans = not all(plan.is_empty for plan in self.plans)
        return has_plans or any(each.arrives or each.surprised for each in self.entrants)
