"""Fight state is declared by name. Copying, comparing and saving follow from that.

A rule declares a slot where it is defined. What a system's clock reads at every step is quicker
as plain attributes, which their class lists in `fields`. What takes many values and matters to few
steps, such as hit points, belongs in a slot: `solve` sees which slots a step touches, and does not
play it again for states that differ only in the others.
"""

from enum import Enum
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64, mypyc_attr

NEVER: Final[i64] = 1 << 24
NOBODY: Final[i64] = -1

_BITS: Final = 62


class Kind(Enum):
    VALUE = "value"
    TIME = "time"  # a moment on the clock, of which only the time left matters
    STATISTIC = "statistic"  # counted for reports; no rule's outcome depends on it


@final
class Slot:
    """Only a slot that holds a value has a `bit`, which stands for it in `Stateful.touched`."""

    def __init__(self, name: str, index: i64, kind: Kind, initial: i64, bit: i64) -> None:
        self.name: Final = name
        self.index: Final = index
        self.kind: Final = kind
        self.initial: Final = initial
        self.bit: Final = bit


@final
class Layout:
    """The slots that each combatant, or each fight, of one system has."""

    def __init__(self, inherited: "Layout | None" = None) -> None:
        self.slots: Final[list[Slot]] = [] if inherited is None else inherited.slots.copy()
        self.initial = vec[i64]([slot.initial for slot in self.slots])

    def value(self, name: str, initial: i64 = 0) -> Slot:
        # Slots may come to share a bit, which only makes a step seem to touch more than it does.
        earlier = len([slot for slot in self.slots if slot.bit])
        return self.declare(name, Kind.VALUE, initial, 1 << earlier % _BITS)

    def time(self, name: str, initial: i64 = 0) -> Slot:
        return self.declare(name, Kind.TIME, initial)

    def statistic(self, name: str) -> Slot:
        return self.declare(name, Kind.STATISTIC, 0)

    def declare(self, name: str, kind: Kind, initial: i64, bit: i64 = 0) -> Slot:
        if any(slot.name == name for slot in self.slots):
            raise ValueError(f"the state {name!r} is declared twice")
        slot = Slot(name, len(self.slots), kind, initial, bit)
        self.slots.append(slot)
        self.initial = append(self.initial, initial)
        return slot


@final
class Fields:
    """Saves or loads attributes that are state. Each call gives the value that one is to take.

    Given `numbers`, it loads from them. Given a `layout`, it also declares each field there.
    """

    def __init__(self, numbers: vec[i64] | None = None, layout: Layout | None = None) -> None:
        self.is_loading: Final = numbers is not None
        self.numbers = vec[i64](capacity=256) if numbers is None else numbers
        self._next: i64 = 0
        self._layout: Final = layout
        self._section = ""

    def value(self, name: str, current: i64) -> i64:
        return self._load() if self.is_loading else self._save(name, Kind.VALUE, current)

    def time(self, name: str, current: i64) -> i64:
        return self._load() if self.is_loading else self._save(name, Kind.TIME, current)

    def statistic(self, name: str, current: i64) -> i64:
        return self._load() if self.is_loading else self._save(name, Kind.STATISTIC, current)

    def flag(self, name: str, current: bool) -> bool:
        return self.value(name, i64(current)) != 0

    def section(self, name: str) -> None:
        """Names the part that the following fields belong to."""
        self._section = name

    def visit(self, thing: "Stateful") -> None:
        if self.is_loading:
            end = self._next + len(thing.slots)
            thing.slots = self.numbers[self._next : end]
            self._next = end
        else:
            self.numbers = extend(self.numbers, thing.slots)
        thing.fields(self)

    def _load(self) -> i64:
        self._next += 1
        return self.numbers[self._next - 1]

    def _save(self, name: str, kind: Kind, current: i64) -> i64:
        self.numbers = append(self.numbers, current)
        if self._layout is not None:
            self._layout.declare(f"{self._section} {name}".lstrip(), kind, current)
        return current


@mypyc_attr(allow_interpreted_subclasses=True)
class Stateful:
    """Its slots are read and written as `thing[SLOT]`, and in no other way."""

    def __init__(self, layout: Layout) -> None:
        self.layout: Final = layout
        self.slots = layout.initial[:]
        self.touched: i64 = 0  # the bits of the slots that have been read or written

    @final
    def __getitem__(self, slot: Slot) -> i64:
        self.touched |= slot.bit
        return self.slots[slot.index]

    @final
    def __setitem__(self, slot: Slot, value: i64) -> None:
        self.touched |= slot.bit
        self.slots[slot.index] = value

    def fields(self, state: Fields) -> None:
        """Passes each attribute that is state through `state`, always in the same order."""

    def shape(self) -> Layout:
        """The names and kinds of all that it saves: its slots, then its fields."""
        shape = Layout(self.layout)
        self.fields(Fields(layout=shape))
        return shape
