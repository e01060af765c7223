"""The whole state of a fight at one moment, for undoing, comparing and saving."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rulewright.engine.effects import Effect
from rulewright.engine.slots import Kind, Layout, time_left

if TYPE_CHECKING:
    from rulewright.engine.combatant import Combatant
    from rulewright.engine.fight import Fight


@final
class Snapshot:
    def __init__(self, fight: Fight[Any]) -> None:
        combatants: list[Combatant] = fight.combatants
        self.now: Final = fight.now
        self._book: Final = fight.book
        self._fight_values: Final = fight.values[:]
        self._values: Final = vec[vec[i64]]([each.values[:] for each in combatants])
        self._effects: Final = [each.effects.copy() for each in combatants]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and self.by_name() == other.by_name()

    def write_to(self, fight: Fight[Any]) -> None:
        combatants: list[Combatant] = fight.combatants
        fight.now = self.now
        fight.values = self._fight_values[:]
        for combatant in combatants:
            combatant.values = self._values[combatant.id][:]
            combatant.effects.clear()
            for effect in self._effects[combatant.id]:
                combatant.effects.append(effect)

    def key(self) -> tuple[int, ...]:
        """Equal for states with the same future: times count from now, and statistics are out."""
        key: list[int] = []
        self._add_slots(key, self._book.fight_state, self._fight_values)
        for id, effects in enumerate(self._effects):
            self._add_slots(key, self._book.state, self._values[id])
            key.append(len(effects))
            for effect in effects:
                left = time_left(effect.expires, self.now)
                key.extend((effect.rule.code, effect.other, effect.value, left, effect.pending))
        return tuple(key)

    def _add_slots(self, key: list[int], layout: Layout, values: vec[i64]) -> None:
        for slot in layout.slots:
            if slot.kind is Kind.VALUE:
                key.append(values[slot.index])
            elif slot.kind is Kind.TIME:
                key.append(time_left(values[slot.index], self.now))

    def by_name(self) -> dict[str, Any]:
        """The state as plain data, fit for JSON."""
        return {
            "now": self.now,
            "slots": _named(self._book.fight_state, self._fight_values),
            "combatants": [
                {
                    "slots": _named(self._book.state, self._values[id]),
                    "effects": [_effect_by_name(effect) for effect in effects],
                }
                for id, effects in enumerate(self._effects)
            ],
        }


def _named(layout: Layout, values: vec[i64]) -> dict[str, int]:
    return {slot.name: values[slot.index] for slot in layout.slots}


def _effect_by_name(effect: Effect) -> dict[str, Any]:
    return {
        "rule": effect.rule.id,
        "other": effect.other,
        "value": effect.value,
        "expires": effect.expires,
        "pending": effect.pending,
    }
