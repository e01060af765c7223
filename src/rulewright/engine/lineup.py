"""What a system is given to start a fight."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from rulewright.engine.game import Game
from rulewright.engine.plans import Plan
from rulewright.engine.priorities import NO_PRIORITIES, Priorities
from rulewright.engine.terrain import Terrain

# In place of a length of time: as long as the system's own rule says.
AS_RULED: Final = -1

LOOK_AHEAD: Final = "look-ahead"
LOOKING_AHEAD: Final = "Like nearest, but makes the attack with the best exact odds. It is slow."


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactic:
    """Decides for a combatant. It keeps no memory of its own: all that it knows is in the fight."""

    def __init__(self, name: str, text: str, looks_ahead: bool = False) -> None:
        self.name: Final = name
        self.text: Final = text
        self.looks_ahead: Final = looks_ahead


@dataclass(frozen=True)
class Entrant:
    name: str
    side: int
    character: Any  # whatever the system built from the character's file
    tactic: Tactic
    hex: int
    arrives: int = 0  # when, if it is not there from the start
    surprised: int = 0  # for how long
    priorities: Priorities = NO_PRIORITIES

    @property
    def policy(self) -> str:
        """Its tactic and any priorities, for reports."""
        text = self.priorities.text
        return f"{self.tactic.name} ({text})" if text else self.tactic.name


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
