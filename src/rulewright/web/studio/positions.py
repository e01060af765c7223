"""The encounter editor's map, on which combatants are dragged into place and terrain is drawn."""

from nicegui import ui

from rulewright.editing.values import Place
from rulewright.files.map_schema import several_shapes
from rulewright.table.offers import Cell
from rulewright.web.board.battle_map import BattleMap
from rulewright.web.latest import Latest
from rulewright.web.parts import box, button, card, heading, text
from rulewright.web.site import site
from rulewright.web.studio.editor import Editor
from rulewright.web.studio.form import Form
from rulewright.web.studio.members import listed
from rulewright.web.studio.opening import Opening, opening_of

_APART = 6  # cells between sides that are first put on a map
_BRUSHES = {
    "": "nothing",
    "walls": "wall",
    "cover": "cover",
    "difficult": "difficult",
    "open": "open",
}


def first_position(side: int) -> list[int]:
    return [side % 2 * _APART, side // 2 * _APART]


def is_placed(editor: Editor) -> bool:
    return any(editor.value(each) is not None for each in _places_on_the_map(editor))


def _places_on_the_map(editor: Editor) -> list[Place]:
    sides = listed(editor, ("side",))
    members = [each for side in sides for each in listed(editor, (*side, "member"))]
    return [("map",), *((*each, "at") for each in [*sides, *members])]


class Positions:
    def __init__(self, form: Form) -> None:
        self._editor = editor = form.editor
        self._opening: Opening | None = None
        self._drawn_from: object = None
        self._brush = ""
        self._drawing = Latest(self._draw, pause=0)
        with card(classes="st-map") as self._card:
            with box("rw-spread"):
                heading("Positions", 2)
                form.region(self._is_placed, self._draw_switch)
            self._map = BattleMap(on_place=self._paint, on_drop=self._dropped)
            self._map.set_visibility(False)
            form.region(self._is_placed, self._draw_brushes)
        editor.on_review.append(self._drawing.request)
        self._drawing.request()

    def _is_placed(self) -> bool:
        return is_placed(self._editor)

    def _draw_switch(self) -> None:
        button("Use no map" if self._is_placed() else "Use a map", self._switch, "quiet")

    def _draw_brushes(self) -> None:
        if not self._is_placed():
            text("With no map, everyone is in reach of everyone.", "st-help", "p")
        elif self._editor.unsaved.system.has_terrain:
            with box("rw-row rw-small"):
                text("A click draws", "rw-muted")
                brushes = ui.radio(_BRUSHES, value=self._brush).bind_value_to(self, "_brush")
                brushes.props('inline dense aria-label="What a click draws"')

    def _paint(self, cell: Cell) -> None:
        """A cell of a line, an area or a drawing is cleared by being listed as open."""
        if not self._brush:
            return
        given = {key: self._editor.value(("map", key)) for key in _BRUSHES if key}
        layers: dict[str, list[object]] = {
            key: several_shapes(each) if each else [] for key, each in given.items()
        }
        kept = {key: [e for e in shapes if e != list(cell)] for key, shapes in layers.items()}
        if self._brush != "open" or kept == layers:
            kept[self._brush].append(list(cell))
        self._editor.set_all(
            {("map", key): e or None for key, e in kept.items() if e != layers[key]}
        )

    def _switch(self) -> None:
        editor, sides = self._editor, listed(self._editor, ("side",))
        changes: dict[Place, object] = {
            (*side, "at"): first_position(index) for index, side in enumerate(sides)
        }
        if self._is_placed():
            changes = dict.fromkeys(_places_on_the_map(editor))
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
