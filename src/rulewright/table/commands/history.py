"""Undo and redo."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rulewright.table.commands.registry import Family, command
from rulewright.table.replies import Part
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table


@command(Family.PLAYING, "undo [COUNT]", "Take back commands, as far as the start of the fight.")
def undo(table: Table, words: Words) -> Iterable[Part]:
    count, head = words.maybe_number(1, 1 << 40) or 1, table.save.head
    words.end()
    if head == 0:
        return ["There is nothing to undo."]
    count = min(count, head)
    first = table.save.entry(head - count + 1).command
    table.go_to(head - count)
    return [f"Undone: {first}{_and_more(count)}", *table.play.under_way]


@command(Family.PLAYING, "redo [COUNT]", "Put back what was undone, until another change is made.")
def redo(table: Table, words: Words) -> Iterable[Part]:
    count, head = words.maybe_number(1, 1 << 40) or 1, table.save.head
    words.end()
    if head == table.save.last:
        return ["There is nothing to redo."]
    count = min(count, table.save.last - head)
    first = table.save.entry(head + 1).command
    table.go_to(head + count)
    last = table.save.entry(head + count).lines
    return [f"Redone: {first}{_and_more(count)}", *last, *table.play.under_way]


def _and_more(count: int) -> str:
    return f", and the {count - 1:,} after it" if count > 1 else ""
