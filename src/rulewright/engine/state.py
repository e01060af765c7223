"""Fight state is declared by name. Copying, comparing and saving follow from that.

A rule declares a slot where it is defined. What a system's clock reads at every step is quicker
as plain attributes, which their class lists in `fields`.
"""

from enum import Enum
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

NEVER: Final[i64] = 1 << 30
NOBODY: Final[i64] = -1


class Kind(Enum):
    VALUE = "value"
    TIME = "time"  # a moment on the clock, of which only the time left matters
    STATISTIC = "statistic"  # counted for reports; no rule's outcome depends on it


@final
class Slot:
    def __init__(self, name: str, index: i64, kind: Kind, initial: i64) -> None:
        self.name: Final = name
        self.index: Final = index
        self.kind: Final = kind
        self.initial: Final = initial


@final
class Layout:
    """The slots that each combatant, or each fight, of one system has."""

    def __init__(self, inherited: "Layout | None" = None) -> None:
        self.slots: Final[list[Slot]] = [] if inherited is None else inherited.slots.copy()

    def value(self, name: str, initial: i64 = 0) -> Slot:
        return self._declare(name, Kind.VALUE, initial)

    def time(self, name: str, initial: i64 = 0) -> Slot:
        return self._declare(name, Kind.TIME, initial)

    def statistic(self, name: str) -> Slot:
        return self._declare(name, Kind.STATISTIC, 0)

    def _declare(self, name: str, kind: Kind, initial: i64) -> Slot:
        if any(slot.name == name for slot in self.slots):
            raise ValueError(f"the slot {name!r} is declared twice")
        slot = Slot(name, len(self.slots), kind, initial)
        self.slots.append(slot)
        return slot


class Fields:
    """Visits attributes that are state. Each call gives the value that the attribute is to take."""

    is_loading = False

    def value(self, name: str, current: i64) -> i64:
        raise NotImplementedError

    def time(self, name: str, current: i64) -> i64:
        return self.value(name, current)

    def statistic(self, name: str, current: i64) -> i64:
        return self.value(name, current)

    def flag(self, name: str, current: bool) -> bool:
        return self.value(name, 1 if current else 0) != 0

    def section(self, name: str) -> None:
        """Names the part that the following fields belong to."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Stateful:
    """Its slots are read and written as `thing[SLOT]`."""

    def __init__(self, layout: Layout) -> None:
        self.layout: Final = layout
        self.slots = vec[i64]([slot.initial for slot in layout.slots])

    def __getitem__(self, slot: Slot) -> i64:
        return self.slots[slot.index]

    def __setitem__(self, slot: Slot, value: i64) -> None:
        self.slots[slot.index] = value

    def fields(self, state: Fields) -> None:
        """Passes each attribute that is state through `state`, always in the same order."""
