"""Dice, odds and sheets. All of it is worked out in other processes."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from rulewright.dice.limits import MAX_LENGTH
from rulewright.web.api.access import REFUSALS, Body, game_master_only
from rulewright.web.site import site

router = APIRouter(
    tags=["Dice, odds and sheets"], dependencies=[Depends(game_master_only)], responses=REFUSALS
)

Dialect = Literal["roll20", "foundry", "avrae"] | None
File = Annotated[str, Query(description="As /api/files lists it.")]


class Dice(Body):
    expression: str = Field(max_length=MAX_LENGTH)
    dialect: Dialect = None
    times: int = Field(1, ge=1, le=100)
    seed: int | None = Field(None, ge=0, lt=10**15)


@router.post("/rolls")
async def roll_dice(body: Dice) -> dict[str, Any]:
    """The `totals`, and the `working` of each."""
    from rulewright.web.lab.dice_work import rolled

    lane = site().lanes.short
    rolls = await lane.run(rolled, body.expression, body.dialect, body.times, body.seed)
    return {"totals": [each.total for each in rolls], "working": [each.working for each in rolls]}


@router.get("/dice")
async def dice_odds(
    expression: Annotated[str, Query(max_length=MAX_LENGTH)], dialect: Dialect = None
) -> dict[str, Any]:
    """As `rulewright odds EXPRESSION --json` prints them."""
    from rulewright.web.lab.dice_work import odds_as_document

    return await site().lanes.short.run(odds_as_document, expression, dialect)


@router.get("/odds")
async def action_odds(file: File, actor: str, target: str | None = None) -> dict[str, Any]:
    """Of each way to attack as an encounter begins, as `rulewright odds --json` prints them."""
    from rulewright.web.lab.documents import odds_document

    return await site().lanes.short.run(odds_document, site().folder.path(file), actor, target)


@router.get("/sheets")
async def list_sheets(file: File) -> list[dict[str, Any]]:
    """Of each character in a file of any kind, as `rulewright sheet --json` prints one."""
    from rulewright.web.lab.documents import sheet_documents

    return await site().lanes.short.run(sheet_documents, site().folder.path(file))
