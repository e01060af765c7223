"""Looking at the fight."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from pydantic_core import to_json

from rulewright.table.commands.registry import COMMANDS, Family, command
from rulewright.table.replies import Grid, Part, Screen
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table


_LINES_SHOWN = 20


@command(Family.LOOKING, "show", "The screen. An empty line does the same.")
def show(table: Table, words: Words) -> Iterable[Part]:
    words.end()
    return [Screen()]


@command(Family.LOOKING, "map", "The screen, with more of the map.")
def show_map(table: Table, words: Words) -> Iterable[Part]:
    words.end()
    return [Screen(whole_map=True)]


@command(Family.LOOKING, "log [COUNT]", "The last lines of the log.")
def log(table: Table, words: Words) -> Iterable[Part]:
    count = words.maybe_number(1) or _LINES_SHOWN
    words.end()
    return [*islice(table.lines_backwards(), count)][::-1] or ["Nothing has happened yet."]


@command(Family.LOOKING, "state", "The fight as one line of JSON.")
def state(table: Table, words: Words) -> Iterable[Part]:
    words.end()
    setup, position = table.play.setup, table.play.position()
    more = {
        "rulings": setup.rulings,
        "modifiers": setup.modifiers,
        "edits": {role.name: role.edits for role in setup.roles if role.edits},
        "answers": position.answers,
        "errand": position.errand,
        "state": position.state,
    }
    return [to_json(vars(table.view()) | more).decode()]


@command(Family.LOOKING, "help [COMMAND]", "This list, or one command.")
def show_help(table: Table, words: Words) -> Iterable[Part]:
    name = words.one("command", COMMANDS) if words or words.is_for_completion else None
    words.end()
    if name is not None:
        return [COMMANDS[name].usage, f"  {COMMANDS[name].text}"]
    grids = [
        Grid(
            [family.value, ""],
            [[name, each.text] for name, each in COMMANDS.items() if each.family is family],
        )
        for family in Family
    ]
    return [
        *grids,
        "On a turn, type an action; `options` lists them. For a roll, type the dice (14), the total"
        " (=19),\nthe outcome (hit) or all of an attack (14 7, hit 9). WHO can be a name's start,"
        " a side,\na plural, gob* or all. `help COMMAND` gives a command's form. Ctrl-D leaves.",
        "On the screen, T is run by a tactic, D rolls real dice, O has orders, H is hidden and C"
        " concealed.",
    ]
