"""The builder: a character's form beside its sheet, wherever in a file that character is."""

from collections.abc import Collection
from functools import partial

from rulewright.editing.values import Place
from rulewright.engine.inspection import Breach
from rulewright.web.parts import box, button, text
from rulewright.web.studio import sheet
from rulewright.web.studio.cards import cards
from rulewright.web.studio.combos import ComboBuilder
from rulewright.web.studio.form import Form
from rulewright.web.studio.offering import spell_out
from rulewright.web.studio.shell import problem_list


def builder(form: Form) -> None:
    with box("st-workbench"):
        with box("rw-stack"):
            character_form(form, ())
        with box("rw-stack st-aside").props("tabindex=0"):
            problem_list(form)
            exceptions(form, ())
            sheet.live_sheet(form)


def character_form(form: Form, place: Place, skip: Collection[str] = ()) -> None:
    composer = form.editor.unsaved.system.composer
    panels = {composer.key: ComboBuilder} if composer else {}

    def base() -> object:
        return form.editor.value((*place, "like")) or form.editor.value((*place, "file"))

    def say_what_it_is_like() -> None:
        if base():
            with box("rw-card rw-spread"):
                text(f"Whatever is blank here comes from {base()}.", "rw-grow")
                button("Copy it all in", lambda: spell_out(form.editor, place))

    form.region(base, say_what_it_is_like)
    cards(form, place, ("system", *skip), panels)


def exceptions(form: Form, place: Place) -> None:
    """A button for each broken rule of creation, by which the game master accepts it."""
    editor, allow = form.editor, (*place, "allow")

    def broken() -> list[Breach]:
        portrait = editor.review.portrait
        return [each for each in portrait.breaches if not each.allowed] if portrait else []

    def accept(rule: str) -> None:
        allowed = editor.in_full(allow)
        editor.set(allow, [*(allowed if isinstance(allowed, list) else ()), rule])

    def draw() -> None:
        for rule in dict.fromkeys(each.rule for each in broken()):
            button(f"Waive {rule}", partial(accept, rule), "quiet", "gavel").classes("st-add")

    if "allow" in editor.field(place).fields:
        form.region(broken, draw, "rw-row")
