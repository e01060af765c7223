"""Keeps drawn controls in step with a draft, and puts each problem beside its field."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from rulewright.editing.problems import without_id
from rulewright.editing.values import Place
from rulewright.web.parts import box, text
from rulewright.web.studio.editor import Editor


@dataclass
class _Region:
    element: ui.element
    draw: Callable[[], None]
    state: Callable[[], object]
    shown: object
    is_typed_in: bool


class Form:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.revealed: set[Place] = set()  # rare fields that are shown, though they may be blank
        self._regions: list[_Region] = []
        self._marks: list[tuple[Place, TextElement, ui.element | None]] = []
        self._typing_in: set[ui.element] = set()
        editor.on_change.append(self.refresh)
        editor.on_review.append(self.refresh)

    def region(
        self,
        state: Callable[[], object],
        draw: Callable[[], None],
        classes: str = "st-region",
        is_typed_in: bool = True,
    ) -> ui.element:
        """It is drawn again whenever its `state` changes, except by typing within it."""
        element = box(classes)
        self._regions.append(_Region(element, draw, state, state(), is_typed_in))
        with element:
            draw()
        return element

    def typed(self, control: ui.element, place: Place, value: Any) -> None:
        """A control that is being typed in must stay, or it would lose the cursor."""
        self._typing_in = set(control.ancestors())
        try:
            self.editor.set(place, value, is_typing=True)
        finally:
            self._typing_in = set()

    def mark(self, place: Place, control: ui.element | None = None) -> TextElement:
        """Where the problems of that place appear, with those of any unmarked place within it."""
        label = text("", "st-field-problem", "div").props("aria-live=polite")
        if control is not None:
            control.props["aria-describedby"] = label.html_id
        self._marks.append((place, label, control))
        return label

    def reveal(self, place: Place) -> None:
        self.revealed.add(place)
        self.refresh()

    def shows(self, place: Place) -> bool:
        """Of a rare field: whether it is given, has a problem, or has been asked for."""
        is_faulty = any(each.place == place for each in self.editor.problems)
        return place in self.revealed or is_faulty or self.editor.value(place) not in (None, [], {})

    def refresh(self) -> None:
        for region in list(self._regions):
            if region.element.is_deleted or region.shown == (state := region.state()):
                continue
            region.shown = state
            if not (region.is_typed_in and region.element in self._typing_in):
                with region.element.clear():
                    region.draw()
        self._regions = [each for each in self._regions if not each.element.is_deleted]
        self.show_problems()

    def show_problems(self) -> None:
        self._marks = [each for each in self._marks if not each[1].is_deleted]
        causes: dict[Place, list[str]] = {place: [] for place, _, _ in self._marks}
        for problem in self.editor.problems:
            around = (problem.place[:end] for end in range(len(problem.place), 0, -1))
            if place := next((each for each in around if each in causes), None):
                deeper = [step for step in problem.place[len(place) :] if isinstance(step, str)]
                causes[place].append(": ".join([*deeper, without_id(problem.cause)]))
        for place, label, control in self._marks:
            if label.text != (found := "\n".join(causes[place])):
                label.text = found
                if control is not None:
                    control.props.update({"error": bool(found), "aria-invalid": bool(found)})
