"""The log as a Markdown document, for the game master or for the players."""

import re
from collections.abc import Iterator
from itertools import groupby

from rulewright.table.position import Line
from rulewright.table.view import View


def for_game_master(view: View, lines: list[Line]) -> str:
    texts = [(line.time, f"- {line.number}\\. {_emphasised(line)}") for line in lines]
    ending = ["", "## How things stand", "", "| Combatant | Side | State |", "|---|---|---|"]
    for each in view.combatants:
        pools = [f"{pool.name} {pool.value}/{pool.highest}" for pool in each.pools]
        state = ", ".join(dict.fromkeys([each.fate, *pools, *(x.name for x in each.conditions)]))
        ending.append(f"| {_text(each.name)} | {_text(each.side)} | {_text(state)} |")
    return _document([f"# {_text(view.name)}", *_by_time(view, texts), *_result(view), *ending])


def for_players(view: View, lines: list[Line]) -> str:
    """It has no title of its own, since an encounter's name can give the game away."""
    texts = [(line.time, f"- {_text(line.aloud)}") for line in lines if line.aloud]
    is_seen = any(each.side == view.winner and not each.seat.is_hidden for each in view.combatants)
    return _document(["# The fight", *_by_time(view, texts), *(_result(view) if is_seen else [])])


def _by_time(view: View, texts: list[tuple[int, str]]) -> Iterator[str]:
    for time, group in groupby(texts, key=lambda each: each[0]):
        yield from ["", f"## {view.time_unit.capitalize()} {time}", ""]
        yield from (text for _, text in group)


def _result(view: View) -> list[str]:
    is_a_fight = len({each.side for each in view.combatants}) > 1
    return ["", f"Winner: {_text(view.winner)}."] if view.winner and is_a_fight else []


def _emphasised(line: Line) -> str:
    label = "" if line.kind == "event" else f"**{line.kind.capitalize()}:** "
    return label + _text(line.text)


def _text(text: str) -> str:
    """Whatever users have typed stays text: it makes no tag, link, table or list."""
    escaped = re.sub(r"[\\`*_\[\]<>|&~#!]|^[-+]|:(?=//)", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _document(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"
