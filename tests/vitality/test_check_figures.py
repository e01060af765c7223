"""Chances that were worked out apart from this program. Attacks are +7 against Reflex 16."""

from fractions import Fraction

import rulewright
from rulewright.engine.answerers.enumerated import outcomes
from rulewright.engine.rounds.orders import Order
from rulewright.systems.vitality.powers import CAST
from rulewright.testing import encounter
from tests.vitality.staging import dummy, hero, mana, pools, stage


def odds(attacker, victim, **keys):
    found = rulewright.action_odds(encounter("vitality", attacker, victim, **keys), "Hero")
    return {each.name: each for each in found.options}


def test_one_attack_and_the_same_with_advantage():
    assert odds(hero(), dummy(wounds=11, vitality=0))["sword"].hit == Fraction(3, 5)
    lucky = hero(conditions="advantage")
    assert odds(lucky, dummy(wounds=11, vitality=0))["sword"].hit == Fraction(21, 25)


def test_at_least_one_hit_in_a_full_attack():
    frail = dummy(wounds=11, vitality=0)
    assert odds(hero(), frail)["sword, full attack"].hit == Fraction(229, 250)
    literal = odds(hero(), frail, rulings={"full-attack-penalty": "from-the-third"})
    assert literal["sword, full attack"].hit == Fraction(119, 125)


def test_what_a_full_attack_does_to_wounds():
    full = odds(hero(), dummy(fortitude=5, vitality=8, wounds=24))["sword, full attack"]
    assert full.losses["Wounds"].chance == Fraction(53054027, 131072000)
    assert full.drop == Fraction(89499, 40960000)


def test_a_spell_at_5_against_dc_15():
    who, _ = stage(hero(skills={"magic": 5}, mana=2, spells="Mend", lost={"wounds": 9}), dummy())

    def cast():
        CAST.do(Order(who, CAST, who))
        return "works" if pools(who)[1] > 91 else "not cast" if mana(who) else "no effect"

    expected = {"works": Fraction(11, 20), "no effect": Fraction(1, 5), "not cast": Fraction(1, 4)}
    assert outcomes(who.fight, cast).chances == expected
