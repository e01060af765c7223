"""Holds NiceGUI's sockets to the link that their page was opened with."""

from collections.abc import Callable
from typing import Any

from nicegui import Client, background_tasks, core

from rulewright.web.links import Link
from rulewright.web.site import site


def link_of(client: Client) -> Link:
    link: Link = client.request.state.link
    return link


def guard_sockets() -> None:
    """NiceGUI itself takes an event for any page from any socket."""
    handlers = core.sio.handlers["/"]
    for event in ("event", "javascript_response", "ack"):
        handlers[event] = _checked(handlers[event])
    del handlers["log"]  # with which a browser could write to the terminal
    site().links.on_revoke.append(_disconnect)


def _checked(handle: Callable[[str, Any], None]) -> Callable[[str, Any], None]:
    def checked(socket: str, message: Any) -> None:
        page = message.get("client_id") if isinstance(message, dict) else None
        client = Client.instances.get(page) if page in core.sio.rooms(socket) and page else None
        if client is not None and link_of(client) in site().links:
            handle(socket, message)

    return checked


def _disconnect(link: Link) -> None:
    for client in [each for each in Client.instances.values() if link_of(each) == link]:
        client.delete()
        background_tasks.create(_turn_away(client.id), name="turn away")


async def _turn_away(page: str) -> None:
    """The page asks for itself again, and so is told that it needs a link."""
    await core.sio.emit("run_javascript", {"code": "location.reload()"}, room=page)
    for socket, _ in list(core.sio.manager.get_participants("/", page)):
        await core.sio.disconnect(socket)
