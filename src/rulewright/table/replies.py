"""What a command gives back."""

from dataclasses import dataclass, field

from rulewright.table.position import Line


@dataclass(frozen=True)
class Grid:
    headings: list[str]  # one that starts with `>` is over numbers
    rows: list[list[str]]


@dataclass(frozen=True)
class Screen:
    """Asks for the view of the fight to be shown."""

    whole_map: bool = False


Part = str | Line | Grid | Screen


@dataclass(frozen=True)
class Reply:
    parts: list[Part] = field(default_factory=list)
    is_a_change: bool = False  # and has been saved
