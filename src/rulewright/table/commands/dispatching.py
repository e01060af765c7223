"""Telling whether a line is a command, an order or the answer to what is being asked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.errors import InputError
from rulewright.names import unknown
from rulewright.table.commands.answers import try_answer
from rulewright.table.commands.registry import COMMANDS
from rulewright.table.commands.turns import take_turn
from rulewright.table.commands.wishes import synonym
from rulewright.table.replies import Part, Screen
from rulewright.table.view import prompt_of
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table

_SHORT = {"?": "help", "o": "options", "u": "undo"}


def dispatch(table: Table, words: Words) -> list[Part]:
    play = table.play
    words.offer(COMMANDS)
    if try_answer(play, words, unless=[*COMMANDS, *_SHORT]):
        return []
    who = play.whose_turn
    verbs = {each.name: each for each in play.steward.verbs(who)} if who else {}
    name = _SHORT.get(words.skip(*_SHORT)) or synonym(words, verbs)
    name = name or words.maybe([*verbs, *COMMANDS], list(verbs)[:1])
    if name in COMMANDS:
        return _run(table, name, words)
    if name is not None and who is not None:
        take_turn(play, words, who, verbs[name])
        return []
    if not words:
        words.end()
        return [Screen()]
    message = unknown("command", words.next, [*verbs, *COMMANDS])
    if (prompt := prompt_of(play)) and prompt.kind != "turn":
        message += f"\n{play.fight.combatants[prompt.who].name} is being asked: {prompt.text}"
    raise InputError(message)


def run_named(table: Table, words: Words) -> list[Part]:
    return _run(table, words.one("command", COMMANDS), words)


def _run(table: Table, name: str, words: Words) -> list[Part]:
    table.play.command = f"{name} {words.unread}".strip()
    return list(COMMANDS[name].run(table, words) or ())
