"""The rulings that a file changes, each with its question and the wording of every answer."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from rulewright.editing.reviews import rulings_of
from rulewright.editing.values import Place, key_in
from rulewright.engine.catalogue import RulingEntry
from rulewright.web.latest import Latest
from rulewright.web.parts import box, button, heading, icon_button, text
from rulewright.web.site import site
from rulewright.web.studio.form import Form
from rulewright.web.studio.inputs import single
from rulewright.web.studio.picker import Offer, pick


def rulings(form: Form, place: Place, tool: Callable[[Place], object] = lambda _: None) -> None:
    """`tool` draws a button for each."""
    editor = form.editor
    known: dict[str, RulingEntry] = {}

    async def fetch() -> None:
        found = await site().lanes.typing.run(rulings_of, editor.unsaved)
        known.update({each.id: each for each in found})
        form.refresh()

    def draw() -> None:
        for name in editor.in_full(place):
            with box("rw-stack st-ruling"):
                with box("rw-spread rw-once"):
                    heading(name, 3).classes("rw-grow")
                    tool((*place, name))
                    icon_button(
                        "close", f"Remove {name}", partial(editor.set, (*place, name), None)
                    )
                _answers(form, (*place, name), known.get(key_in(known, name)))

    async def offers() -> list[Offer]:
        await fetching.settled()
        return [
            Offer(e.id, partial(editor.set, (*place, e.id), _other_answer(e)), e.question, e.source)
            for e in known.values()
            if editor.value((*place, e.id)) is None
        ]

    form.region(lambda: (editor.value(place), len(known)), draw, "rw-list")
    form.mark(place)
    with box("rw-row"):
        button("Change a ruling", lambda: pick("Change a ruling", offers()), icon="gavel")
    fetching = Latest(fetch, pause=0)
    fetching.request()


def _other_answer(ruling: RulingEntry) -> str | int:
    others = [each.name for each in ruling.alternatives if each.available]
    return others[0] if others and isinstance(ruling.default, str) else ruling.default


def _answers(form: Form, place: Place, ruling: RulingEntry | None) -> None:
    if ruling:
        text(ruling.question, tag="p")
    if ruling is None or isinstance(ruling.default, int):
        form.mark(place, single(form, place, str(place[-1])))
        if ruling:
            text(f"From {ruling.alternatives[0].name}; usually {ruling.default}.", "st-help")
        return
    answers = {ruling.default: f"{ruling.default_text} (the usual)"}
    answers |= {each.name: each.text for each in ruling.alternatives if each.available}
    value = key_in(answers, str(form.editor.value(place)))
    choice = ui.radio(answers, value=value if value in answers else None).props("dense")
    choice.props["aria-label"] = ruling.question
    choice.on_value_change(lambda event: form.typed(choice, place, event.value))
    form.mark(place)
