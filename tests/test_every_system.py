"""What must hold for every installed system, tried on seeded random fights."""

import json
from math import sqrt
from random import Random

import pytest

import rulewright
from rulewright.engine.answerers.paused import PausedStep
from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.combatant import ABSENT, STANDING
from rulewright.engine.fight import DRAW
from rulewright.engine.terrain import WALL
from rulewright.errors import IllegalAction
from rulewright.files.random_encounters import random_encounter
from rulewright.systems import installed, load_system

pytestmark = pytest.mark.parametrize("name", installed())


def encounter(name, seed):
    return rulewright.parse_encounter(random_encounter(load_system(name), Random(seed)))


def started(encounter, seed):
    fight = encounter.start()
    fight.answerer = Seeded(seed)
    fight.listening = True
    return fight


def check_invariants(fight):
    for each in fight.combatants:
        for pool in each.pools():
            assert pool.value <= pool.highest, (each, pool)
            assert pool.lowest is None or pool.value >= pool.lowest, (each, pool)
        assert (each in fight.standing[each.side]) == (each.fate == STANDING)
        assert not fight.terrain or not fight.terrain.has(each.hex, WALL)
        assert not any(b.precedes(a) for a, b in zip(each.effects, each.effects[1:], strict=False))
    assert sum(each.dealt for each in fight.combatants) <= sum(e.taken for e in fight.combatants)


def has_help_coming(fight, side):
    return any(each.side == side and each.fate == ABSENT for each in fight.combatants)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_fight_keeps_its_invariants_and_ends(name, seed):
    setup = encounter(name, seed)
    fight = started(setup, seed)
    while not fight.is_over:
        before = fight.now
        fight.step()
        assert before <= fight.now <= setup.time_limit
        check_invariants(fight)
    left = [side for side, members in enumerate(fight.standing) if members]
    if not any(event.rule_id == "field.victory" for event in fight.events):
        assert set(left) <= (set() if fight.winner == DRAW else {fight.winner})
        assert left or fight.winner == DRAW or has_help_coming(fight, fight.winner)


@pytest.mark.parametrize("seed", range(100, 120))
def test_a_copy_taken_at_any_step_continues_like_its_original(name, seed):
    setup = encounter(name, seed)
    original, copy = started(setup, seed), started(setup, seed)
    while not original.is_over and original.now < 150:
        copy.restore(original.snapshot())
        original.step()
        copy.step()
        assert copy.snapshot() == original.snapshot()
    assert copy.events == original.events
    assert json.loads(json.dumps(copy.snapshot().by_name())) == original.snapshot().by_name()


@pytest.mark.parametrize("seed", range(200, 210))
def test_listening_changes_nothing(name, seed):
    setup = encounter(name, seed)
    heard, silent = started(setup, seed), started(setup, seed)
    silent.listening = False
    heard.play(150)
    silent.play(150)
    assert heard.events or heard.now == 0  # a side may be out from the start
    assert not silent.events
    assert silent.snapshot() == heard.snapshot()


@pytest.mark.parametrize("seed", range(300, 320))
def test_people_who_answer_at_random_break_nothing(name, seed):
    """They reach the actions and choices that no tactic picks. Every option offered is legal."""
    random, setup = Random(seed), encounter(name, seed)
    fight, copy = started(setup, seed), started(setup, seed)
    for _ in range(120):
        if fight.is_over or fight.now > setup.time_limit:
            break
        copy.restore(fight.snapshot())
        step = PausedStep(fight, lambda request: True)
        while request := step.waiting_for:
            verb = random.choice(sorted({str(each).split()[0] for each in request.options} or [""]))
            options = [each for each in request.options if each.startswith(verb)]
            try:
                step.answer(random.choice(options or request.totals))
            except IllegalAction as error:
                pytest.fail(f"an illegal option was offered: {error}")
        PausedStep(copy, lambda request: True, step.answers)
        assert copy.snapshot() == fight.snapshot()
        check_invariants(fight)


def mirrored(name, seed, positions):
    random, system = Random(seed), load_system(name)
    team = [system.sample(random) | {"name": f"Fighter {seat}"} for seat in range(2)]
    return [
        {"name": side, "member": team} | ({"at": at} if at else {})
        for side, at in zip("AB", positions, strict=True)
    ]


@pytest.mark.parametrize("positions", [(None, None), ([0, 0], [6, 0])])
@pytest.mark.parametrize("seed", range(2))
def test_swapping_mirrored_sides_swaps_the_result(name, seed, positions, fights_to_sample):
    """Seats decide nothing but what the rules give them, which shows as the same in both orders."""
    sides = mirrored(name, seed, positions)
    forward, backward = (
        rulewright.simulate(
            rulewright.parse_encounter({"system": name, "side": order, "time_limit": 300}),
            fights_to_sample,
            seed=run,
        )
        for run, order in enumerate([sides, sides[::-1]])
    )
    assert abs(forward.wins["A"] - backward.wins["B"]) < 4 * sqrt(fights_to_sample / 2)


def test_every_rule_that_is_not_missing_points_to_its_definition(name):
    for rule in rulewright.list_rules(name).rules:
        if rule.status == "missing":
            assert rule.source is None
        else:
            path, _, line = rule.source.rpartition(":")
            with open(path, encoding="utf-8") as source:  # noqa: PTH123
                assert f'"{rule.id}"' in source.readlines()[int(line) - 1]
