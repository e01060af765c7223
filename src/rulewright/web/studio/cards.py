"""A table's form as cards, one for each group of its keys."""

from collections.abc import Collection, Mapping

from rulewright.editing.groups import Group
from rulewright.editing.values import Place
from rulewright.web.parts import box, heading
from rulewright.web.studio import insight
from rulewright.web.studio.controls import Panel, draw_group, groups_at
from rulewright.web.studio.form import Form


def cards(
    form: Form, place: Place, skip: Collection[str] = (), panels: Mapping[str, Panel] = {}
) -> None:
    """`panels` draw some keys in their own way."""
    for group in groups_at(form, place, skip):
        if group.common:
            with box("rw-card rw-stack", "section"):
                heading(group.title, 2)
                draw_group(form, place, group, panels)
        else:
            _folded(form, place, group)


def _folded(form: Form, place: Place, group: Group) -> None:
    """Its fields are drawn once it is open."""
    here, places = (*place, group.title), [(*place, each.key) for each in group.rare]

    def is_open() -> bool:
        if any(form.shows(each) or insight.inherited(form.editor, each) for each in places):
            form.revealed.add(here)
        return here in form.revealed

    def draw() -> None:
        if is_open():
            details.props("open")
            draw_group(form, place, Group("", group.rare), {})

    with box("rw-card st-folded", "details") as details:
        with box(tag="summary").on("click", lambda: form.reveal(here), args=[]):
            heading(group.title, 2)
        form.region(is_open, draw)
