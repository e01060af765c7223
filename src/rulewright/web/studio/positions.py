"""The encounter editor's map, on which combatants are dragged to where they start."""

from rulewright.editing.values import Place
from rulewright.table.offers import Cell
from rulewright.web.board.battle_map import BattleMap
from rulewright.web.latest import Latest
from rulewright.web.parts import box, button, card, heading, text
from rulewright.web.site import site
from rulewright.web.studio.form import Form
from rulewright.web.studio.members import listed
from rulewright.web.studio.opening import Opening, opening_of

_APART = 6  # cells between sides that are first put on a map


class Positions:
    def __init__(self, form: Form) -> None:
        self._editor = editor = form.editor
        self._opening: Opening | None = None
        self._drawn_from: object = None
        self._drawing = Latest(self._draw, pause=0)
        with card(classes="st-map") as self._card:
            with box("rw-spread"):
                heading("Positions", 2)
                form.region(self._is_placed, self._draw_switch)
            self._map = BattleMap(on_drop=self._dropped)
            self._map.set_visibility(False)
            form.region(self._is_placed, self._explain)
        editor.on_review.append(self._drawing.request)
        self._drawing.request()

    def _tables(self) -> list[Place]:
        sides = listed(self._editor, ("side",))
        return [*sides, *(e for side in sides for e in listed(self._editor, (*side, "member")))]

    def _is_placed(self) -> bool:
        places = [("map",), *((*each, "at") for each in self._tables())]
        return any(self._editor.value(each) is not None for each in places)

    def _draw_switch(self) -> None:
        button("Use no map" if self._is_placed() else "Use a map", self._switch, "quiet")

    def _explain(self) -> None:
        no_map = "With no map, everyone is in reach of everyone."
        text("Drag anyone to where they start." if self._is_placed() else no_map, "st-help", "p")

    def _switch(self) -> None:
        editor, sides = self._editor, listed(self._editor, ("side",))
        changes: dict[Place, object] = {
            (*side, "at"): [index % 2 * _APART, index // 2 * _APART]
            for index, side in enumerate(sides)
        }
        if self._is_placed():
            changes = dict.fromkeys([("map",), *((*each, "at") for each in self._tables())])
        editor.set_all(changes)

    async def _draw(self) -> None:
        editor = self._editor
        if self._card.is_deleted or editor.problems:
            return
        unsaved = editor.unsaved
        self._opening = opening = await site().lanes.typing.run(opening_of, unsaved)
        self._drawn_from = unsaved.document
        self._map.set_visibility(opening is not None)
        if opening:
            self._map.show(opening.view, opening.ground, movable=range(len(opening.tables)))

    def _dropped(self, who: int, cell: Cell, _shift: bool, _revision: int) -> None:
        """Its fellows of the same table stay where they are."""
        opening = self._opening
        if opening is None or self._drawn_from != self._editor.document:
            return
        table, figures = opening.tables[who], opening.view.combatants
        fellows = [each for each in figures if opening.tables[each.id] == table]
        cells = [list(cell if each.id == who else each.at or cell) for each in fellows]
        is_one = len(cells) == 1 or "member" not in table
        self._editor.set((*table, "at"), list(cell) if is_one else cells)
