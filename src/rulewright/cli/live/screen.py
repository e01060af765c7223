"""The live table as lines of text."""

from collections import defaultdict
from itertools import islice, zip_longest
from shutil import get_terminal_size

import click

from rulewright.cli.live.map import map_lines, tags_for
from rulewright.cli.output import in_columns
from rulewright.engine.steward import Ailment, Appointment
from rulewright.table.position import Line
from rulewright.table.replies import Grid, Reply, Screen
from rulewright.table.table import Table
from rulewright.table.view import Figure, View, prompt_of, standing_of

_LINES_ON_RESUMING = 5
_APPOINTMENTS_SHOWN = 6
_OPTIONS_SHOWN = 20
_SMALL_MAP, _LARGE_MAP = (24, 6), (100, 100)  # in columns and rows


def greeting(table: Table) -> list[str]:
    recent = [*islice(table.lines_backwards(), _LINES_ON_RESUMING)][::-1]
    notes = reply_text(table, Reply([*recent, *table.take_notes()]))
    return [f"Saving to {table.save.path} (seed {table.save.seed}).", *notes]


def reply_text(table: Table, reply: Reply) -> list[str]:
    lines, time = [], None
    for part in reply.parts:
        if isinstance(part, Line):
            if part.time != time:
                unit, time = table.play.encounter.system.time_unit, part.time
                lines.append(click.style(f"{unit.capitalize()} {time}", dim=True))
            lines.append(_logged(part))
        elif isinstance(part, Grid):
            lines += ["", *_grid(part)]
        elif isinstance(part, Screen):
            lines += screen(table, part.whole_map)
        else:
            lines.append(part)
    return lines


def _logged(line: Line) -> str:
    if line.kind == "event":
        return f"{line.number:>5}  {line.text}"
    label = "Override: " if line.kind == "override" else ""
    return click.style(f"{line.number:>5}  {label}{line.text}", fg="yellow")


def _grid(grid: Grid) -> list[str]:
    columns = [(each, [row[i] for row in grid.rows]) for i, each in enumerate(grid.headings)]
    heading, *rows = in_columns(columns)
    return [click.style(heading, bold=True), *rows]


def question(table: Table) -> str:
    play, prompt = table.play, prompt_of(table.play)
    if prompt is None:
        state = "`help` lists what can be done now" if play.fight.is_over else "`auto` plays on"
        return click.style(f"[{standing_of(play)}] {state}.", bold=True)
    name = play.fight.combatants[prompt.who].name
    asked = f"Game master, for {name}" if prompt.for_game_master else name
    options = prompt.options
    if options == ["yes", "no"]:
        options = [*options, "always", "never"]
    elif prompt.kind == "roll":
        options = ["the dice", "=total", *options]
    elif len(options) > _OPTIONS_SHOWN:
        options = [*options[:3], "...", options[-1]]
    text = click.style(f"[{standing_of(play)}] {asked}: {prompt.text}", bold=True)
    return f"{text}\n  {', '.join(options)}"


def screen(table: Table, whole_map: bool = False) -> list[str]:
    view = table.view()
    tags = tags_for(view.combatants)
    title = click.style(f"{view.name}: {standing_of(table.play)}", bold=True)
    roster = _roster(view, tags)
    columns, rows = _LARGE_MAP if whole_map else _SMALL_MAP
    width = get_terminal_size().columns
    drawn = map_lines(view, table.play.fight.terrain, tags, min(columns, width // 3 - 2), rows)
    return ["", title, *_side_by_side(roster, drawn, width), *_next_up(view), ""]


def _side_by_side(roster: list[str], drawn: list[str], width: int) -> list[str]:
    left = max(map(len, roster)) + 3
    if left + max(map(len, drawn), default=0) > width:
        return [*roster, *drawn]
    return [f"{a:<{left}}{b}".rstrip() for a, b in zip_longest(roster, drawn, fillvalue="")]


def _roster(view: View, tags: dict[int, str]) -> list[str]:
    pending = defaultdict(list)
    for each in view.agenda:
        pending[each.who].append(_appointment(each))
    figures = sorted(view.combatants, key=lambda each: _first_of_its_side(view, each))
    asked = view.waiting_for.who if view.waiting_for else None
    pools = dict.fromkeys(pool.name for each in figures for pool in each.pools)
    sides = [each.side for each in figures]
    columns = [
        ("", [side if side not in sides[:row] else "" for row, side in enumerate(sides)]),
        ("", [f"{'>' if each.id == asked else ' '}{tags.get(each.id, '')}" for each in figures]),
        ("", [each.name for each in figures]),
        *((f">{name}", [_pool(each, name) for each in figures]) for name in pools),
        ("Pending", ["; ".join(pending[each.id]) for each in figures]),
        ("State", [", ".join(_state(each)) for each in figures]),
    ]
    return in_columns([(title, cells) for title, cells in columns if any(cells)] or [("", [])])


def _first_of_its_side(view: View, figure: Figure) -> int:
    return next(each.id for each in view.combatants if each.side == figure.side)


def _pool(figure: Figure, name: str) -> str:
    return next((f"{each.value}/{each.highest}" for each in figure.pools if each.name == name), "")


def _state(figure: Figure) -> list[str]:
    seat = figure.seat
    marks = {
        figure.fate: figure.fate != "standing",
        **dict.fromkeys(map(_ailment, figure.conditions), True),
        "(hidden)": seat.is_hidden,
        "(tactic)": seat.by_tactic,
        "(real dice)": seat.types_dice,
        "(under orders)": seat.order is not None
        and (seat.order.repeats or not seat.order.is_begun),
    }
    return [mark for mark, applies in marks.items() if applies]


def _ailment(ailment: Ailment) -> str:
    left = "" if ailment.left is None else f"[{ailment.left} left]"
    return " ".join(filter(None, [ailment.name, ailment.detail, left]))


def _appointment(appointment: Appointment) -> str:
    return f"{'ready' if appointment.time is None else appointment.time}: {appointment.what}"


def _next_up(view: View) -> list[str]:
    names = {each.id: each.name for each in view.combatants}
    timed = [each for each in view.agenda if each.time is not None and each.who in names]
    order = [f"{names[each.who]} ({each.time})" for each in timed[:_APPOINTMENTS_SHOWN]]
    return [f"Next: {', '.join(order)}"] if order else []
