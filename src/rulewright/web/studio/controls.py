"""Drawing a table's keys as a form: its fields, and the lists, maps and tables within it."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from nicegui import ui

from rulewright.editing.fields import Field
from rulewright.editing.groups import Group, groups_of
from rulewright.editing.values import Place, blank, key_in
from rulewright.names import name_of
from rulewright.web.parts import box, button, icon_button, text
from rulewright.web.studio import insight
from rulewright.web.studio.form import Form
from rulewright.web.studio.inputs import browse, single, stepper
from rulewright.web.studio.offering import offers_for, put
from rulewright.web.studio.picker import Offer, pick

Panel = Callable[[Form, Place], object]

_FEW = 10  # so many ranks, or rare keys, are all on show
_MOST_ITEMS = 100
_WIDE = ("list", "map", "table", "text")


def keys(form: Form, place: Place, skip: Collection[str] = ()) -> None:
    """With no headings, for a table within another."""
    draw_group(form, place, _as_one(groups_at(form, place, skip)), {})


def groups_at(form: Form, place: Place, skip: Collection[str]) -> list[Group]:
    groups = [
        Group(e.title, *([f for f in fields if f.key not in skip] for fields in (e.common, e.rare)))
        for e in groups_of(form.editor.field(place))
    ]
    return [each for each in groups if each.common or each.rare]


def _as_one(groups: list[Group]) -> Group:
    return Group("", [f for e in groups for f in e.common], [f for e in groups for f in e.rare])


def draw_group(form: Form, place: Place, group: Group, panels: Mapping[str, Panel]) -> None:
    with box("st-fields"):
        for field in group.common:
            here = (*place, field.key)
            is_alone = len(group.common) == 1 and field.label == group.title
            if field.key in panels:
                panels[field.key](form, here)
            else:
                form.region(partial(_state, form, here), partial(_field, form, here, is_alone))
        _rare_fields(form, place, group.rare)
    if group.rare:
        hidden = partial(_hidden, form, place, group.rare)
        form.region(hidden, lambda: _adders(form, place, hidden(), len(group.rare)))


def _rare_fields(form: Form, place: Place, fields: list[Field]) -> None:
    def state(field: Field) -> object:
        return _hidden(form, place, [field]) or _state(form, (*place, field.key))

    def draw(field: Field) -> None:
        if not _hidden(form, place, [field]):
            _field(form, (*place, field.key), is_rare=True)

    for field in fields:
        form.region(partial(state, field), partial(draw, field))


def _state(form: Form, place: Place) -> object:
    editor = form.editor
    return editor.value(place), insight.inherited(editor, place), insight.usual_ranks(editor, place)


def _hidden(form: Form, place: Place, fields: list[Field]) -> list[Field]:
    return [each for each in fields if not form.shows((*place, each.key))]


def _adders(form: Form, place: Place, hidden: list[Field], among: int) -> None:
    with box("rw-row st-adders"):
        if among > _FEW:
            _add_button("Add…", partial(_pick_a_key, form, place, hidden))
        for field in hidden if among <= _FEW else ():
            adder = _add_button(field.label, partial(form.reveal, (*place, field.key)))
            adder.props["title"] = field.help


async def _pick_a_key(form: Form, place: Place, fields: list[Field]) -> None:
    offers = [Offer(e.label, partial(form.reveal, (*place, e.key)), e.help) for e in fields]
    await pick("What to add", offers)


def _add_button(words: str, on_click: Callable[[], object]) -> ui.button:
    return button(words, on_click, "quiet", "add").classes("st-add")


def _field(form: Form, place: Place, is_alone: bool = False, is_rare: bool = False) -> None:
    field = form.editor.field(place)

    def remove() -> None:
        form.revealed.discard(place)
        form.editor.set(place, None)
        form.refresh()

    if is_rare:
        form.revealed.add(place)
    is_a_collection = field.kind in ("list", "map")
    is_narrow = field.kind not in _WIDE or (field.short_key and not _has_details(form, place))
    width = "st-double" * bool(field.reads_names or field.short_key) if is_narrow else "st-full"
    with box(f"st-field st-kind-{field.kind} {width}"):
        with box("st-field-top"):
            if field.kind != "switch" and not is_alone:
                text(field.label, "st-label")
            if field.help and is_a_collection:
                text(field.help, "st-help")
            if is_rare:
                icon_button("close", f"Remove {field.label.lower()}", remove)
        control(form, place, field.label)
        if field.help and not is_a_collection:
            text(field.help, "st-help", "div")


def control(form: Form, place: Place, label: str) -> None:
    field = form.editor.field(place)
    if field.kind == "table" and field.short_key:
        _named_table(form, place, label)
    elif field.kind == "table":
        with box("st-nested"):
            keys(form, place)
    elif field.kind == "list":
        _list(form, place, label)
    elif field.kind == "map":
        _map(form, place, label)
    else:
        form.mark(place, single(form, place, label))
        return
    form.mark(place)


def _has_details(form: Form, place: Place) -> bool:
    field = form.editor.field(place)
    others = [each for each in field.fields.values() if each.key != field.short_key]
    return _hidden(form, place, others) != others


def _named_table(
    form: Form, place: Place, label: str, tools: Callable[[], None] = lambda: None
) -> None:
    """A name, and under it only those of its details that are given."""
    field = form.editor.field(place)
    name, others = (*place, field.short_key), dict(field.fields)
    short = others.pop(field.short_key)
    details = list(others.values())

    async def pick_a_detail() -> None:
        await _pick_a_key(form, place, _hidden(form, place, details))

    with box("st-line"):
        named = single(form, name, label)
        if short.key == "name" and isinstance(place[-1], str):
            browse(form, named, place, label)
        if details:
            icon_button("tune", f"Details of {label.lower()}", pick_a_detail)
        tools()
    form.mark(name, named)
    with box("st-fields st-details"):
        _rare_fields(form, place, details)


def _list(form: Form, place: Place, label: str) -> None:
    editor, items = form.editor, form.editor.in_full(place)
    item = editor.field(place).child(0)
    is_picked = item.kind in ("name", "choice") or bool(item.short_key)
    if editor.value(place) is None and (inherited := insight.inherited(form.editor, place)):
        names = ", ".join(map(name_of, editor.field(place).in_full(inherited)))
        text(f"From its base: {names}", "st-help", "div")
        items = []
    with box("st-items rw-once"):
        for index in range(min(len(items), _MOST_ITEMS)):
            _item(form, (*place, index), label)
        _say_if_cut(len(items))
        if is_picked:
            _picker_button(form, place, label)
        else:
            add = partial(editor.set, (*place, len(items)), blank(item))
            _add_button("Add", add).props["aria-label"] = f"Add to {label.lower()}"


def _item(form: Form, place: Place, label: str) -> None:
    editor, index = form.editor, int(place[-1])
    field, value = editor.field(place), editor.in_full(place)
    name = str(editor.value((*place, field.short_key)) if field.short_key else value)

    def put_first() -> None:
        items = editor.in_full(place[:-1])
        editor.set(place[:-1], [items[index], *items[:index], *items[index + 1 :]])

    def tools() -> None:
        if index and field.short_key:
            icon_button("arrow_upward", f"Put {name} first", put_first)
        what = name if field.short_key or is_a_chip else f"{label.lower()} {index + 1}"
        icon_button("close", f"Remove {what}", lambda: editor.set(place, None))

    is_a_chip = field.kind in ("name", "choice")
    with box("st-chip" if is_a_chip else "st-item"):
        if is_a_chip:
            text(name)
            tools()
        elif field.short_key:
            _named_table(form, place, f"{label} {index + 1}", tools)
            form.mark(place)
        else:
            with box("st-line"):
                with box("rw-grow"):
                    control(form, place, f"{label} {index + 1}")
                tools()


def _map(form: Form, place: Place, label: str) -> None:
    editor, usual = form.editor, insight.usual_ranks(form.editor, place)
    shown = usual if len(usual) <= _FEW else {}
    inherited = insight.inherited(form.editor, place)
    given = [*(inherited if isinstance(inherited, dict) else ()), *editor.in_full(place)]
    names = [*shown, *(e for e in dict.fromkeys(given) if key_in(shown, e) not in shown)]
    with box("st-fields st-ranks"):
        for name in names[:_MOST_ITEMS]:
            here = (*place, name)
            is_a_number = editor.field(here).kind == "whole"
            with box("st-field" + " st-full" * (editor.field(here).kind in _WIDE)):
                with box("st-field-top rw-once"):
                    text(name, "st-label")
                    if name not in shown and editor.value(here) is not None:
                        icon_button("close", f"Remove {name}", partial(editor.set, here, None))
                if is_a_number:
                    form.mark(here, stepper(form, here, name, usual.get(key_in(usual, name))))
                else:
                    control(form, here, name)
    _say_if_cut(len(names))
    if not shown or not any(usual.values()):
        _picker_button(form, place, label)


def _picker_button(form: Form, place: Place, label: str) -> None:
    editor, title = form.editor, f"Add to {label.lower()}"

    async def open_picker() -> None:
        await pick(title, offers_for(editor, place), partial(put, editor, place))

    _add_button("Add", open_picker).props["aria-label"] = title


def _say_if_cut(count: int) -> None:
    if count > _MOST_ITEMS:
        text(f"The text has {count - _MOST_ITEMS:,} more.", "st-help", "div")
