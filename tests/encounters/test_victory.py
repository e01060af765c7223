"""Winning by lasting, or by dropping named foes."""

import pytest

from rulewright.engine.fight import DRAW
from tests.encounters.staging import begin, log, pawn, side
from tests.segment.staging import covers, dummy, hero, play

HIT, MISS = 15, 2


@covers("field.victory")
@pytest.mark.parametrize(("until", "rolls", "winner"), [(7, [], 1), (8, [MISS], 1), (8, [HIT], 0)])
def test_a_side_must_last_through_the_whole_of_its_segment(until, rolls, winner):
    them = side("Them", dummy(body=1), victory={"survive_until": until})
    who, _ = begin(side("Us", hero()), them)
    play(who, 100, to_hit=rolls, damage=[1] * rolls.count(HIT))
    assert (who.fight.winner, who.fight.now) == (winner, until)


def test_in_plain_it_must_last_through_the_round():
    us = side("Us", pawn("A"), victory={"survive_until": 2})
    who, _ = begin(us, side("Them", pawn("B")), system="plain")
    play(who, 100, to_hit=[MISS] * 4)
    assert (who.fight.winner, who.fight.now, log(who)[-1]) == (0, 2, "The side Us has held out")


@pytest.mark.parametrize(("theirs", "winner"), [(4, 1), (5, DRAW), (6, 0)])
def test_the_first_side_to_last_wins(theirs, winner):
    us = side("Us", dummy(), victory={"survive_until": 5})
    who, _ = begin(us, side("Them", dummy(), victory={"survive_until": theirs}))
    play(who, 100)
    assert who.fight.winner == winner


def test_the_time_can_come_before_anyone_has_stirred():
    us = side("Us", dummy(surprised=True), victory={"survive_until": 5})
    who, _ = begin(us, side("Them", dummy(arrives=9)))
    play(who, 100)
    assert (who.fight.winner, who.fight.now) == (0, 5)


def test_a_side_with_nobody_on_the_field_has_not_lasted():
    us = side("Us", dummy(arrives=9), victory={"survive_until": 5})
    who, _ = begin(us, side("Them", dummy()))
    play(who, 20)
    assert not who.fight.is_over


@pytest.mark.parametrize(("drop", "rounds"), [("orc 1", 1), ("Orc", 2), (["Orc 1", "King"], 3)])
def test_every_named_foe_must_drop(drop, rounds):
    foes = [pawn("Orc", count=2), pawn("King"), pawn("Page")]
    them = side("Them", *[foe | {"surprised": 9} for foe in foes])
    who, *_ = begin(side("Us", pawn("A"), victory={"drop": drop}), them, system="plain")
    play(who, 100, to_hit=[HIT] * rounds, damage=[0] * rounds)
    assert (who.fight.winner, who.fight.now) == (0, rounds)


def test_an_assassin_who_falls_with_the_king_still_wins():
    us = side("Us", hero(body=1), victory={"drop": "King"})
    who, *_ = begin(us, side("Them", hero(name="King", body=1), dummy()))
    play(who, 8, to_hit=[HIT, HIT], damage=[1, 1])
    assert (who.is_standing, who.fight.winner) == (False, 0)


def test_a_side_that_is_already_beaten_gains_nothing_from_anothers_blow():
    beaten = side("Beaten", dummy(body=1, body_lost=1), victory={"drop": "King"})
    them = side("Them", dummy(name="King", body=1), dummy(name="Page"))
    _, who, *_ = begin(beaten, side("Us", hero()), them)
    play(who, 8, declare=["attack King with sword"], to_hit=[HIT], damage=[1])
    assert not who.fight.is_over


@pytest.mark.parametrize(("tactic", "target"), [("nearest", "Page"), ("hunter", "King")])
def test_a_hunter_makes_for_the_named_foe(tactic, target):
    us = side("Us", hero(at=[0, 0]), tactic=tactic, victory={"drop": "King"})
    who, *_ = begin(us, side("Them", dummy(name="Page", at=[3, 0]), dummy(name="King", at=[9, 0])))
    assert who.tactic.propose(who).target.name == target
