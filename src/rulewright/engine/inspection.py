"""Listening to a system's builder, to learn what a character spends and which rules it breaks.

While an inspection is under way, an audit reports to it and refuses nothing. So an unfinished or
illegal character is judged by the very code that refuses one at any other time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from rulewright.errors import Problems


@dataclass(frozen=True)
class Budget:
    name: str
    spent: int
    left: int | None  # None if nothing limits it


@dataclass(frozen=True)
class Breach:
    """A rule of creation that is broken."""

    rule: str  # its id
    field: str
    text: str
    allowed: bool = False  # by the game master
    budget: str | None = None  # the one that is overspent

    def __str__(self) -> str:
        return f"{self.field}: {self.text} ({self.rule})"


@dataclass
class Inspection:
    budgets: list[Budget] = field(default_factory=list)
    breaches: list[Breach] = field(default_factory=list)
    problems: Problems = field(default_factory=Problems)  # those that nobody can waive


_UNDER_WAY: ContextVar[Inspection | None] = ContextVar("inspection", default=None)


@contextmanager
def inspecting() -> Iterator[Inspection]:
    """Input that the block refuses is among its `problems`, and is not raised."""
    inspection = Inspection()
    token = _UNDER_WAY.set(inspection)
    try:
        with inspection.problems.about():
            yield inspection
    finally:
        _UNDER_WAY.reset(token)


def current_inspection() -> Inspection | None:
    return _UNDER_WAY.get()
