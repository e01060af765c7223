"""A character's live sheet, and the points that it has left."""

import json

from nicegui import ui

from rulewright.engine.inspection import Budget
from rulewright.engine.sheet_lines import SheetLine
from rulewright.errors import InputError
from rulewright.exports.layout import laid_out, title_of
from rulewright.exports.sheets import sheets_as_html
from rulewright.files.characters import Sheet
from rulewright.web.parts import box, button, heading, link, text
from rulewright.web.studio.form import Form
from rulewright.web.studio.offering import noun


def budgets(form: Form) -> None:
    def now() -> list[Budget]:
        portrait = form.editor.review.portrait
        is_its_own_file = form.editor.kind == "character"  # a monster's points are only noise
        every = portrait.budgets if portrait else []
        return [each for each in every if is_its_own_file or each.left is not None]

    def draw() -> None:
        for each in now():
            left = each.left
            tone = "" if not left else "rw-good" if left > 0 else "rw-bad"
            with box(f"st-budget {tone}"):
                count = each.spent if left is None else abs(left)
                text(str(count), "rw-number", "b")
                state = "spent" if left is None else "over" if left < 0 else "left"
                text(f" {noun(count, each.name)} {state}")

    region = form.region(now, draw, "st-budgets")
    region.props('role=status tabindex=0 aria-label="Points left"')


def live_sheet(form: Form) -> None:
    """While the character cannot be built, the last sheet stays, marked as out of date."""
    last: list[SheetLine] = []

    def now() -> list[SheetLine] | None:
        portrait = form.editor.review.portrait
        if portrait is None or portrait.lines is None:
            return None
        shown_above = {f"{each.name} left" for each in portrait.budgets}
        return [each for each in portrait.lines if each.name not in shown_above]

    def draw() -> None:
        before, lines = {line.name: line.value for line in last}, now()
        if lines is None:
            text("The sheet follows once the problems are mended.", "rw-empty", "div")
        last[:] = lines or last
        changed = {e.name for e in last if before and before.get(e.name) != e.value}
        layout = laid_out(last)
        _numbers(layout.numbers, changed)
        for weapon, its_lines in layout.attacks.items():
            heading(weapon, 3)
            _numbers(its_lines, {name.removeprefix(f"{weapon} ") for name in changed})
        if layout.abilities:
            heading("Abilities", 3)
        for line in layout.abilities:
            with box("rw-small", "p"):
                text(f"{title_of(line)}. ", tag="b")
                text(line.note)

    with box("rw-card rw-stack st-sheet", "section").props('aria-label="Sheet"'):
        with heading("Sheet", 2):
            ui.link_target("sheet")
        form.region(now, draw, "rw-stack")


def _numbers(lines: list[SheetLine], changed: set[str]) -> None:
    with box("st-numbers", "dl"):
        for line in lines:
            with box("st-changed" * (line.name in changed)):
                text(line.name, tag="dt")
                text(str(line.value), "rw-number", "dd")
                if why := line.in_brief():
                    rules = ", ".join(dict.fromkeys(each.rule for each in line.reasons))
                    text(why, "st-why", "dd").props["title"] = rules


async def _print(form: Form) -> None:
    editor = form.editor
    await editor.reviewing.settled()
    portrait = editor.review.portrait
    if portrait is None or portrait.lines is None:
        raise InputError("There is no sheet to print until the problems are mended.")
    sheet = Sheet(str(portrait.keys.get("name", "")), editor.unsaved.system.name, portrait.lines)
    ui.run_javascript(f"rulewright.print({json.dumps(sheets_as_html(sheet))})")


def print_button(form: Form) -> None:
    link("Sheet", "#sheet", "rw-button st-narrow-only")
    button("Print", lambda: _print(form), icon="print")
