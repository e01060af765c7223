"""The fight as one player, or the shared screen, sees it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from rulewright.engine.combatant import FATES, Combatant
from rulewright.engine.hexes import NOWHERE, column_and_row
from rulewright.engine.steward import Ailment, Appointment
from rulewright.table.commands.explaining import sheet_of
from rulewright.table.ground import Ground, Ranges, ground_of, ranges_of
from rulewright.table.journal import Logged
from rulewright.table.offers import Cell, Menu
from rulewright.table.play import Play
from rulewright.table.players.asking import is_for_the_player
from rulewright.table.players.menu import menu_for
from rulewright.table.position import Seat
from rulewright.table.sitting import RollRequest
from rulewright.table.table import Table
from rulewright.table.veil import Veil, is_in_the_open
from rulewright.table.view import Figure, Prompt, View

LINES_SHOWN = 30

_LINES_SEARCHED = 600
_NO_SEAT = Seat()


@dataclass(frozen=True)
class PlayersView:
    """Its ids and line numbers count only what is in it, so they have no gaps to wonder at."""

    fight: View  # with nobody's numbers, so a whole side shares it
    has_rounds: bool
    ground: Ground | None
    log: list[Logged]
    you: Figure | None
    sheet: dict[str, str]  # of your character
    menu: Menu | None  # if you are being asked
    ranges: Ranges | None  # on your turn


def players_view(table: Table, player: int | None, aim: int | Cell | None = None) -> PlayersView:
    """With no `player`, for the shared screen. On a turn, the menu is aimed at that id or cell."""
    play, veil = table.play, Veil(table.play, player)
    you = play.fight.combatants[player] if player is not None and player in veil.names else None
    menu = ranges = None
    if you is not None and is_for_the_player(play, you, veil):
        if found := ranges_of(play, veil.unseen):
            ranges = Ranges(veil.ids[you.id], found.reach, found.strides)
        menu = menu_for(play, veil, ranges, aim)
    is_in_secret = you is not None and not is_in_the_open(play, you)
    side = None if you is None else you.side
    fight, log = _for_a_side(table, table.save.revision, side, player if is_in_secret else None)
    return PlayersView(
        fight=fight,
        has_rounds=play.steward.has_rounds,
        ground=ground_of(play),
        log=log,
        you=None if you is None else _own_figure(play, veil, you),
        sheet={} if you is None else _sheet(play, veil, you),
        menu=menu,
        ranges=ranges,
    )


@lru_cache(maxsize=8)
def _for_a_side(
    table: Table, _revision: int, side: int | None, viewer: int | None
) -> tuple[View, list[Logged]]:
    """It is built once for all who see the same. A `viewer` knows more than the rest of them."""
    play, veil = table.play, Veil(table.play, viewer)
    fight = View(
        name="The fight",  # an encounter's name can give the game away
        system=play.encounter.system.name,
        time=play.fight.now,
        time_unit=play.encounter.system.time_unit,
        is_over=play.fight.is_over,
        winner=veil.winner,
        waiting_for=_whose_turn(play, veil),
        agenda=[] if play.fight.is_over else _agenda(play, veil, side),
        combatants=[_figure(play, veil, play.fight.combatants[id]) for id in veil.ids],
    )
    return fight, _log(table, veil)


def _whose_turn(play: Play, veil: Veil) -> Prompt | None:
    """Who is asked, but not what. Nobody is marked for what only the game master may know of."""
    request = play.request
    if request is None or request.who.id not in veil.ids:
        return None
    if not is_for_the_player(play, request.who, veil):
        return None
    is_a_roll, who = isinstance(request, RollRequest), veil.ids[request.who.id]
    return Prompt("roll" if is_a_roll else "turn" if play.whose_turn else "question", who, "", [])


def _figure(play: Play, veil: Veil, who: Combatant) -> Figure:
    left, most = who.health()
    names = ["hurt"] * (who.is_standing and left < most) + [
        e.name for e in _ailments(play, veil, who)
    ]
    return Figure(
        id=veil.ids[who.id],
        name=veil.names[who.id],
        side=veil.sides[who.side],
        fate=FATES[who.fate],
        at=None if who.hex == NOWHERE else column_and_row(who.hex),
        pools=[],
        conditions=[Ailment(name) for name in dict.fromkeys(names)],
        tactic="",
        seat=_NO_SEAT,
    )


def _own_figure(play: Play, veil: Veil, you: Combatant) -> Figure:
    return replace(
        _figure(play, veil, you),
        pools=[pool for pool in you.pools() if pool.is_worth_showing],
        conditions=_ailments(play, veil, you),
        seat=Seat(types_dice=play.seats[you.id].types_dice),
    )


def _ailments(play: Play, veil: Veil, who: Combatant) -> list[Ailment]:
    """Those that the game master has made up are as secret as notes."""
    return [
        Ailment(name, veil.mask(each.detail) or "", each.left)
        for each in play.steward.ailments(who)
        if each.name not in play.setup.modifiers and (name := veil.mask_a_title(each.name))
    ]


def _agenda(play: Play, veil: Veil, side: int | None) -> list[Appointment]:
    """Everyone knows who is due when, but only one's own side knows what for."""
    agenda = []
    for each in (each for each in play.steward.agenda(play.fight) if each.who in veil.ids):
        who, what = veil.ids[each.who], veil.mask(each.what)
        if play.fight.combatants[each.who].side == side and what:
            target = None if each.target is None else veil.ids.get(each.target)
            agenda.append(Appointment(who, each.time, what, each.kind, target))
        elif each.kind != "move":
            agenda.append(Appointment(who, each.time, "next action"))
    return agenda


def _sheet(play: Play, veil: Veil, you: Combatant) -> dict[str, str]:
    """Without reasons, which may be the game master's modifiers."""
    conditions = {each.name for each in play.steward.ailments(you)}
    lines = (each for each in sheet_of(play, you) if each.name not in conditions)
    return {each.name: value for each in lines if (value := veil.mask(str(each.value)))}


def _log(table: Table, veil: Veil) -> list[Logged]:
    latest = [*islice(veil.log(islice(table.lines_backwards(), _LINES_SEARCHED)), LINES_SHOWN)]
    return [
        Logged(number, line.time, line.aloud, "note" if line.kind == "note" else "event")
        for number, line in enumerate(reversed(latest), 1)
    ]
