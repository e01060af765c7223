"""Turning an action's events into lines of the log, with what of each the players may read."""

import re
from collections.abc import Sequence
from typing import Any

from rulewright.engine.events import Event
from rulewright.engine.fight import Fight
from rulewright.table.position import Line, Seat
from rulewright.table.sitting import Sitting


def lines_of(fight: Fight[Any], seats: Sequence[Seat], sitting: Sitting, after: int) -> list[Line]:
    if not fight.events:
        return []
    names = [*fight.sides, *(each.name for each in fight.combatants)]
    seen = {fight.sides[each.side] for each in fight.combatants if not seats[each.id].is_hidden}
    hidden = [each.name for each in fight.combatants if seats[each.id].is_hidden]
    hidden += [side for side in fight.sides if side not in seen]
    return [
        Line(
            number=after + 1 + index,
            time=event.time,
            text=event.text + (" (as called)" if index in sitting.called else ""),
            aloud=_aloud(event, names, hidden),
            rule=event.rule_id,
            rolls=tuple(sitting.rolls.get(index, ())),
            harm=sitting.harms.get(index),
        )
        for index, event in enumerate(fight.events)
    ]


def _aloud(event: Event, names: list[str], hidden: list[str]) -> str:
    """A number is secret unless the system has said otherwise, so a new rule cannot leak one."""
    text = event.aloud or event.text
    named = sorted((name for name in names if name in event.text), key=len, reverse=True)
    rest = event.text
    for name in named:  # the longest first, so that Goblin 10 is not taken for Goblin 1
        if name in hidden and name in rest:
            return ""
        rest = rest.replace(name, "\0")
    return text if event.aloud or not re.search(r"\d", rest) else ""
