"""The lab, and dice."""

import asyncio

from rulewright.web.frame import EDITORS, Tab, page
from rulewright.web.parts import box, heading, link, text
from rulewright.web.site import site


@page("/lab", "Lab", tab=Tab(20, "Lab", "science"))
async def lab(file: str = "") -> None:
    from rulewright.web.lab.bench import Bench

    files = await asyncio.to_thread(site().folder.files, "encounter", "house-rules")
    heading("Lab")
    if any(each.kind == "encounter" for each in files):
        await Bench(files, file).load()
    else:
        with box("rw-empty"):
            text("The lab asks questions of an encounter, and this folder has none. ")
            link("Set one up.", EDITORS["encounter"])


@page("/dice", "Dice", tab=Tab(21, "Dice", "casino"))
def dice() -> None:
    from rulewright.web.lab.dice import DicePage

    heading("Dice")
    DicePage().working.request()
