"""Looking one action ahead: playing each attack with every fall of the dice, to find the best.

An attack is worth the share of each foe's remaining health that it takes, times the danger of that
foe, less the same for friends. So overkill counts for nothing, and dropping a foe for the most.
"""

from collections.abc import Callable
from typing import Any, Final, TypeVar, final

from mypy_extensions import i64

from rulewright.dice.mixer import mix
from rulewright.engine.answerers.enumerated import Enumerated, follow_every_path
from rulewright.engine.combatant import Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.requests import Answerer, Roll
from rulewright.engine.snapshot import Snapshot
from rulewright.errors import TooLarge

T = TypeVar("T")

# An attack whose dice fall in more ways than this is judged on a fixed set of throws.
MOST_PATHS: Final = 2_000
THROWS: Final = 200

_MEMORY_BYTES: Final = 8_000_000
_ROUNDING: Final = 1e-9


@final
class Rehearsal:
    """An attack, in parts that do it by the rules of a fight. Equal states merge between them.

    `time` matters only beside that of its rivals. One that `is_plain` does nothing but damage.
    """

    def __init__(
        self, target: Combatant, parts: list[Callable[[], None]], is_plain: bool, time: float = 1.0
    ) -> None:
        self.target: Final = target
        self.parts: Final = parts
        self.is_plain: Final = is_plain
        self.time: Final = time


def best_attack(who: Combatant, attacks: list[T], rehearse: Callable[[T], Rehearsal]) -> T:
    """The first, unless another is better. The fight, its dice and its log stay as they are.

    `attacks` must follow from the state, since the choice is remembered by its place among them.
    """
    if len(attacks) == 1:
        return attacks[0]
    fight: Fight[Any] = who.fight
    start, choices = fight.snapshot(), fight.foreseen
    key = start.key() + f"{who.id} of {len(attacks)}".encode()
    if key not in choices:
        if len(choices) * len(key) > _MEMORY_BYTES:
            choices.clear()
        choices[key] = _place_of_the_best(who, attacks, rehearse, start)
    for each in [fight, *fight.combatants]:
        each.touched = -1  # for `solve`: a choice that is remembered has read all of the state
    return attacks[choices[key]]


def _place_of_the_best(
    who: Combatant, attacks: list[T], rehearse: Callable[[T], Rehearsal], start: Snapshot
) -> int:
    fight = who.fight
    answerer, listening = fight.answerer, fight.listening
    fight.answerer, fight.listening = Answerer(), False
    best, most = 0, 0.0
    try:
        for place, attack in enumerate(attacks):
            rehearsal = rehearse(attack)
            fight.restore(start)
            worth = _worth(who, rehearsal)
            if place == 0 and worth <= 0 and not rehearsal.is_plain:
                break  # it is meant to do something other than damage, which is not measured here
            if place == 0 or worth > most + _ROUNDING:
                best, most = place, worth
    finally:
        fight.restore(start)
        fight.answerer, fight.listening = answerer, listening
    return best


def _worth(who: Combatant, rehearsal: Rehearsal) -> float:
    fight, worth = who.fight, 0.0
    losses = mean_losses(fight, rehearsal.parts)
    for each in fight.combatants:
        if losses[each.id]:
            share = losses[each.id] / max(int(each.health()[0]), 1)
            if each.side == who.side:
                worth -= share * fight.danger(each, rehearsal.target)
            else:
                worth += share * fight.danger(each, who)
    return worth / rehearsal.time


def mean_losses(fight: Fight[Any], parts: list[Callable[[], None]]) -> list[float]:
    """By id, the health that each is likely to lose. Whoever drops loses all that it had."""
    start = fight.snapshot()
    try:
        return _Trial(fight, Enumerated(MOST_PATHS)).losses_from(parts)
    except TooLarge:
        fight.restore(start)

        def whole() -> None:
            for part in parts:
                part()

        return _Trial(fight, _Throws()).losses_from([whole])
    finally:
        fight.restore(start)


def _health_of(who: Combatant) -> i64:
    return who.health()[0] if who.is_up else i64(0)


@final
class _Trial:
    def __init__(self, fight: Fight[Any], dice: Enumerated) -> None:
        self._fight: Final = fight
        self._dice: Final = dice
        self._everyone: Final[list[Combatant]] = fight.combatants
        self._before: Final = [_health_of(each) for each in self._everyone]
        self._losses: Final = [0.0] * len(self._everyone)
        self._states: dict[bytes, tuple[Snapshot, float]] = {b"": (fight.snapshot(), 1.0)}

    def losses_from(self, parts: list[Callable[[], None]]) -> list[float]:
        for number, part in enumerate(parts, start=1):
            states, self._states = self._states, {}
            for state, chance in states.values():
                self._fight.restore(state)
                self._play(part, chance, is_last=number == len(parts))
        return self._losses

    def _play(self, part: Callable[[], None], given: float, is_last: bool) -> None:
        def play() -> None:
            part()
            chance = given * (self._dice.ways / self._dice.out_of)
            if is_last:
                self._count_losses(chance)
            else:
                self._keep_state(chance)

        follow_every_path(self._fight, self._dice, play, lambda: None)

    def _count_losses(self, chance: float) -> None:
        for each in self._everyone:
            if loss := self._before[each.id] - _health_of(each):
                self._losses[each.id] += chance * float(loss)

    def _keep_state(self, chance: float) -> None:
        state = self._fight.snapshot()
        key = state.key()
        _, so_far = self._states.get(key, (state, 0.0))
        self._states[key] = (state, so_far + chance)


@final
class _Throws(Enumerated):
    """The same throws every time, whatever the fight's seed and however many rolls it has seen."""

    def __init__(self) -> None:
        super().__init__()
        self.out_of = THROWS
        self._rolls: i64 = 0

    def roll(self, roll: Roll) -> None:
        self._rolls += 1
        roll.show(roll.dice.total(mix(mix(self.paths, 0), self._rolls)))

    def next_path(self) -> bool:
        self.paths, self._rolls = self.paths + 1, 0
        return self.paths < THROWS
