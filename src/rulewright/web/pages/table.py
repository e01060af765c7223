"""The game master's table."""

from nicegui import ui

from rulewright.table.table import Table
from rulewright.table.view import View
from rulewright.web.following import follow
from rulewright.web.frame import page
from rulewright.web.parts import button, card, heading
from rulewright.web.site import site


@page("/table", "Table", wide=True)
async def table(fight: str = "") -> None:
    opened = await site().fights.open(fight)
    title, body = heading(""), card()

    def show(revision: int, view: View) -> None:
        title.text = view.name
        with body.clear():
            ui.label(f"{view.time_unit} {view.time}")
            button("Auto", lambda: opened.do("auto", revision), "primary")
            button("Undo", lambda: opened.do("undo", revision))

    await follow(opened, show, Table.view)
