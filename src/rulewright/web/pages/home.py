"""Home."""

import asyncio

from rulewright.web.frame import Tab, address, page
from rulewright.web.parts import card, heading, link
from rulewright.web.site import site


@page("/", "Home", tab=Tab(0, "Home", "home"))
async def home() -> None:
    heading("Home")
    with card("Fights"):
        for each in await asyncio.to_thread(site().folder.files, "fight"):
            link(each.title, address("/table", fight=each.name))
