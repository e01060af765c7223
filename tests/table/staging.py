"""Small live fights, and ways to look at them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from rulewright import RulewrightError, testing
from rulewright.table.position import Line
from rulewright.table.replies import Grid
from tests.segment.staging import dummy, encounter, hero

EXAMPLES = Path(__file__).parents[2] / "examples"
SKIRMISH = EXAMPLES / "segment/skirmish.toml"
COMMAND = [sys.executable, "-m", "rulewright", "table"]

# The hero rolls real dice, and is about to roll for an attack on segment 8.
TO_THE_ROLL = ["control dummy tactic", "dice hero typed", "attack dummy"]


def duel(mine=None, theirs=None, **keys):
    """+5 to hit AC 14 for 1d8+2, on a dummy with 100 Body."""
    return encounter(hero(**mine or {}), dummy(**theirs or {}), **keys)


def soldier(name, **changes):
    keys = {"hit_points": 20, "armor_class": 15, "to_hit": 5, "damage": "1d8+2"}
    return {"name": name} | keys | changes


def plain(*sides, **keys):
    return testing.encounter("plain", *sides, **keys)


def do(table, *commands):
    """What the last of them says, as text."""
    for command in commands:
        parts = table.do(command).parts
    return "\n".join(map(_text, parts))


def _text(part):
    if isinstance(part, Grid):
        return "\n".join(" | ".join(row) for row in [part.headings, *part.rows])
    return part.text if isinstance(part, Line) else str(part)


def refused(table, command):
    """The message, once it is sure that nothing has changed."""
    before = state(table), table.save.head
    with pytest.raises(RulewrightError) as caught:
        table.do(command)
    assert (state(table), table.save.head) == before
    return str(caught.value)


def state(table):
    return json.loads(table.do("state").parts[0])


def figure(table, name):
    return next(each for each in table.view().combatants if each.name == name)


def pools(table, name):
    return tuple(pool.value for pool in figure(table, name).pools)


def body(table, name="Dummy"):
    return pools(table, name)[-1]


def conditions(table, name):
    return {each.name: each.left for each in figure(table, name).conditions}


def asked(table):
    """Who is asked what."""
    view = table.view()
    prompt = view.waiting_for
    names = {each.id: each.name for each in view.combatants}
    return prompt and f"{names[prompt.who]}: {prompt.text}"


def turn(table):
    view = table.view()
    assert view.waiting_for.kind == "turn"
    return asked(table).partition(":")[0], view.time


def log(table):
    return [line.text for line in table.lines_backwards()][::-1]


def run(*arguments, commands="", **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=commands,
        capture_output=True,
        text=True,
        check=False,
        **options,
    )
