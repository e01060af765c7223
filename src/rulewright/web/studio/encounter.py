"""The encounter editor: sides and their members, beside the odds. And that of a party."""

from functools import partial

from nicegui import ui

from rulewright.editing.values import Place
from rulewright.errors import InputError
from rulewright.web.board.cast import tones_of
from rulewright.web.frame import address
from rulewright.web.parts import box, button, card, heading, icon_button
from rulewright.web.site import site
from rulewright.web.studio import controls
from rulewright.web.studio.form import Form
from rulewright.web.studio.members import listed, members
from rulewright.web.studio.odds import OddsPanel
from rulewright.web.studio.positions import Positions
from rulewright.web.studio.rulings import rulings
from rulewright.web.studio.shell import problem_list, save


def encounter_editor(form: Form) -> None:
    editor = form.editor

    def shape() -> list[int]:
        return [len(listed(editor, (*side, "member"))) for side in listed(editor, ("side",))]

    def draw_sides() -> None:
        for index, side in enumerate(listed(editor, ("side",))):
            _side(form, side, index)

    def add_a_side() -> None:
        editor.set(("side", len(shape())), {"name": f"Side {len(shape()) + 1}"})

    with box("st-workbench st-aside-first"):
        with box("rw-stack"):
            form.region(shape, draw_sides)
            with box("rw-row"):
                button("Add a side", add_a_side, icon="add")
            controls.sections(form, (), ("system", "side", "rulings"))
            with card("Rulings"):
                rulings(form, ("rulings",))
        with box("rw-stack st-aside").props("tabindex=0"):
            OddsPanel(form)
            problem_list(form)
            Positions(form)


def party_editor(form: Form) -> None:
    place = ("member",)
    with box("st-workbench"):
        with box("rw-stack"):
            with card("Members"):
                form.region(
                    partial(listed, form.editor, place),
                    lambda: members(form, place, is_fighting=False),
                )
            controls.sections(form, (), ("system", "member"))
        with box("rw-stack st-aside"):
            problem_list(form, if_none="No problems.")


def start_button(form: Form) -> None:
    editor = form.editor

    async def start() -> None:
        await editor.reviewing.settled()
        if editor.problems:
            raise InputError(f"It cannot start yet. {editor.problems[0].message}")
        if editor.is_saved or save(editor):
            fight = await site().fights.start(editor.name)
            ui.navigate.to(address("/table", fight=fight.name))

    def to_the_lab() -> None:
        if editor.is_saved or save(editor):
            ui.navigate.to(address("/lab", file=editor.name))

    with box("rw-row rw-once"):
        button("Start the fight", start, "primary", "play_arrow")
        button("Lab", to_the_lab, icon="science")


def _side(form: Form, side: Place, index: int) -> None:
    editor = form.editor

    def name() -> str:
        return str(editor.value((*side, "name")) or f"Side {index + 1}")

    def top() -> None:
        heading(name(), 2)
        icon_button("delete", f"Remove the side {name()}", lambda: editor.set(side, None))

    names = [str(editor.value((*each, "name"))) for each in listed(editor, ("side",))]
    with card(classes=f"st-side rw-side-{tones_of(names)[names[index]]}"):
        form.region(name, top, "rw-spread rw-once")
        form.mark(side)
        members(form, (*side, "member"))
        controls.keys(form, side, skip=["member"])
