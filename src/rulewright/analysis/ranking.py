"""A character's legal combos, ranked by their exact chance to wound or kill one foe."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from flint import fmpq

from rulewright.analysis.action import actor_and_target
from rulewright.engine.answerers.enumerated import Enumerated, follow_every_path
from rulewright.engine.combatant import Combatant
from rulewright.engine.composing import Candidate, Composer, Harm, Measure, Part
from rulewright.engine.snapshot import Snapshot
from rulewright.errors import InputError, TooLarge
from rulewright.files.combos import composer_of
from rulewright.files.encounters import Encounter

MAX_PATHS = 3_000_000
MAX_VALUES = 5_000_000
_VARIED = 8

_Chances = tuple[fmpq, fmpq]  # of at least a wound, and of a kill
_Scored = tuple[_Chances, Candidate]
_CERTAIN = {
    Harm.NONE: (fmpq(0), fmpq(0)),
    Harm.WOUND: (fmpq(1), fmpq(0)),
    Harm.KILL: (fmpq(1), fmpq(1)),
}
_NOTHING_LEFT = -1


@dataclass(frozen=True)
class RankedCombo:
    steps: tuple[str, ...]
    measures: tuple[Measure, ...]
    note: str  # what has to happen first
    wound: Fraction  # at least one, kills included
    kill: Fraction


@dataclass(frozen=True)
class Ranking:
    actor: str
    target: str
    combos: list[RankedCombo]  # the best first and, of equals, the simplest
    coverage: str


def rank_combos(
    encounter: Encounter,
    actor: str,
    target: str | None = None,
    by: Literal["kill", "wound"] = "kill",
) -> Ranking:
    """As the encounter begins. With no `target`, it is against the nearest foe."""
    composer = composer_of(encounter.system)
    who, victim = actor_and_target(encounter, actor, target)
    who.fight.gather(who, victim)
    if not (who.is_standing and victim.is_standing):
        raise InputError(f"{who.name} and {victim.name} both have to be standing")
    odds = _SharedOdds(composer, victim)
    try:
        found = [(odds.of(each), each) for each in composer.candidates(who, victim)]
        found += [(odds.of(each), each) for each in _variants_of_the_best(_in_order(found, by))]
    except TooLarge:
        raise TooLarge(f"{who.name} has too many combos to work out them all") from None
    combos = [
        RankedCombo(each.appraisal.steps, each.appraisal.measures, each.note, *map(_exact, chances))
        for chances, each in _in_order(found, by)
    ]
    return Ranking(who.name, victim.name, combos, composer.coverage)


def _in_order(found: list[_Scored], by: str) -> list[_Scored]:
    simplest = sorted(
        found,
        key=lambda each: (bool(each[1].note), *(m.value for m in each[1].appraisal.measures)),
    )
    return sorted(simplest, key=lambda e: e[0] if by == "wound" else e[0][::-1], reverse=True)


def _variants_of_the_best(ranked: list[_Scored]) -> Iterator[Candidate]:
    """The best are counted apart for each thing that has to happen first."""
    seen, varied = {each.appraisal.steps for _, each in ranked}, Counter[str]()
    for _, candidate in ranked:
        varied[candidate.note] += 1
        for variant in candidate.variants() if varied[candidate.note] <= _VARIED else ():
            if variant.appraisal.steps not in seen:
                seen.add(variant.appraisal.steps)
                yield variant


def _exact(chance: fmpq) -> Fraction:
    return Fraction(int(chance.p), int(chance.q))


class _SharedOdds:
    """Each part is played once from each state, and each tail of parts is valued once there."""

    def __init__(self, composer: Composer[Any, Any], victim: Combatant) -> None:
        self._composer, self._victim, self._fight = composer, victim, victim.fight
        self._dice = Enumerated(MAX_PATHS)
        self._state_ids: dict[bytes, int] = {}
        self._states: list[tuple[Snapshot, Harm]] = []
        self._part_ids: dict[Hashable, int] = {}
        self._parts: list[Part] = []
        self._tail_ids: dict[tuple[int, int], int] = {}
        self._tails: list[tuple[int, int]] = []  # a part, and the tail that follows it
        self._moves: dict[tuple[int, int], list[tuple[int, fmpq]]] = {}
        self._values: dict[tuple[int, int], _Chances] = {}

    def of(self, candidate: Candidate) -> _Chances:
        start = self._fight.snapshot()
        try:
            candidate.begin()
            return self._value(self._tail(candidate.parts), self._present_state())
        finally:
            self._fight.restore(start)

    def _tail(self, parts: Sequence[Part]) -> int:
        tail = _NOTHING_LEFT
        for part in reversed(parts):
            if (id := self._part_ids.setdefault(part.key, len(self._parts))) == len(self._parts):
                self._parts.append(part)
            pair = id, tail
            if (tail := self._tail_ids.setdefault(pair, len(self._tails))) == len(self._tails):
                self._tails.append(pair)
        return tail

    def _present_state(self) -> int:
        """All in which the target is killed are as one."""
        self._composer.simplify(self._victim)
        harm = self._composer.harm(self._victim)
        if harm is Harm.KILL and b"" in self._state_ids:
            return self._state_ids[b""]
        snapshot = self._fight.snapshot()
        id = self._state_ids.setdefault(
            b"" if harm is Harm.KILL else snapshot.key(), len(self._states)
        )
        if id == len(self._states):
            self._states.append((snapshot, harm))
        return id

    def _value(self, tail: int, state: int) -> _Chances:
        harm = self._states[state][1]
        if tail == _NOTHING_LEFT or harm is Harm.KILL:
            return _CERTAIN[harm]
        part, rest = self._tails[tail]
        values, (wound, kill) = self._values, _CERTAIN[Harm.NONE]
        for after, chance in self._moves.get((part, state)) or self._play(part, state):
            then = values.get((rest, after)) or self._value(rest, after)
            wound, kill = wound + chance * then[0], kill + chance * then[1]
        if len(values) > MAX_VALUES:
            raise TooLarge
        values[tail, state] = wound, kill
        return wound, kill

    def _play(self, part: int, state: int) -> list[tuple[int, fmpq]]:
        chances: dict[int, fmpq] = {}
        dice, play = self._dice, self._parts[part].play

        def record() -> None:
            play()
            after = self._present_state()
            chances[after] = chances.get(after, 0) + fmpq(dice.ways, dice.out_of)

        self._fight.restore(self._states[state][0])
        follow_every_path(self._fight, dice, record, lambda: None)
        moves = self._moves[part, state] = list(chances.items())
        return moves
