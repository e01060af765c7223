"""Turning an action's events into lines of the log, with what of each the players may read."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Any

from rulewright.engine.events import Event
from rulewright.engine.fight import Fight
from rulewright.engine.hexes import hex_name
from rulewright.table.position import Line, Seat
from rulewright.table.sitting import Sitting


def lines_of(
    fight: Fight[Any],
    seats: Sequence[Seat],
    modifiers: Collection[str],
    sitting: Sitting,
    after: int,
) -> list[Line]:
    """All of an action is secret if someone hidden has a part in it. So is any of `modifiers`."""
    if not fight.events:
        return []
    names = [*fight.sides, *(each.name for each in fight.combatants)]
    read = [_without_names(event.text, names) for event in fight.events]
    is_secret = not _hidden(fight, seats).isdisjoint(name for _, named in read for name in named)
    return [
        Line(
            number=after + 1 + index,
            time=event.time,
            text=event.text + (" (as called)" if index in sitting.called else ""),
            aloud="" if is_secret else _aloud(event, rest, modifiers),
            rule=event.rule_id,
            rolls=tuple(sitting.rolls.get(index, ())),
            harm=sitting.harms.get(index),
            walker=event.who if _is_one_step(fight) else "",
        )
        for index, (event, (rest, _)) in enumerate(zip(fight.events, read, strict=True))
    ]


def in_brief(lines: Iterable[Line]) -> list[Line]:
    """Of steps across the map with nothing between them, only where each has got to."""
    kept: list[Line] = []
    for are_steps, run in groupby(lines, key=lambda line: bool(line.walker)):
        latest = {line.walker if are_steps else line.number: line for line in run}
        kept += sorted(latest.values(), key=lambda line: line.number)
    return kept


def _hidden(fight: Fight[Any], seats: Sequence[Seat]) -> set[str]:
    seen = {fight.sides[each.side] for each in fight.combatants if not seats[each.id].is_hidden}
    return {each.name for each in fight.combatants if seats[each.id].is_hidden} | {
        *fight.sides
    } - seen


def _without_names(text: str, names: list[str]) -> tuple[str, list[str]]:
    """The rest of the text, and the names. Longer ones go first: Goblin 10 is not Goblin 1."""
    named = []
    for name in sorted((each for each in names if each in text), key=len, reverse=True):
        if name in text:
            named.append(name)
            text = text.replace(name, "\0")
    return text, named


def _aloud(event: Event, without_names: str, modifiers: Collection[str]) -> str:
    """A number is secret unless the system has said otherwise, so a new rule cannot leak one."""
    text = event.aloud or ("" if re.search(r"\d", without_names) else event.text)
    return "" if event.is_secret or any(name in text for name in modifiers) else text


def _is_one_step(fight: Fight[Any]) -> bool:
    event, *others = fight.events
    hexes = (hex_name(each.hex) for each in fight.combatants if each.name == event.who)
    return not others and not event.aloud and event.text.endswith(tuple(hexes))
