"""Finding the tables in a sheet: their headings, what they are of, and which way they run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from rulewright.importing.cells import is_a_number
from rulewright.importing.forms import CREATURES, Form, Target
from rulewright.importing.grids import TOP, Grid, cell_at, letter
from rulewright.names import fold

_FEWEST_HEADINGS = 2
_GLANCE = 10  # cells
_WEAPONS = "weapons"


@dataclass
class Block:
    """A row of headings and the rows under it; or the same in columns."""

    grid: Grid
    form: Form
    number: int
    headings: list[str]
    across: list[int] | None  # if each creature has a column, the row that each heading is in
    lines: dict[int, list[str]] = field(default_factory=dict)
    left: int = 0  # how many of the sheet's fields come before its first

    def line_name(self, number: int) -> str:
        return f"column {letter(number - 1)}" if self.across else f"row {number}"

    def field_name(self, index: int) -> str:
        at = self.left + index
        place = f"row {self.across[at]}" if self.across else f"column {letter(at)}"
        heading = cell_at(self.headings, index).replace("\n", " ")
        return f"{place} ({heading:.40})" if heading else place

    def part(self, start: int, stop: int | None) -> "Block":
        lines = {n: own for n, cells in self.lines.items() if any(own := cells[start:stop])}
        return replace(self, headings=self.headings[start:stop], lines=lines, left=start)


class Finder:
    def __init__(self, forms: Sequence[Form], mapped: Mapping[str, str]) -> None:
        """The first of `forms` is the usual one. `mapped` is the user's key for some headings."""
        self._forms = forms
        self._mapped = {fold(heading): key for heading, key in mapped.items()}

    def chosen_key(self, heading: str) -> str | None:
        return self._mapped.get(fold(heading)) if heading else None

    def targets(self, form: Form, heading: str) -> list[Target]:
        key = self.chosen_key(heading)
        return form.targets(heading if key is None else key)

    def merit(self, grid: Grid) -> int:
        return max(self._best_at_the_top(grid), self._best_at_the_top(grid.turned()))

    def blocks(self, grid: Grid) -> list[Block]:
        turned = grid.turned()
        if self._best_at_the_top(turned) > self._best_at_the_top(grid):
            found = list(self._blocks(grid, turned.rows, list(grid.rows)))
        else:
            found = list(self._blocks(grid, grid.rows, None))
        found = [part for block in found for part in self._side_by_side(block)]
        return [block for block in found if block.lines] or found[-1:]

    def _side_by_side(self, block: Block) -> list[Block]:
        """Or stat blocks one above another. Each starts with the name and the heading after it."""
        name, pairs = block.form.targets("name"), list(pairwise(map(fold, block.headings)))
        named = [
            i for i in range(len(pairs)) if self.targets(block.form, block.headings[i]) == name
        ]
        starts = [index for index in named[1:] if pairs[index] == pairs[named[0]]]
        spans = zip([0, *starts], [*starts, None], strict=True)
        return [block.part(*span) for span in spans] if starts else [block]

    def _best_at_the_top(self, grid: Grid) -> int:
        forms = self._likely([grid.title])
        rows = [row for row in islice(grid.rows.values(), TOP) if _is_mostly_words(row)]
        return max((len(self._known(form, row)) for row in rows for form in forms), default=0)

    def _blocks(
        self, grid: Grid, rows: dict[int, list[str]], across: list[int] | None
    ) -> Iterator[Block]:
        block, caption, above = None, "", list[str]()
        for number, cells in rows.items():
            filled = [cell for cell in cells if cell]
            is_under_headings = block is not None and not block.lines
            if self._may_be_headings(filled, block, [caption, grid.title]):
                groups = above if block is None or is_under_headings else []
                form, headings = self._as_headings(cells, groups, [caption, grid.title])
                known = [cell_at(cells, index) for index in self._known(form, headings)]
                is_enough = len(known) >= _FEWEST_HEADINGS and len(filled) >= _FEWEST_HEADINGS
                if is_enough and (block is None or 2 * sum(map(bool, known)) > len(filled)):
                    yield from [block] if block else []
                    block, above = Block(grid, form, number, headings, across), cells
                    continue
            if block is not None:
                block.lines[number] = cells
            caption, above = (filled[0], []) if len(filled) == 1 else ("", cells)
        yield from [block] if block else []

    def _may_be_headings(self, filled: list[str], block: Block | None, titles: list[str]) -> bool:
        """A glance, since it is asked of every row."""
        if block is None:
            return _is_mostly_words(filled)
        if any(map(is_a_number, filled)):
            return False
        forms = self._likely(titles)
        return not block.lines or any(self._known(form, filled[:_GLANCE]) for form in forms)

    def _as_headings(
        self, cells: list[str], above: list[str], titles: list[str]
    ) -> tuple[Form, list[str]]:
        """A table of gear is taken for creatures if it has enough that only they have."""
        options = [(form, self._under(above, cells, form)) for form in self._likely(titles)]
        known = [self._known(*each) for each in options]
        usual, headings = options[0]
        keys = {x.key for index in known[0] for x in self.targets(usual, headings[index])[:1]}
        are_variants = {"name", "like"} <= keys  # which a table of creatures wins in a tie
        for option, own in zip(options[1:], known[1:], strict=True):
            is_titled = any(map(option[0].is_called, titles))
            lead = -1 if is_titled else len(known[0] - own) + are_variants
            if len(own) >= len(known[0]) + lead:
                return option
        return options[0]

    def _likely(self, titles: list[str]) -> list[Form]:
        """Rules are never likely: a list of feats in words would take the place of real ones."""
        usual, *rest = self._forms
        titled = [x for x in rest if "when" not in x.parts and any(map(x.is_called, titles))]
        weapons = [x for x in rest if x.section == _WEAPONS and usual.section == CREATURES]
        return list(dict.fromkeys([usual, *titled, *weapons]))

    def _under(self, groups: list[str], cells: list[str], form: Form) -> list[str]:
        """Headings with those of their groups, each of which spans as far as the next."""
        headings, group = [], ""
        for index in range(max(len(cells), len(groups))):
            own, upper = cell_at(cells, index), cell_at(groups, index)
            group = upper or group
            both = f"{group}: {own}"
            is_grouped = group and own and group != own and self.chosen_key(own) is None
            headings.append(both if is_grouped and self.targets(form, both) else own or upper)
        return headings

    def _known(self, form: Form, headings: list[str]) -> set[int]:
        """The places of those that mean something, each counted once."""
        places = {each: index for index, each in enumerate(headings) if each}
        return {index for each, index in places.items() if self.targets(form, each)}


def _is_mostly_words(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 3 * sum(map(is_a_number, filled)) <= len(filled)
