"""Everything about a live fight after one command, as plain data. docs/saves.md has the format."""

from dataclasses import dataclass, field
from typing import Any, Literal

from rulewright.engine.stakes import RollKind
from rulewright.engine.turns import Wish
from rulewright.files.ledgers import Ledger

LineKind = Literal["event", "override", "note"]
Source = Literal["program", "tactic", "person", "typed", "total", "outcome"]


@dataclass(frozen=True)
class Answer:
    who: int
    request: str
    value: int | str | Wish | None  # a roll, an option's label, a turn, or as the tactic advises
    source: Source
    # What was called stands, whatever the dice say or an override changes.
    total: int | None = None  # of damage
    outcome: str | None = None


@dataclass(frozen=True)
class Call:
    """A roll as a person gives it: each of its `faces`, or its `total`, or its `outcome`."""

    faces: tuple[int, ...] = ()
    total: int | None = None
    outcome: str | None = None
    kind: RollKind | None = None  # if it is given ahead: the roll that it waits for
    attack: str = ""


@dataclass(frozen=True)
class StandingOrder:
    wish: Wish
    repeats: bool = False
    is_begun: bool = False


@dataclass(frozen=True)
class Seat:
    """How one combatant is run."""

    by_tactic: bool = False
    types_dice: bool = False
    is_hidden: bool = False
    is_removed: bool = False
    always: dict[str, bool] = field(default_factory=dict)  # standing answers, by question
    order: StandingOrder | None = None
    calls: tuple[Call, ...] = ()
    awards: dict[str, int] = field(default_factory=dict)
    alias: str = ""  # the name that the players see, if its own is concealed
    note: str = ""  # the game master's


@dataclass(frozen=True)
class Errand:
    """A command that is waiting for a roll or an answer of its own."""

    command: str
    lines: int  # in the log when it was given
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Position:
    state: dict[str, Any]  # by name, as it was before the action and the errand that are waiting
    seats: tuple[Seat, ...]
    answers: tuple[Answer, ...] | None  # so far, if an action is waiting
    errand: Errand | None
    lines: int  # in the log
    corrections: dict[int, dict[str, int]]  # what hits now count as having taken, by line
    ledger: Ledger | None


@dataclass(frozen=True)
class Harm:
    """A hit, with enough about its victim to work it out again with another amount."""

    victim: int
    amount: int
    traits: dict[str, Any]
    losses: dict[str, int]
    pools: dict[str, int]  # just before
    effects: list[dict[str, Any]]


@dataclass(frozen=True)
class Line:
    """One line of the log."""

    number: int
    time: int
    text: str
    aloud: str = ""  # what players may read, if anything
    kind: LineKind = "event"
    rule: str = ""
    rolls: tuple[str, ...] = ()
    harm: Harm | None = None
    walker: str = ""  # if it tells of nothing but one step across the map
