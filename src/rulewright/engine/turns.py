"""How a person says what a combatant does on its turn, in the same terms for every system."""

from dataclasses import dataclass
from typing import Literal

from rulewright.errors import IllegalAction

WAITING = "wait"  # the verb that lets a turn go by, in any system


@dataclass(frozen=True)
class Verb:
    """Something that a combatant might do, whether or not the rules allow it just now."""

    name: str
    targets: tuple[int, ...] = ()  # the ids of those to offer; any other can still be named
    needs_a_target: bool = False
    details: tuple[str, ...] = ()  # words that can be added, such as a weapon or a feat
    takes: Literal["nothing", "number", "place"] = "nothing"  # a place stands in for a target
    is_attack: bool = False


@dataclass(frozen=True)
class Wish:
    verb: str
    target: int | None = None
    details: tuple[str, ...] = ()
    number: int | None = None
    hex: int | None = None
    is_forced: bool = False  # by the game master, whatever the rules say


@dataclass(frozen=True)
class Proposal:
    """What a wish comes to as things stand."""

    answer: object  # to the system's question for a turn
    label: str
    cost: str
    refusal: IllegalAction | None = None
    attack: str = ""  # as in the `Stakes` of its rolls
    continues: bool = False  # it only goes on with what was already under way
    meanwhile: Wish | None = None  # what a standing order does until the refusal no longer holds
