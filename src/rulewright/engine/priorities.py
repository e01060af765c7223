"""A combatant's own priorities: whom it goes for, and what it uses. Its tactic settles the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, TypeVar, final

if TYPE_CHECKING:
    from rulewright.engine.combatant import Combatant

C = TypeVar("C", bound="Combatant")


def _distance(who: Combatant, foe: Combatant) -> float:
    return float(who.distance_to(foe))


def _health(_who: Combatant, foe: Combatant) -> float:
    return float(foe.health()[0])


def share_of_health(who: Combatant) -> float:
    left, highest = who.health()
    return int(left) / max(int(highest), 1)


# Whoever scores lowest has the trait.
TRAITS: Final[dict[str, Callable[[Combatant, Combatant], float]]] = {
    "nearest": _distance,
    "farthest": lambda who, foe: -_distance(who, foe),
    "weakest": _health,
    "toughest": lambda who, foe: -_health(who, foe),
    "most wounded": lambda _who, foe: share_of_health(foe),
    "most dangerous": lambda who, foe: -who.fight.danger(foe, who),
}


@final
class Priority:
    """`name` is a trait, an action or a weapon, or else stands for the combatants `named`."""

    def __init__(
        self,
        name: str,
        when: Callable[[Combatant, Combatant], bool] | None = None,
        named: list[int] | None = None,
    ) -> None:
        self.name: Final = name
        self._when: Final = when
        self._named: Final = named

    def applies(self, who: Combatant, other: Combatant) -> bool:
        return self._when is None or self._when(who, other)

    def best_of(self, who: Combatant, foes: list[C]) -> list[C]:
        """Those of them that it points to, which may be none."""
        fitting = [foe for foe in foes if self.applies(who, foe)]
        if self._named is not None:
            return [foe for foe in fitting if foe.id in self._named]
        scores = [TRAITS[self.name](who, foe) for foe in fitting]
        lowest = min(scores, default=0.0)
        return [foe for foe, score in zip(fitting, scores, strict=True) if score == lowest]


@final
class Priorities:
    """`text` says it all, for reports. It is empty if there are none."""

    def __init__(self, go_for: list[Priority], use: list[Priority], text: str) -> None:
        self.go_for: Final = go_for
        self.use: Final = use
        self.text: Final = text

    def narrow(self, who: Combatant, foes: list[C]) -> list[C]:
        """Each priority chooses among those that the last one left, unless it fits none of them."""
        for priority in self.go_for:
            if len(foes) > 1:
                foes = priority.best_of(who, foes) or foes
        return foes


NO_PRIORITIES: Final = Priorities([], [], "")


def in_order_of_need(friends: list[C]) -> list[C]:
    """For help that could go to any of them."""
    return sorted(friends, key=share_of_health)
