"""The log as a screen shows it, each line with its reasons."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from rulewright.table.play import Play
from rulewright.table.position import Line, LineKind
from rulewright.table.scribe import in_brief


@dataclass(frozen=True)
class Logged:
    number: int
    time: int
    text: str
    kind: LineKind = "event"
    reasons: tuple[str, ...] = ()
    damage: int | None = None  # if it is a hit, which `correct` can change


def journal(play: Play, backwards: Iterable[Line], count: int) -> list[Logged]:
    """Of the last so many lines, in their order."""
    return [
        Logged(
            line.number,
            line.time,
            line.text,
            line.kind,
            tuple(reasons_for(play, line)),
            None if line.harm is None else line.harm.amount,
        )
        for line in in_brief([*islice(backwards, count)][::-1])
    ]


def reasons_for(play: Play, line: Line) -> list[str]:
    reasons = list(line.rolls)
    if line.harm is not None:
        had = ", ".join(f"{name} {value}" for name, value in line.harm.pools.items())
        reasons.append(f"{line.harm.amount} damage came in, on {had}")
    if rule := play.fight.game.rules.get(line.rule):
        reasons.append(f"{rule.id}: {rule.text}")
    return reasons
