"""What a command is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from rulewright.table.replies import Part
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table

Run = Callable[["Table", Words], Iterable[Part] | None]


class Family(Enum):
    PLAYING = "Playing"
    SEATS = "Who runs whom"
    OVERRIDES = "Overrides"
    LOOKING = "Looking and asking"
    AFTERWARDS = "Outside a fight"


@dataclass(frozen=True)
class Command:
    usage: str
    text: str
    family: Family
    run: Run


COMMANDS: dict[str, Command] = {}


def command(family: Family, usage: str, text: str) -> Callable[[Run], Run]:
    """The function reads its words, calls `words.end()`, and only then does anything."""

    def enter(run: Run) -> Run:
        COMMANDS[usage.split()[0]] = Command(usage, text, family, run)
        return run

    return enter
