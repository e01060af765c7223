"""The whole state of a fight at one moment, for undoing, comparing and saving."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rulewright.engine.effects import Effect
from rulewright.engine.rule import Rule
from rulewright.engine.state import NEVER, Fields, Kind, Layout

if TYPE_CHECKING:
    from rulewright.engine.combatant import Combatant
    from rulewright.engine.fight import Fight


@final
class Shape:
    """How a fight, and then each combatant, lays out its state, and what of it goes in a key."""

    def __init__(self, layouts: list[Layout]) -> None:
        self.layouts: Final = layouts
        self.names: Final = [[slot.name for slot in layout.slots] for layout in layouts]
        slots = [slot for layout in layouts for slot in layout.slots]
        values = [place for place, slot in enumerate(slots) if slot.kind is Kind.VALUE]
        self.value_slots: Final = vec[i64]([place for place in values if slots[place].bit])
        self.value_fields: Final = vec[i64]([place for place in values if not slots[place].bit])
        self.times: Final = vec[i64](
            [place for place, slot in enumerate(slots) if slot.kind is Kind.TIME]
        )


@final
class Snapshot:
    def __init__(self, fight: Fight[Any]) -> None:
        combatants: list[Combatant] = fight.combatants
        saver = Fields()
        saver.visit(fight)
        for combatant in combatants:
            saver.visit(combatant)
        self.now = fight.now
        self._numbers: Final = saver.numbers
        self._effects: Final = vec[vec[Effect]]([each.effects[:] for each in combatants])
        self._shape: Final = fight.whole_shape()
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
        numbers, shape = self._numbers, self._shape
        key = vec[i64](capacity=len(numbers))
        for place in shape.value_fields:
            key = append(key, numbers[place])
        for place in shape.times:
            key = append(key, self._time_left(numbers[place]))
        if with_value_slots:
            for place in shape.value_slots:
                key = append(key, numbers[place])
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
        """The state as plain data, fit for JSON. What combatants have is in lists, by id."""
        numbers = iter(list(self._numbers))
        fight = {name: next(numbers) for name in self._shape.names[0]}
        combatants: dict[str, list[int | None]] = {}
        for id, names in enumerate(self._shape.names[1:]):
            for name in names:
                if name not in combatants:
                    combatants[name] = [None] * len(self._effects)
                combatants[name][id] = next(numbers)
        effects = [effects_by_name(each) for each in self._effects]
        return {"now": self.now, "fight": fight, "combatants": combatants, "effects": effects}

    def take_from(self, saved: dict[str, Any], rules: dict[str, Rule]) -> list[str]:
        """Takes on what `by_name` gave, perhaps under other rules or with fewer combatants.

        What that lacks stays as it is. Gives the ids of any effects that are not among `rules`.
        """
        self.now = saved["now"]
        place = 0
        for name in self._shape.names[0]:
            self._numbers[place] = saved["fight"].get(name, self._numbers[place])
            place += 1
        unknown = []
        for id, effects in enumerate(saved["effects"]):
            for name in self._shape.names[1 + id]:
                column = saved["combatants"].get(name)
                if column is not None and column[id] is not None:
                    self._numbers[place] = column[id]
                place += 1
            known = [
                _effect(rules[each["rule"]], each) for each in effects if each["rule"] in rules
            ]
            unknown += [each["rule"] for each in effects if each["rule"] not in rules]
            self._effects[id] = vec[Effect](known)
        return unknown


def effects_by_name(effects: vec[Effect]) -> list[dict[str, Any]]:
    return [
        {
            "rule": effect.rule.id,
            "other": effect.other,
            "value": effect.value,
            "expires": effect.expires,
            "pending": effect.pending,
        }
        for effect in effects
    ]


def _effect(rule: Rule, saved: dict[str, Any]) -> Effect:
    return Effect(rule, saved["other"], saved["value"], saved["expires"], saved["pending"])
