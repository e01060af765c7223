"""Hit points, mana and the like."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.combatant import Combatant, Pool
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.written.limits import Purse

if TYPE_CHECKING:
    from rulewright.engine.rounds.fighter import Fighter


@mypyc_attr(allow_interpreted_subclasses=True)
class Gauge(Purse):
    """A pool of the system's own. Its state is what has been lost, so its maximum can change."""

    def __init__(
        self, book: Rulebook, name: str, is_health: bool = True, has_a_floor: bool = True
    ) -> None:
        super().__init__(name)
        self.lost: Final = book.state.value(f"{name} lost")
        self.is_health: Final = is_health
        self.has_a_floor: Final = has_a_floor  # of 0

    def highest(self, who: Fighter) -> i64:
        return who.profile.maxima[self.lost.index]

    def left(self, who: Fighter) -> i64:
        return self.highest(who) - who[self.lost]

    def set_to(self, who: Fighter, value: i64) -> None:
        who[self.lost] = self.highest(who) - value

    def drain(self, who: Fighter, amount: i64) -> i64:
        """Gives how much there was to lose."""
        loss = max(min(amount, self.left(who)), i64(0)) if self.has_a_floor else amount
        who[self.lost] += loss
        return loss

    def pool(self, who: Fighter) -> Pool:
        lowest = 0 if self.has_a_floor else None
        return Pool(self.name, self.left(who), self.highest(who), lowest, self.is_health)

    def spare(self, who: Combatant) -> i64:
        return self.left(cast("Fighter", who)) - i64(self.is_health)

    def spend(self, who: Combatant, amount: i64) -> None:
        self.drain(cast("Fighter", who), amount)

    def has_room(self, who: Combatant) -> bool:
        return who[self.lost] > 0

    def restore(self, who: Combatant, amount: i64) -> i64:
        regained = min(amount, who[self.lost])
        who[self.lost] -= regained
        return regained
