"""Run with pytest, once this package is installed."""

from fractions import Fraction

import rulewright
from rulewright.testing import SystemSuite, encounter, play, stage

ANN = {"name": "Ann", "aim": 10, "grit": 1}
BO = {"name": "Bo", "aim": 10, "grit": 1}


class TestShowdown(SystemSuite):
    system = "showdown"


def test_a_shot_hits_at_or_under_the_aim():
    ann, bo = stage("showdown", ANN, BO)
    play(ann, through=1, shot=[10, 11])
    assert (ann.is_standing, bo.is_standing) == (True, False)


def test_its_odds_follow():
    duel = encounter("showdown", ANN, BO)
    assert rulewright.action_odds(duel, "Ann").options[0].drop == Fraction(1, 2)
    assert round(rulewright.solve(duel).draw, 9) == round(1 / 3, 9)
