"""Keeping a page up with a fight."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from nicegui import background_tasks, ui

from rulewright.errors import RulewrightError
from rulewright.web.fights import OpenFight
from rulewright.web.site import site
from rulewright.web.sockets import link_of

T = TypeVar("T")


async def follow(
    fight: OpenFight,
    show: Callable[[int, T], object],
    build: Callable[..., T],
    *arguments: Hashable,
) -> None:
    """Calls `show(revision, build(table, *arguments))` now, and after each change.

    `build` runs on the fight's thread, once for all the pages that follow it. A page that is slow
    skips to the latest.
    """
    client = ui.context.client
    first, view = await fight.view(build, *arguments)
    show(first, view)

    async def keep_up(revision: int) -> None:
        while True:
            await fight.changed_since(revision)
            revision = fight.revision
            try:
                revision, view = await fight.view(build, *arguments)
            except RulewrightError as error:
                client.handle_exception(error)
                continue
            if client.is_deleted or link_of(client) not in site().links:
                return
            client.safe_invoke(partial(show, revision, view))

    task = background_tasks.create(keep_up(first), name="follow a fight")
    client.on_delete(lambda: task.cancel())
