"""Exact chances, against figures that were worked out without this program."""

from fractions import Fraction
from itertools import product

import pytest

import rulewright
from rulewright.testing import act, encounter
from tests.statpoint.staging import dummy, hero, log, stage
from tests.statpoint.test_table import do, table_for, told


def first_option(mine, theirs):
    sides = {"name": "Hero", "hp": 9, "weapons": "sword"} | mine, {"name": "Dummy"} | theirs
    return rulewright.action_odds(encounter("statpoint", *sides), "Hero").options[0]


def test_an_attack_at_the_base_chances():
    assert first_option({}, {"hp": 9}).hit == Fraction(1083, 1600)


def test_a_strong_and_deft_attacker_against_a_small_and_nimble_target():
    target = {"size": "small", "stats": {"agility": 10, "dexterity": 5, "endurance": 5}}
    option = first_option({"stats": {"dexterity": 12, "strength": 10}}, target)
    assert option.hit == Fraction(336567, 500000)
    assert option.critical == Fraction(1009701, 25000000)
    assert option.drop == Fraction(44090277, 125000000)


@pytest.mark.parametrize(("rank", "chance"), [(5, Fraction(7, 10)), (4, Fraction(3, 5))])
def test_a_climb_against_fifteen(rank, chance):
    with table_for(hero(stats={"strength": 12}, talents={"climb": rank}), dummy()) as table:
        do(table, "end", "dice hero typed")
        results = [told(table, "check hero climb", str(face)) for face in range(1, 21)]
    assert Fraction(sum("passes" in each for each in results), 20) == chance


@pytest.mark.parametrize(("tongue", "chance"), [("Common", (161, 200)), ("Elvish", (229, 400))])
def test_charm_eleven_against_a_focus_of_three(tongue, chance):
    who, foe = stage(hero(stats={"charm": 11}), dummy(talents={"focus": 3}, languages=tongue))
    for charm, focus in product(range(1, 21), repeat=2):
        who.has_acted = False
        act(who, "woo", foe, charm=[charm], focus=[focus])
    assert Fraction(log(who).count("Hero woos"), 400) == Fraction(*chance)
