"""The panel where the game master gives out links and QR codes, and revokes them."""

from functools import partial
from itertools import groupby

from nicegui import ui

from rulewright.web.fights import OpenFight
from rulewright.web.parts import box, button, heading, icon_button, link, text
from rulewright.web.seating import Place, places
from rulewright.web.site import site


async def show_invitations(fight: OpenFight) -> None:
    """Opens the panel, over the page."""
    _, found = await fight.view(places, fight.name)
    with ui.context.client.content, ui.dialog(value=True) as dialog:
        dialog.props('aria-label="Links for players"').on("hide", dialog.delete)
        with ui.card().classes("rw-invitations"):
            with box("rw-spread"):
                heading("Links for players", 2)
                icon_button("close", "Close", dialog.close)
            _Panel(found)


class _Panel:
    def __init__(self, found: tuple[Place, ...]) -> None:
        self._places = found
        self._shown: Place | None = None
        if site().is_private:
            advice = "Only this computer can open them. For phones, serve with --host 0.0.0.0."
            text(advice, "rw-muted", "p")
        self._body = box("rw-stack")
        self._draw()

    def _draw(self) -> None:
        sides = list(dict.fromkeys(each.side for each in self._places))
        listed = (e for e in self._places if not e.is_removed or site().links.given(e.grant))
        in_order = sorted(listed, key=lambda each: sides.index(each.side))
        with self._body.clear():
            for side, members in groupby(in_order, key=lambda each: each.side):
                with box():
                    text(side or "For everyone", "rw-eyebrow", "h3")
                    with box("rw-list", "ul"):
                        for place in members:
                            self._row(place)

    def _row(self, place: Place) -> None:
        given = site().links.given(place.grant)
        with box("rw-stack", "li"):
            with box("rw-row"):
                text(place.name, "rw-grow")
                if given:
                    revoke = button("Revoke", partial(self._revoke, place), "danger")
                    revoke.props["aria-label"] = f"Revoke the link for {place.name}"
                if place != self._shown:
                    words = "Show link" if given else "Make link"
                    show = button(words, partial(self._show, place), icon="qr_code_2")
                    show.props["aria-label"] = f"{words} for {place.name}"
            if given and place == self._shown:  # one at a time, so nobody scans another's
                _invitation(place.name, site().origin + given.address)

    def _show(self, place: Place) -> None:
        site().links.give(place.grant)
        self._shown = place
        self._draw()

    def _revoke(self, place: Place) -> None:
        site().links.revoke(place.grant)
        self._shown = None
        self._draw()


def _invitation(name: str, address: str) -> None:
    import segno

    with box("rw-invitation"):
        code = segno.make(address).svg_data_uri(scale=5, dark="#000", light="#fff")
        ui.element("img").props.update(src=code, alt=f"QR code of the link for {name}")
        link(address, address, "rw-mono").props("target=_blank rel=noopener")
