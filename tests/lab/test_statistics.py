"""Intervals cover the truth as often as they claim."""

from math import comb, sqrt

import pytest

import rulewright
from rulewright.analysis.tally import Moments
from rulewright.lab.measures import win
from rulewright.lab.statistics import chance, change_in_chance, z_for
from rulewright.lab.study import Study
from rulewright.lab.trials import Fights
from tests.conftest import IS_COMPILED
from tests.lab.staging import example, one_blow

RUNS = 200 if IS_COMPILED else 12
Z = z_for()


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def assert_about_95_percent(covered):
    """Within three standard errors, either way."""
    assert abs(sum(covered) / len(covered) - 0.95) < 3 * sqrt(0.95 * 0.05 / len(covered))


def samples(encounters, **options):
    trials = [Fights(each) for each in encounters]
    with Study("test", [], {}, {"workers": 1, "resume": False} | options) as study:
        return [study.run(trials, [(0, 1)], seed=seed) for seed in range(RUNS)]


def test_intervals_cover_what_solve_gives():
    duels = [example("plain/duel"), rulewright.change(example("plain/duel"), "Red.to_hit+=2")]
    before, after = (rulewright.solve(each).wins["Red"] for each in duels)
    found = samples(duels, fights=150)
    assert_about_95_percent([covers(x.figure(0, win("Red")), before) for x in found])
    assert_about_95_percent([covers(x.difference(0, 1, win("Red")), after - before) for x in found])


def test_stopping_at_a_precision_reaches_it_and_biases_nothing():
    duels = [one_blow(), one_blow(ann_hits=12)]
    before, after = (rulewright.solve(each).wins["Ann"] for each in duels)
    found = samples(duels, precision=0.018)
    assert {each.fights[0] for each in found} >= ({2000, 3000} if IS_COMPILED else set())
    shifts = [each.difference(0, 1, win("Ann")) for each in found]
    assert max(each.margin for each in shifts) <= 0.018
    assert_about_95_percent([covers(each, after - before) for each in shifts])


@pytest.mark.parametrize("truth", [0.0005, 0.00176, 0.005, 0.01, 0.03])
def test_intervals_hold_near_the_ends(truth):
    """Of 100 fights at 0.176%, Wilson's interval alone covers 84%."""
    weights = {k: comb(100, k) * truth**k * (1 - truth) ** (100 - k) for k in range(20)}
    assert sum(p for k, p in weights.items() if covers(chance(k, 100, Z), truth)) > 0.93
    assert sum(p for k, p in weights.items() if covers(chance(100 - k, 100, Z), 1 - truth)) > 0.93


@pytest.mark.parametrize(("gain", "loss"), [(0.002, 0.0), (0.01, 0.01), (0.03, 0.005)])
def test_a_difference_holds_when_few_pairs_differ(gain, loss):
    def weight(up, down):
        same = (1 - gain - loss) ** (100 - up - down)
        return comb(100, up) * comb(100 - up, down) * gain**up * loss**down * same

    covered = sum(
        weight(up, down)
        for up in range(12)
        for down in range(8)
        if covers(change_in_chance(Moments(up - down, up + down), 100, Z), gain - loss)
    )
    assert covered > 0.94


def test_a_difference_is_beyond_noise_just_when_mcnemar_s_test_says_so():
    for up, down in [(3, 0), (4, 0), (30, 17), (30, 16), (17, 31)]:
        estimate = change_in_chance(Moments(up - down, up + down), 500, Z)
        assert covers(estimate, 0) == ((up - down) ** 2 / (up + down) < 3.841)


def test_many_comparisons_widen_each_interval():
    """From a table of the normal distribution."""
    assert [z_for(count) for count in (1, 5, 50)] == pytest.approx([1.960, 2.576, 3.291], abs=1e-3)
