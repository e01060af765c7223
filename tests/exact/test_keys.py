"""States are merged when, and only when, they have the same future."""

from collections import Counter
from fractions import Fraction

import pytest

from rulewright import load_encounter
from rulewright.engine.answerers.enumerated import outcomes
from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.effects import Effect
from rulewright.engine.state import NEVER, Fields, Kind
from rulewright.systems import installed
from tests.exact.duels import EXAMPLES, LIZARDMAN, ORTHUS, duel, monster, needs_compiling


def shift_clock(fight, delay):
    def later(moment):
        return moment if moment == NEVER else moment + delay

    fight.now += delay
    for thing in [fight, *fight.combatants]:
        saved = Fields()
        saved.visit(thing)
        numbers = saved.numbers
        for slot in thing.shape().slots:
            if slot.kind is Kind.TIME:
                numbers[slot.index] = later(numbers[slot.index])
        Fields(numbers).visit(thing)
    for who in fight.combatants:
        for old in list(who.effects):
            who.remove_effect(old)
            who.add_effect(Effect(old.rule, old.other, old.value, later(old.expires), old.pending))
    fight.restore(fight.snapshot())


@pytest.mark.parametrize("system", installed())
@pytest.mark.parametrize("steps_before", [0, 25])
def test_shifting_the_clock_leaves_the_key_and_the_future_unchanged(system, steps_before):
    encounter = load_encounter(EXAMPLES / system / "skirmish.toml")
    fight, shifted = encounter.start(), encounter.start()
    for each in (fight, shifted):
        each.answerer = Seeded(3)
        for _ in range(steps_before):
            each.step()
    shift_clock(shifted, 1_239)  # a multiple of 3, for statpoint regenerates every third round
    while not fight.is_over:
        assert shifted.now == fight.now + 1_239
        assert shifted.snapshot().key() == fight.snapshot().key()
        fight.step()
        shifted.step()
    assert shifted.winner == fight.winner


@pytest.mark.parametrize(("delay", "is_same"), [(37, False), (200, True)])
def test_with_turn_boundaries_only_whole_turns_leave_the_key_unchanged(delay, is_same):
    shouter = monster(feats=[{"name": "Kia", "ranks": 2}])
    fight = duel("segment", shouter, monster(), rulings={"turn-length": "boundaries"}).start()
    before = fight.snapshot().key()
    shift_clock(fight, delay)
    assert (fight.snapshot().key() == before) is is_same


@needs_compiling
def test_merged_states_give_the_fifth_check_figure():
    fight = duel("segment", ORTHUS, LIZARDMAN).start()
    snapshots, standing = {}, Counter()

    def state():
        snapshot = fight.snapshot()
        key = fight.now, snapshot.key()
        snapshots[key] = snapshot
        return key

    def step():
        fight.step()
        return state()

    chances = {state(): Fraction(1)}
    while chances:
        before, chances = chances, Counter()
        for key, chance in before.items():
            fight.restore(snapshots[key])
            if fight.is_over or fight.now > 24:
                standing[tuple(each.is_standing for each in fight.combatants)] += chance
                continue
            for after, share in outcomes(fight, step).chances.items():
                chances[after] += chance * share
    assert {who: chance * 80_000_000_000 for who, chance in standing.items()} == {
        (True, False): 25_847_374_821,
        (False, True): 210_925_221,
        (False, False): 69_235_179,
        (True, True): 53_872_464_779,
    }
