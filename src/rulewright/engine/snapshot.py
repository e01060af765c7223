"""The whole state of a fight at one moment, for undoing, comparing and saving."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from rulewright.engine.effects import Effect
from rulewright.engine.state import NEVER, Fields, Kind, Stateful

if TYPE_CHECKING:
    from rulewright.engine.combatant import Combatant
    from rulewright.engine.fight import Fight


@final
class Shape(Fields):
    """The names and kinds of the numbers that one kind of object saves: slots, then fields."""

    def __init__(self, thing: Stateful) -> None:
        self.names: Final = [slot.name for slot in thing.layout.slots]
        self.kinds: Final = [slot.kind for slot in thing.layout.slots]
        self._section = ""
        thing.fields(self)
        if len(set(self.names)) != len(self.names):
            raise ValueError(f"{type(thing).__name__} gives two pieces of state the same name")

    def value(self, name: str, current: i64) -> i64:
        return self._note(name, Kind.VALUE, current)

    def time(self, name: str, current: i64) -> i64:
        return self._note(name, Kind.TIME, current)

    def statistic(self, name: str, current: i64) -> i64:
        return self._note(name, Kind.STATISTIC, current)

    def section(self, name: str) -> None:
        self._section = f"{name} "

    def _note(self, name: str, kind: Kind, current: i64) -> i64:
        self.names.append(self._section + name)
        self.kinds.append(kind)
        return current


@final
class _Saver(Fields):
    def __init__(self) -> None:
        self.numbers = vec[i64](capacity=256)

    def save(self, thing: Stateful) -> None:
        self.numbers = extend(self.numbers, thing.slots)
        thing.fields(self)

    def value(self, name: str, current: i64) -> i64:
        self.numbers = append(self.numbers, current)
        return current


@final
class _Loader(Fields):
    def __init__(self, numbers: vec[i64]) -> None:
        self.is_loading = True
        self._numbers: Final = numbers
        self._next: i64 = 0

    def load(self, thing: Stateful) -> None:
        end = self._next + len(thing.slots)
        thing.slots = self._numbers[self._next : end]
        self._next = end
        thing.fields(self)

    def value(self, name: str, current: i64) -> i64:
        self._next += 1
        return self._numbers[self._next - 1]


@final
class Snapshot:
    def __init__(self, fight: Fight[Any]) -> None:
        combatants: list[Combatant] = fight.combatants
        saver = _Saver()
        saver.save(fight)
        for combatant in combatants:
            saver.save(combatant)
        self.now: Final = fight.now
        self._numbers: Final = saver.numbers
        self._effects: Final = vec[vec[Effect]]([each.effects[:] for each in combatants])
        self._shapes: Final = fight.shapes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and self.by_name() == other.by_name()

    def write_to(self, fight: Fight[Any]) -> None:
        combatants: list[Combatant] = fight.combatants
        loader = _Loader(self._numbers)
        fight.now = self.now
        loader.load(fight)
        for combatant in combatants:
            combatant.replace_effects(self._effects[combatant.id])
            loader.load(combatant)

    def key(self) -> bytes:
        """Equal for states with the same future: times count from now, and statistics are out."""
        key = self._numbers[:]
        place: i64 = 0
        for shape in self._shapes:
            for kind in shape.kinds:
                if kind is not Kind.VALUE:
                    key[place] = self._time_left(key[place]) if kind is Kind.TIME else i64(0)
                place += 1
        for effects in self._effects:
            key = append(key, len(effects))
            for effect in effects:
                key = append(key, 2 * effect.rule.code + (1 if effect.pending else 0))
                key = append(key, effect.other)
                key = append(key, effect.value)
                key = append(key, self._time_left(effect.expires))
        return bytes(memoryview(key))

    def _time_left(self, moment: i64) -> i64:
        return NEVER if moment == NEVER else max(moment - self.now, i64(0))

    def by_name(self) -> dict[str, Any]:
        """The state as plain data, fit for JSON."""
        numbers = iter(list(self._numbers))
        fight, *combatants = [{name: next(numbers) for name in each.names} for each in self._shapes]
        return {
            "now": self.now,
            "fight": fight,
            "combatants": [
                {"state": state, "effects": [_by_name(effect) for effect in self._effects[id]]}
                for id, state in enumerate(combatants)
            ],
        }


def _by_name(effect: Effect) -> dict[str, Any]:
    return {
        "rule": effect.rule.id,
        "other": effect.other,
        "value": effect.value,
        "expires": effect.expires,
        "pending": effect.pending,
    }
