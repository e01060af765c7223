"""The editor of house rules: a list of all that a file has, beside the form of one entry."""

from functools import partial

from rulewright.editing import reviews
from rulewright.editing.fields import Field
from rulewright.editing.values import Place, key_in
from rulewright.errors import InputError
from rulewright.web.parts import box, button, card, heading, icon_button, text
from rulewright.web.site import site
from rulewright.web.studio import controls, sheet
from rulewright.web.studio.builder import character_form, exceptions
from rulewright.web.studio.cards import cards
from rulewright.web.studio.comparing import offer_to_compare
from rulewright.web.studio.form import Form
from rulewright.web.studio.picker import Offer, ask_for_a_name, pick
from rulewright.web.studio.rulings import rulings
from rulewright.web.studio.shell import problem_list

_CREATURES, _RULINGS = "creatures", ("rulings",)
_ALWAYS_LISTED = (_CREATURES, "feats", "conditions")
_MOST_LISTED = 40


class HouseRulesEditor:
    def __init__(self, form: Form) -> None:
        self._form, self._editor = form, form.editor
        tables = [e for e in form.editor.root.fields.values() if e.child("").kind == "table"]
        self._sections = {each.key: each for each in tables if each.kind == "map"}
        self._chosen: Place = _RULINGS
        self._editor.character = None
        with box("st-library"):
            with box("rw-card", "nav").props('aria-label="Entries"'):
                form.region(self._contents, self._draw_contents, "st-contents", False)
            with box("rw-stack"):
                problem_list(form)
                form.region(self._shown, self._draw_entry, "rw-stack")

    def _names(self, section: str) -> list[str]:
        table = self._editor.in_full((section,))
        return list(table) if isinstance(table, dict) else []

    def _shown(self) -> Place:
        is_gone = len(self._chosen) == 2 and self._editor.value(self._chosen) is None
        return _RULINGS if is_gone else self._chosen

    def _contents(self) -> object:
        faulty = {each.place[:2] for each in self._editor.problems}
        return self._shown(), faulty, [self._names(each) for each in self._sections]

    def _draw_contents(self) -> None:
        self._entry_button("Rulings", _RULINGS)
        self._entry_button("Other settings", ())
        first = [each for each in _ALWAYS_LISTED if each in self._sections]
        for key in dict.fromkeys([*first, *filter(self._names, self._sections)]):
            section = self._sections[key]
            with box("rw-spread"):
                text(section.label, "rw-eyebrow")
                icon_button("add", f"Add to {section.label.lower()}", partial(self._add, section))
            names = self._names(key)
            for name in names[:_MOST_LISTED]:
                self._entry_button(name, (key, name))
            if len(names) > _MOST_LISTED:
                find = button(f"All {len(names):,}", partial(self._find, key), "quiet", "search")
                find.classes("st-add")
        if others := [each for key, each in self._sections.items() if key not in first]:
            offers = [Offer(e.label, partial(self._add, e), e.help) for e in others]
            more = button("Gear and tables", lambda: pick("Add to", offers), "quiet", "add")
            more.classes("st-add")

    async def _find(self, section: str) -> None:
        names = self._names(section)
        await pick("Find", [Offer(each, partial(self._choose, (section, each))) for each in names])

    def _entry_button(self, words: str, place: Place) -> None:
        entry = text(words, "st-entry", "button").on("click", lambda: self._choose(place), args=[])
        if place == self._shown():
            entry.props("aria-current=true")
        if place and any(each.place[: len(place)] == place for each in self._editor.problems):
            entry.classes("st-faulty").props('title="It has a problem"')

    async def _choose(self, place: Place) -> None:
        editor = self._editor
        editor.character = place if place[:1] == (_CREATURES,) else None
        if editor.character:
            await editor.check()
        self._chosen = place
        self._form.refresh()

    async def _add(self, section: Field) -> None:
        async def add(name: str, keys: dict[str, str]) -> None:
            self._editor.set((section.key, self._free(section.key, name)), keys)
            await self._choose((section.key, name))

        def start_from(keys: dict[str, str], name: str = "") -> None:
            ask_for_a_name(f"Add to {section.label.lower()}", partial(add, keys=keys), name)

        async def bases() -> list[Offer]:
            known = await site().lanes.typing.run(reviews.creatures_for, self._editor.unsaved)
            like = [Offer(n, partial(start_from, {"like": n}), about) for n, about in known.items()]
            return [Offer("Nothing", partial(start_from, {}), "Give its numbers yourself."), *like]

        if section.key == _CREATURES:
            await pick("Start from", bases())
        else:
            start_from({})

    def _free(self, section: str, name: str) -> str:
        if key_in(self._names(section), name) in self._names(section):
            raise InputError(f"{name} is among the {section} already.")
        return name

    def _draw_entry(self) -> None:
        form, place = self._form, self._shown()
        if place == _RULINGS:
            with card("Rulings"):
                text("Where the game's text is silent, a ruling decides.", "rw-muted", "p")
                rulings(form, place, self._compare_button)
        elif not place:
            with card("Other settings"):
                controls.keys(form, (), skip=["system", "rulings", *self._sections])
        else:
            self._draw_top(place)
            self._draw_form(place)

    def _draw_top(self, place: Place) -> None:
        editor, (section, name) = self._editor, map(str, place)

        async def rename(new: str) -> None:
            new = new if key_in([name], new) == name else self._free(section, new)
            rows = editor.in_full((section,)).items()
            editor.set((section,), {new if key == name else key: row for key, row in rows})
            await self._choose((section, new))

        with box("rw-spread"):
            heading(name, 2).classes("rw-grow")
            self._compare_button(place)
            icon_button("edit", f"Rename {name}", lambda: ask_for_a_name("Rename", rename, name))
            icon_button("delete", f"Remove {name}", lambda: editor.set(place, None))
        self._form.mark(place)

    def _draw_form(self, place: Place) -> None:
        form = self._form
        if place[0] != _CREATURES:
            cards(form, place)
            return
        with box("st-workbench"):
            with box("rw-stack"):
                character_form(form, place, skip=["name"])
            with box("rw-stack st-aside").props("tabindex=0"):
                exceptions(form, place)
                sheet.live_sheet(form)

    def _compare_button(self, place: Place) -> None:
        compare = partial(offer_to_compare, self._editor, place)
        button("Compare with and without", compare, icon="compare_arrows")
