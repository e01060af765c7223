"""The log as a Markdown document, for the game master or for the players."""

from collections.abc import Iterator
from itertools import groupby

from rulewright.exports.markdown import document, escaped, table
from rulewright.table.position import Line
from rulewright.table.veil import Veil
from rulewright.table.view import View


def for_game_master(view: View, lines: list[Line]) -> str:
    texts = [(line.time, f"- {line.number}\\. {_emphasised(line)}") for line in lines]
    states = []
    for each in view.combatants:
        pools = [f"{pool.name} {pool.value}/{pool.highest}" for pool in each.pools]
        state = ", ".join(dict.fromkeys([each.fate, *pools, *(x.name for x in each.conditions)]))
        states.append((each.name, each.side, state))
    ending = ["", "## How things stand", "", *table(["Combatant", "Side", "State"], states)]
    return document(
        [f"# {escaped(view.name)}", *_by_time(view, texts), *_result(view, view.winner), *ending]
    )


def for_players(view: View, lines: list[Line], veil: Veil) -> str:
    """It has no title of its own, since an encounter's name can give the game away."""
    texts = [(line.time, f"- {escaped(line.aloud)}") for line in veil.log(lines)]
    return document(["# The fight", *_by_time(view, texts), *_result(view, veil.winner)])


def _by_time(view: View, texts: list[tuple[int, str]]) -> Iterator[str]:
    for time, group in groupby(texts, key=lambda each: each[0]):
        yield from ["", f"## {view.time_unit.capitalize()} {time}", ""]
        yield from (text for _, text in group)


def _result(view: View, winner: str | None) -> list[str]:
    is_a_fight = len({each.side for each in view.combatants}) > 1
    return ["", f"Winner: {escaped(winner)}."] if winner and is_a_fight else []


def _emphasised(line: Line) -> str:
    label = "" if line.kind == "event" else f"**{line.kind.capitalize()}:** "
    return label + escaped(line.text)
