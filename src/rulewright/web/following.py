"""Keeping a page up with a fight."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from nicegui import background_tasks, ui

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

    `build` runs on the fight's thread, once for all the pages that follow it.
    """
    client, views = ui.context.client, fight.views(build, *arguments)
    show(*await anext(views))

    async def keep_up() -> None:
        async for revision, view in views:
            if client.is_deleted or link_of(client) not in site().links:
                return
            client.safe_invoke(lambda: show(revision, view))  # noqa: B023 (it is called at once)

    task = background_tasks.create(keep_up(), name="follow a fight")
    client.on_delete(lambda: task.cancel())
