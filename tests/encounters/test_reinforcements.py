"""Members who arrive at a set time."""

import rulewright
from rulewright.engine.combatant import ABSENT, DOWN, STANDING
from rulewright.engine.hexes import hex_at
from tests.encounters.staging import begin, pawn, setup, side, versus
from tests.segment.staging import attacks, conditions, covers, dummy, hero, play, times

HIT, MISS = 15, 2


@covers("field.reinforcements")
def test_a_latecomer_neither_attacks_nor_is_attacked_until_it_arrives():
    who, late = versus(hero(), hero(name="Late", arrives=30))
    play(who, 29)
    assert late.fate == ABSENT
    play(who, 38, to_hit=[MISS, MISS])
    assert (attacks(who), attacks(late)) == ([30 + 8], [30 + 8])


def test_a_side_that_is_all_down_fights_on_when_help_comes():
    who, first, late = begin(side("Us", hero()), side("Them", dummy(body=3), dummy(arrives=20)))
    play(who, 20, to_hit=[HIT], damage=[1])
    assert (first.fate, late.fate, who.fight.is_over) == (DOWN, STANDING, False)


def test_a_sides_time_is_its_members_default():
    them = side("Them", dummy(), dummy(name="Early", arrives=4), arrives=9)
    _, *late = begin(side("Us", dummy(name="Idler")), them)
    play(late[0], 9)
    assert [times(each, "field.reinforcements") for each in late] == [[9], [4]]


def test_help_never_comes_to_a_side_that_has_broken():
    them = side("Them", dummy(body=3), dummy(name="Late", arrives=20), morale={"dropped": "100%"})
    who, _, late = begin(side("Us", hero()), them)
    play(who, 30, to_hit=[HIT], damage=[1])
    assert (late.fate, who.fight.winner, who.fight.now) == (ABSENT, 0, 8)


def test_if_its_hex_is_taken_it_arrives_on_the_nearest_that_it_could_walk_to():
    us = side("Us", dummy(at=[0, 1], move=0), dummy(name="Other", at=[0, 2], move=0))
    them = side("Them", dummy(name="Late", at=[0, 1], arrives=5, move=0))
    *_, late = begin(us, them, map={"drawing": "#\n.\n.\n."})
    play(late, 5)
    assert late.hex == hex_at(0, 3)


def test_its_conditions_are_timed_from_its_arrival():
    _, late = versus(dummy(), dummy(arrives=10, conditions={"name": "pained", "segments": 5}))
    play(late, 14)
    assert conditions(late) == {"pained"}
    play(late, 15)
    assert not conditions(late)


def test_in_plain_it_arrives_in_time_for_its_turn_of_that_round():
    late, foe = versus(pawn("Late", arrives=3), pawn("B"), system="plain")
    play(foe, 3, to_hit=[MISS, MISS])
    assert (times(late, "core.to-hit"), times(foe, "core.to-hit")) == ([3], [3])


def test_the_odds_of_an_attack_treat_it_as_having_arrived():
    late = setup(side("Us", hero(arrives=9), at=[0, 0]), side("Them", dummy(arrives=5), at=[0, 0]))
    sword = rulewright.action_odds(late, "Hero").options[0]
    assert (float(sword.hit), sword.drop) == (12 / 20, 0)
