"""What every role can call: views, commands and completions."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from rulewright.errors import InputError
from rulewright.table.ground import Ground, ground_of
from rulewright.table.journal import Logged, journal
from rulewright.table.offers import Menu, menu_of
from rulewright.table.players.view import LINES_SHOWN, PlayersView
from rulewright.table.position import Line
from rulewright.table.replies import Grid
from rulewright.table.table import Table
from rulewright.table.view import View
from rulewright.table.words import MAX_LENGTH
from rulewright.web import seating
from rulewright.web.api.access import REFUSALS, Body, Caller, Failure, in_force
from rulewright.web.fights import OpenFight
from rulewright.web.links import Link, Role
from rulewright.web.site import site

MAX_WAIT = 60  # seconds

router = APIRouter(tags=["Any role"], responses=REFUSALS)

_WHICH = "The name of its save. Only the game master gives this: any other link is for one fight."
Fight = Annotated[str, Query(description=_WHICH)]


@dataclass(frozen=True)
class GameMastersView:
    fight: View
    has_rounds: bool
    ground: Ground | None
    log: list[Logged]
    menu: Menu | None


@dataclass(frozen=True)
class Seen:
    role: Role
    revision: int
    view: GameMastersView | PlayersView


class Command(Body):
    command: str = Field(max_length=MAX_LENGTH, examples=["attack liz"])
    revision: int = Field(description="Of the view that the sender had.")
    fight: str = Field("", description=_WHICH)


@dataclass(frozen=True)
class Done:
    """Only the game master is told more than the revision."""

    revision: int
    lines: list[Line] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)


@dataclass(frozen=True)
class Completion:
    start: int
    text: str


@router.get("/view")
async def get_view(
    link: Caller,
    fight: Fight = "",
    after: Annotated[int, Query(description="Wait while the fight is at this revision.")] = 0,
    wait: Annotated[float, Query(ge=0, le=MAX_WAIT, description="For so many seconds.")] = 30,
) -> Seen:
    """The fight as this role may know it. With `after`, it waits for a change."""
    opened = await _fight_of(link, fight)
    await opened.read(Table.catch_up)
    with suppress(TimeoutError):
        await asyncio.wait_for(opened.changed_since(after), wait)
    view: GameMastersView | PlayersView | None
    if link.is_game_master:
        revision, view = await opened.view(_game_masters_view)
    else:
        revision, view = await opened.view(seating.view_for, link.grant, None)
    return Seen(in_force(link).grant.role, revision, view or seating.unseated())


@router.post(
    "/commands", responses={409: {"model": Failure, "description": "The fight has moved on."}}
)
async def do_command(link: Caller, body: Command) -> Done:
    """Does a command of the live table. A player can declare, roll and answer for one character."""

    def deed(table: Table) -> Done:
        if not link.is_game_master:
            seating.do_as(table, link.grant, body.command)
            return Done(table.save.revision)
        parts, shorten = table.do(body.command).parts, site().folder.shorten
        return Done(
            table.save.revision,
            [each for each in parts if isinstance(each, Line)],
            [shorten(each) for each in parts if isinstance(each, str)],
            [each for each in parts if isinstance(each, Grid)],
        )

    return await (await _fight_of(link, body.fight)).change(deed, body.revision)


@router.get("/completions")
async def complete(
    link: Caller, text: Annotated[str, Query(max_length=MAX_LENGTH)] = "", fight: Fight = ""
) -> list[Completion]:
    """What could finish a command, each with where in the text it would start."""

    def completions(table: Table) -> list[tuple[int, str]]:
        if link.is_game_master:
            return table.complete(text)
        who = link.grant.who if seating.is_seated(table, link.grant) else None
        return [] if who is None else table.complete(text, who)

    return [Completion(*each) for each in await (await _fight_of(link, fight)).read(completions)]


async def _fight_of(link: Link, name: str) -> OpenFight:
    if not link.is_game_master:
        return await seating.fight_of(link.grant)
    if not name:
        raise InputError("fight: give the name of a save, as /api/files lists it")
    return await site().fights.open(name)


def _game_masters_view(table: Table) -> GameMastersView:
    play = table.play
    log = journal(play, table.lines_backwards(), LINES_SHOWN)
    return GameMastersView(
        table.view(), play.steward.has_rounds, ground_of(play), log, menu_of(play)
    )
