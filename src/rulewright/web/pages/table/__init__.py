"""The game master's table. Every click becomes a command, sent with the revision that it saw."""

from rulewright.web.frame import page
from rulewright.web.pictures import serve_pictures
from rulewright.web.site import site

serve_pictures()


@page("/table", "Table", wide=True)
async def table(fight: str = "") -> None:
    from rulewright.web.pages.table.screen import Screen

    await Screen.open(await site().fights.open(fight))
