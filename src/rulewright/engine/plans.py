"""When a side gives up, and how it can win."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.state import NEVER

# In place of a winning side's index.
UNDECIDED: Final[i64] = -1
DRAW: Final[i64] = -2


@final
class Morale:
    """Any one threshold breaks it. A threshold of 0 is not in use.

    Percentages are of the members who have entered the fight. `leaders` are combatants' ids.
    """

    def __init__(
        self, fate: i64, dropped: i64, percent_dropped: i64, percent_health: i64, leaders: list[int]
    ) -> None:
        self.fate: Final = fate  # FLED or SURRENDERED
        self.dropped: Final = dropped
        self.percent_dropped: Final = percent_dropped
        self.percent_health: Final = percent_health
        self.leaders: Final = leaders


@final
class Plan:
    """One side's. It wins if it lasts through `survive_until`, or once all of `quarry` are down."""

    def __init__(self, morale: Morale | None, survive_until: i64, quarry: list[int]) -> None:
        self.morale: Final = morale
        self.survive_until: Final = survive_until
        self.quarry: Final = quarry

    @property
    def is_empty(self) -> bool:
        return self.morale is None and self.survive_until == NEVER and not self.quarry
