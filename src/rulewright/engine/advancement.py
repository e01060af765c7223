"""What a system offers if its characters grow by buying things with points."""

from dataclasses import dataclass
from typing import Any, Protocol

from rulewright.engine.game import Game


@dataclass(frozen=True)
class Offer:
    name: str  # by which it is bought
    rank: int  # that it would reach
    cost: int
    kind: str
    lacks: tuple[str, ...] = ()  # besides the points
    text: str = ""


@dataclass(frozen=True)
class Purchase:
    name: str
    rank: int
    cost: int
    allowed: bool  # by the game master, against the rules


@dataclass(frozen=True)
class Prospects:
    currency: str
    left: int
    offers: list[Offer]
    history: list[Purchase]
    violations: list[str]  # the rules of creation that the character breaks


class Advancement(Protocol):
    """Each method is given a character's checked file, and raises InputError if it is unsound."""

    @property
    def account_keys(self) -> tuple[str, ...]:
        """Those of a character that say what it has earned, and where that went."""

    def prospects(self, file: Any, game: Game) -> Prospects: ...

    def buy(self, file: Any, game: Game, what: str, allow: bool) -> dict[str, Any]:
        """The keys that change: a table by its own keys, and a list as a whole.

        With `allow`, the game master waives what can be waived.
        """
