"""The whole state of a fight at one moment, for undoing, comparing and saving."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rulewright.engine.effects import Effect
from rulewright.engine.state import NEVER, Fields, Kind

if TYPE_CHECKING:
    from rulewright.engine.combatant import Combatant
    from rulewright.engine.fight import Fight


@final
class Snapshot:
    def __init__(self, fight: Fight[Any]) -> None:
        combatants: list[Combatant] = fight.combatants
        saver = Fields()
        saver.visit(fight)
        for combatant in combatants:
            saver.visit(combatant)
        self.now: Final = fight.now
        self._numbers: Final = saver.numbers
        self._effects: Final = vec[vec[Effect]]([each.effects[:] for each in combatants])
        self._shapes: Final = fight.shapes()
        self._period: Final = fight.period

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and self.by_name() == other.by_name()

    def write_to(self, fight: Fight[Any]) -> None:
        combatants: list[Combatant] = fight.combatants
        loader = Fields(self._numbers)
        fight.now = self.now
        loader.visit(fight)
        for combatant in combatants:
            combatant.replace_effects(self._effects[combatant.id])
            loader.visit(combatant)

    def key(self, with_value_slots: bool = True) -> bytes:
        """Equal for states with the same future: times count from now, and statistics are out."""
        key = self._numbers[:]
        place: i64 = 0
        for shape in self._shapes:
            for slot in shape.slots:
                kind = slot.kind
                if kind is not Kind.VALUE:
                    key[place] = self._time_left(key[place]) if kind is Kind.TIME else i64(0)
                elif slot.bit and not with_value_slots:
                    key[place] = 0
                place += 1
        key = append(key, self.now % self._period)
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
        fight, *combatants = [
            {slot.name: next(numbers) for slot in each.slots} for each in self._shapes
        ]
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
