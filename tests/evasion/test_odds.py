"""Exact odds of a melee, an attack and a fight, against arithmetic."""

from fractions import Fraction

import pytest

from rulewright import action_odds, solve
from rulewright.engine.answerers.enumerated import outcomes
from rulewright.testing import encounter
from tests.evasion.staging import PAIR, counts, dummy, hero, points, stage

IDLE = {"weapons": "dagger"}  # which rolls no initiative


def test_the_chances_of_one_two_and_three_shots():
    who, _ = stage(hero(weapons="bow"), dummy(**IDLE))

    def shots():
        who.fight.step()
        return len(counts(who))

    expected = {1: Fraction(1, 4), 2: Fraction(1, 4), 3: Fraction(1, 2)}
    assert outcomes(who.fight, shots).chances == expected


def test_the_chance_that_two_swords_hit_at_all_in_a_melee():
    swords = [{"name": name, "damage": 1} for name in PAIR["weapons"]]
    who, foe = stage(hero(**PAIR | {"weapons": swords}), dummy(armor_class=7, **IDLE))

    def hits():
        who.fight.play(1)
        return points(foe) < 24

    assert outcomes(who.fight, hits).chance(bool) == Fraction(16, 25)


def test_odds_lists_each_number_of_attacks():
    swords = [{"name": name, "damage": 1} for name in PAIR["weapons"]]
    duel = encounter("evasion", hero(**PAIR | {"weapons": swords}), dummy(armor_class=7))
    hits = {each.name: each.hit for each in action_odds(duel, "Hero").options}
    assert hits["long sword"] == Fraction(12, 20)
    assert hits["long sword and short sword"] == Fraction(11, 20)
    assert hits["long sword and short sword, 2 attacks"] == 1 - Fraction(9, 20) * Fraction(12, 20)


def test_solve_gives_the_first_blow_to_the_higher_count():
    """Counts 15 and 5 against 14 and 4 take turns, and any hit kills."""
    knife = {"name": "dagger", "damage": 9, "to_hit": 0}
    frail = {"hit_points": 1, "evasion": 0, "armor_class": 9, "weapons": knife}
    duel = encounter("evasion", hero(**frail), hero(**frail, name="Foe", dexterity=8))
    assert solve(duel).wins["Side 0"] == pytest.approx(0.5 / (1 - 0.25))
