"""What only the game master can call: files, new fights and links."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from rulewright.errors import InputError
from rulewright.names import look_up
from rulewright.web.api.access import REFUSALS, Body, game_master_only
from rulewright.web.examples import copied, examples
from rulewright.web.folder import Listed
from rulewright.web.links import Link, Role
from rulewright.web.seating import Place, places
from rulewright.web.site import site

router = APIRouter(
    tags=["Game master"], dependencies=[Depends(game_master_only)], responses=REFUSALS
)

_WHO = "A combatant's name. Leave it out for the shared screen."


class Start(Body):
    """Give a file or an example."""

    file: str = Field("", description="An encounter or a campaign, as /api/files lists it.")
    example: str = Field("", description="As /api/examples lists it.")
    seed: int | None = Field(None, ge=0, lt=10**15)


@dataclass(frozen=True)
class Started:
    fight: str
    revision: int


class Invite(Body):
    fight: str
    who: str = Field("", description=_WHO)


@dataclass(frozen=True)
class Invitation:
    role: Role
    name: str
    key: str
    url: str


@router.get("/files")
async def list_files() -> list[Listed]:
    """The folder's saved fights, encounters, characters and the rest."""
    return await asyncio.to_thread(site().folder.files)


@router.get("/examples")
async def list_examples() -> list[Listed]:
    """The encounters that come with rulewright."""
    return await asyncio.to_thread(examples)


@router.post("/fights", status_code=201)
async def start_fight(body: Start) -> Started:
    """Starts a fight, and saves it beside its encounter."""
    if bool(body.file) == bool(body.example):
        raise InputError("give either a file or an example")
    fight = await site().fights.start(body.file or copied(body.example, site().folder), body.seed)
    return Started(fight.name, fight.revision)


@router.get("/links")
async def list_links(fight: str) -> list[Invitation]:
    """Those that are in force."""
    given = ((each, site().links.given(each.grant)) for each in await _places(fight))
    return [_invitation(place, link) for place, link in given if link]


@router.post("/links")
async def give_link(body: Invite) -> Invitation:
    """A player's link or the shared screen's. It is the same each time, until it is revoked."""
    place = await _place(body.fight, body.who)
    return _invitation(place, site().links.give(place.grant))


@router.delete("/links", status_code=204)
async def revoke_link(fight: str, who: Annotated[str, Query(description=_WHO)] = "") -> None:
    """Whoever is using it is disconnected."""
    site().links.revoke((await _place(fight, who)).grant)


async def _places(name: str) -> tuple[Place, ...]:
    fight = await site().fights.open(name)
    return await fight.read(lambda table: places(table, fight.name))


async def _place(fight: str, who: str) -> Place:
    screen, *players = await _places(fight)
    return look_up("combatant", who, {each.name: each for each in players}) if who else screen


def _invitation(place: Place, link: Link) -> Invitation:
    return Invitation(link.grant.role, place.name, link.key, site().origin + link.address)
