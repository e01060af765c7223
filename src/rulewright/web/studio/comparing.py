"""A dialog that plays an encounter with and without one entry of the house rules."""

from nicegui import ui

from rulewright.editing.beginnings import template
from rulewright.editing.trying import Trial, holders, is_a_rule
from rulewright.editing.values import Place
from rulewright.errors import InputError
from rulewright.web.lab.answers import try_a_rule
from rulewright.web.lab.runner import Runner
from rulewright.web.parts import box, dialog, text
from rulewright.web.site import site
from rulewright.web.studio.editor import Editor

_NOBODY = "Only those who have it"
_SAMPLE = ""


async def offer_to_compare(editor: Editor, place: Place) -> None:
    await editor.reviewing.settled()
    if editor.problems:
        raise InputError(f"Mend this first. {editor.problems[0].message}")
    folder, rules = site().folder, editor.unsaved
    fights = {e.name: f"{e.title} ({e.name})" for e in await editor.others("encounter")}
    fights |= {_SAMPLE: "A sample fight"} if template(rules.system, "encounter") else {}
    if not fights:
        raise InputError("Save an encounter first, to try it in.")
    can_be_given = is_a_rule(rules, place) and place[0] in rules.system.character_file.known_keys()

    def trial(holder: str | None = None) -> Trial:
        return Trial(rules, place, folder.path(fight.value) if fight.value else None, holder)

    async def list_holders() -> None:
        if can_be_given:
            names = await site().lanes.typing.run(holders, trial())
            first = names[0] if place[0] == "feats" else _NOBODY
            holder.set_options([_NOBODY, *names], value=first)

    def call() -> tuple[object, ...]:
        return try_a_rule, trial(None if holder.value == _NOBODY else holder.value)

    with dialog(f"With and without {place[-1]}", "st-roomy") as made:
        text(
            "It is set against its saved form if you have changed that, or else against none.",
            "rw-muted",
            "p",
        )
        with box("rw-columns"):
            fight = ui.select(fights, label="Encounter", value=next(iter(fights)))
            fight.on_value_change(list_holders)
            holder = ui.select([_NOBODY], label="Give it to", value=_NOBODY)
            holder.set_visibility(can_be_given)
        runner = Runner("Compare", call)
        runner.results(level=3)
    made.on("hide", runner.cancel)
    await list_holders()
