"""The JSON API, over the same commands and views as the pages. docs/api.md is its manual."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from rulewright.errors import RulewrightError
from rulewright.web.api import hosting, playing, reckoning
from rulewright.web.fights import Stale
from rulewright.web.refusals import message_for, refusal, went_wrong

_DESCRIPTION = """Send the key of a link as `Authorization: Bearer KEY`.

Each answer has only what that link's role may know. A command carries the revision that its sender
saw, and is refused with 409 if the fight has changed since."""


def api() -> FastAPI:
    app = FastAPI(
        title="rulewright",
        version=version("rulewright"),
        description=_DESCRIPTION,
        docs_url=None,  # these two load from the internet
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            RulewrightError: _refused,
            RequestValidationError: _malformed,
            HTTPException: _turned_away,
            Exception: went_wrong,
        },
    )
    app.include_router(playing.router, prefix="/api")
    app.include_router(hosting.router, prefix="/api")
    app.include_router(reckoning.router, prefix="/api")
    return app


async def _refused(request: Request, error: RulewrightError) -> Response:
    status = 409 if isinstance(error, Stale) else 400
    return refusal(request.url.path, status, message_for(request.state.link, error))


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    causes = (f"{'.'.join(map(str, each['loc']))!a}: {each['msg']}" for each in error.errors())
    return refusal(request.url.path, 422, "\n".join(causes))


async def _turned_away(request: Request, error: HTTPException) -> Response:
    response = refusal(request.url.path, error.status_code, error.detail)
    if error.status_code == 405:  # Starlette would name the methods of only one route
        methods = request.app.openapi()["paths"].get(request.url.path, ["get"])
        response.headers["Allow"] = ", ".join(methods).upper()
    return response
