"""An encounter, but for some changes."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rulewright.errors import InputError, about
from rulewright.files.encounters import Encounter, parse_encounter
from rulewright.lab.changes.cast import Cast
from rulewright.lab.changes.editing import edited
from rulewright.lab.changes.house import House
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
    draft = _Draft(encounter, folder)
    for each in listed:
        with about(f"{each!s:.80}"):
            draft.apply(each)
    texts = tuple(map(str, listed))
    with about(f"with {' and '.join(texts):.200}"):
        rebuilt = parse_encounter(draft.document(), encounter.name, folder)
    return replace(
        rebuilt,
        creatures=rebuilt.creatures | encounter.creatures,
        changes=encounter.changes + texts,
    )


def listed_changes(changes: Changes) -> list[Change]:
    return list(map(read_change, [changes] if isinstance(changes, str | Change) else changes))


class _Draft:
    def __init__(self, encounter: Encounter, folder: Path) -> None:
        self._top = encounter.document
        self._cast = Cast(encounter)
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
            self._top = edited(self._top, [key, *rest], change)
        elif spelling_in(house.sections, first) in house.sections:
            house.change(change.path, change)
        elif spelling_in(house.rulings, first) in house.rulings:
            house.change(["rulings", *change.path], change)
        else:
            keys = [*_OWN_KEYS, "rules", *house.sections]
            raise InputError(unknown("combatant, side or key", first, [*cast.names(), *keys]))
