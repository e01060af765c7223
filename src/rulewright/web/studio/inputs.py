"""The controls for single values."""

import re
from functools import partial
from typing import Any

from nicegui import ui

from rulewright.editing.fields import Field
from rulewright.editing.values import Place, as_written, from_written
from rulewright.errors import InputError
from rulewright.names import spelling_in
from rulewright.web.parts import box, icon_button, text
from rulewright.web.studio import insight
from rulewright.web.studio.form import Form
from rulewright.web.studio.offering import FILES, in_plain_words, offers_for, price, put
from rulewright.web.studio.picker import pick

_MOST_LETTERS = 20_000


def single(form: Form, place: Place, label: str, field: Field | None = None) -> ui.element:
    field, value = field or form.editor.field(place), form.editor.value(place)
    if field.kind == "switch":
        return _switch(form, place, field, label)
    if field.kind == "choice":
        return _choice(form, place, field, label)
    if field.kind == "whole":
        return stepper(form, place, label, field.default)
    if field.kind == "pair":
        shown = "" if value is None else f"{value[0]}, {value[1]}"
        return _typed_into(form, place, field, label, shown, "column, row")
    hint = insight.inherited(form.editor, place) or field.default
    shown = as_written(value) if field.kind == "any" else _as_text(value)
    shown = "yes" if field.kind == "name" and value is True else shown
    control = _typed_into(form, place, field, label, shown, _as_text(hint))
    if field.reads_names or field.key in FILES or (field.kind == "name" and field.key != "name"):
        browse(form, control, place, label)
    return control


def browse(form: Form, control: ui.element, place: Place, label: str) -> None:
    editor = form.editor
    is_a_formula = editor.field(place).kind == "formula"
    title = f"Names for {label.lower()}" if is_a_formula else f"Choose {label.lower()}"

    async def open_picker() -> None:
        await pick(title, offers_for(editor, place), partial(put, editor, place))

    with control.add_slot("append"):
        icon_button("functions" if is_a_formula else "arrow_drop_down", title, open_picker)


def stepper(form: Form, place: Place, label: str, usual: int | None = None) -> ui.element:
    """`usual` is what it counts as while it is blank."""
    field, value = form.editor.field(place), form.editor.value(place)
    usual = (
        inherited
        if type(inherited := insight.inherited(form.editor, place)) is int and value is None
        else usual
    )

    def step(by: int) -> None:
        now = form.editor.value(place)
        wanted = (now if type(now) is int else usual or 0) + by
        lowest = wanted if field.lowest is None else field.lowest
        highest = wanted if field.highest is None else field.highest
        control.value = str(int(min(max(wanted, lowest), highest)))

    with box("st-stepper"):
        icon_button("remove", f"Lower {label}", lambda: step(-1)).props("tabindex=-1")
        control = _typed_into(form, place, field, label, _as_text(value), _as_text(usual))
        icon_button("add", f"Raise {label}", lambda: step(1)).props("tabindex=-1")
    control.on("keydown.up.prevent", lambda: step(1), args=[])
    control.on("keydown.down.prevent", lambda: step(-1), args=[])
    if form.editor.character is not None:
        form.region(
            partial(insight.one_more, form.editor, place),
            lambda: _say_next(form, place),
            is_typed_in=False,
        )
    return control


def _say_next(form: Form, place: Place) -> None:
    """What one more would cost, or why it cannot be had."""
    choice = insight.one_more(form.editor, place)
    if choice is None or not (choice.cost or choice.why_not):
        return
    portrait, reasons = form.editor.review.portrait, list(map(in_plain_words, choice.why_not))
    limits = [each for each in portrait.budgets if each.left is not None] if portrait else []
    overspent = sum(choice.cost.get(each.name, 0) > max(each.left or 0, 0) for each in limits)
    words = price(choice.cost) if len(reasons) <= overspent else reasons[0]
    label = text(f"Next: {words}", "st-help st-next" + " rw-warn" * bool(reasons), "div")
    label.props["title"] = "\n".join(reasons)


def _typed_into(
    form: Form, place: Place, field: Field, label: str, shown: str, hint: str
) -> ui.input:
    control = ui.input(value=shown, placeholder=hint or None)
    control.props(f"hide-bottom-space no-error-icon spellcheck=false maxlength={_MOST_LETTERS}")
    control.props["aria-label"] = label
    if field.kind == "text" and field.key not in FILES:
        control.props("autogrow")
    if field.kind in ("formula", "any") or field.key == "drawing":
        control.classes("st-code")
    control.on_value_change(lambda event: form.typed(control, place, _read(field, event.value)))
    return control


def _read(field: Field, typed: str | None) -> Any:
    """What cannot be read stays text, for the file's own check to refuse."""
    if not typed or not typed.strip():
        return None
    if field.kind == "pair" and len(numbers := re.findall(r"-?[0-9]{1,9}", typed)) == 2:
        return list(map(int, numbers))
    if field.kind in ("whole", "decimal", "any"):
        try:
            return from_written(typed)
        except InputError:
            return typed
    return True if field.kind == "name" and typed == "yes" else typed


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else as_written(value)


def _switch(form: Form, place: Place, field: Field, label: str) -> ui.element:
    value, inherited = form.editor.value(place), insight.inherited(form.editor, place)
    usual = inherited if value is None and inherited is not None else field.default
    control = ui.switch(label, value=bool(usual if value is None else value)).props("dense")

    def switched(is_on: bool) -> None:
        is_usual = is_on is usual and form.editor.value((*place[:-1], "like")) is None
        form.typed(control, place, None if is_usual and isinstance(place[-1], str) else is_on)

    control.on_value_change(lambda event: switched(event.value))
    return control


def _choice(form: Form, place: Place, field: Field, label: str) -> ui.element:
    value = form.editor.value(place) or insight.inherited(form.editor, place) or field.default
    value = spelling_in(field.choices, str(value))
    control = ui.select(list(field.choices), value=value if value in field.choices else None)
    control.props("hide-bottom-space no-error-icon options-dense").props["aria-label"] = label
    control.on_value_change(lambda event: form.typed(control, place, event.value))
    return control
