"""An encounter, but for some changes."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rulewright.errors import InputError, about
from rulewright.files.documents import Document
from rulewright.files.encounters import Encounter, parse_encounter
from rulewright.lab.changes.cast import Cast
from rulewright.lab.changes.editing import edited
from rulewright.lab.changes.house import House, rules_named
from rulewright.lab.changes.syntax import Change, read_change
from rulewright.names import fold, spelling_in, unknown

Changes = str | Change | Iterable[str | Change]

_OWN_KEYS = ("name", "time_limit", "map")


def change(encounter: Encounter, changes: Changes, folder: Path = Path()) -> Encounter:
    """The encounter as if its files had been edited, by changes such as `"Orc.count=3"`.

    They apply in order, and only the result has to be legal. Files that they name are in `folder`.
    """
    if not (listed := listed_changes(changes)):
        return encounter
    texts = tuple(map(str, listed))
    place = f"with {' and '.join(texts):.200}"
    start = peopled = encounter
    if any(each["creatures"] for each in _added_rules(encounter, listed, folder)):
        # Combatants are built from creatures, so it is all done again from the files.
        listed = [*listed_changes(encounter.origin.changes), *listed]
        start = encounter.origin.under([])
        added = _added_rules(start, listed, folder)
        with about(place):
            peopled = encounter.origin.under(added)
    draft = _Draft(start, Cast(peopled), folder)
    for each in listed:
        with about(f"{each!s:.80}"):
            draft.apply(each)
    with about(place):
        rebuilt = parse_encounter(draft.document(), encounter.name, folder)
    return replace(
        rebuilt,
        origin=replace(encounter.origin, changes=encounter.origin.changes + texts),
        creatures=rebuilt.creatures | peopled.creatures,
        changes=encounter.changes + texts,
    )


def listed_changes(changes: Changes) -> list[Change]:
    return list(map(read_change, [changes] if isinstance(changes, str | Change) else changes))


def _added_rules(encounter: Encounter, changes: list[Change], folder: Path) -> list[Document]:
    added: list[Document] = []
    for each in changes:
        if list(map(fold, each.path)) == ["rules"] and each.operator != "-=":
            with about(f"{each!s:.80}"):
                added += rules_named(each, encounter, folder)
    return added


class _Draft:
    def __init__(self, encounter: Encounter, cast: Cast, folder: Path) -> None:
        self._top = encounter.document
        self._defaults = {"time_limit": encounter.time_limit}
        self._cast = cast
        self._house = House(encounter, folder)

    def document(self) -> dict[str, object]:
        for side in self._cast.sides:
            if not side["member"]:
                raise InputError(f"nobody is left on the side {side['name']!r}")
        return self._top | {"side": self._cast.sides, "rules": self._house.documents}

    def apply(self, change: Change) -> None:
        """`side.` or `rules.` in front settles what a name means, where it could be either."""
        cast, house = self._cast, self._house
        first, *rest = change.path
        if fold(first) == "side" and rest and cast.has(rest[0]):
            cast.change_side(rest[0], rest[1:], change)
        elif cast.has(first):
            cast.change(first, rest, change)
        elif fold(first) == "rules":
            house.change(rest, change) if rest else house.change_files(change)
        elif (key := spelling_in(_OWN_KEYS, first)) in _OWN_KEYS:
            self._top = edited(self._top, [key, *rest], change, lambda: self._defaults.get(key))
        elif spelling_in(house.sections, first) in house.sections:
            house.change(change.path, change)
        elif spelling_in(house.rulings, first) in house.rulings:
            house.change(["rulings", *change.path], change)
        else:
            keys = [*_OWN_KEYS, "rules", *house.sections]
            raise InputError(unknown("combatant, side or key", first, [*cast.names(), *keys]))
