"""Who is calling, and what any call may be refused with."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict

from rulewright.web.links import Link
from rulewright.web.refusals import NEEDS_A_LINK, NOT_FOR_PLAYERS
from rulewright.web.site import site


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


@dataclass(frozen=True)
class Failure:
    error: str


_CAUSES = {
    400: "It was refused, and nothing has changed.",
    401: "The key is missing, wrong or revoked.",
    403: "It is not for this role, or came from another site.",
    413: "The request is too large.",
    422: "The request is not in this form.",
    429: "Too many of this link's requests are under way.",
}
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": cause} for status, cause in _CAUSES.items()
}
_DESCRIBED = Depends(HTTPBearer(auto_error=False, description="The key of a link"))


def in_force(link: Link) -> Link:
    if link not in site().links:
        raise HTTPException(401, NEEDS_A_LINK)
    return link


async def _caller(request: Request, _: Annotated[object, _DESCRIBED]) -> Link:
    return in_force(request.state.link)


Caller = Annotated[Link, Depends(_caller)]


async def game_master_only(link: Caller) -> None:
    if not link.is_game_master:
        raise HTTPException(403, NOT_FOR_PLAYERS)
