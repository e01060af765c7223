"""Surprise. In segment the victim is Helpless: +4 to hit it, and Dodge is no help."""

import pytest

from tests.encounters.staging import begin, log, pawn, side, versus
from tests.segment.staging import conditions, covers, dummy, hero, play, swing, times

MISS = 2


@covers("condition.surprised", "feat.attack-from-surprise")
def test_an_attack_from_surprise_is_at_plus_4_and_goes_straight_to_body():
    who, foe = versus(hero(), dummy(dodge=20, surprised=True))
    play(who, 8, to_hit=[9 - 4], damage=[3])
    assert (foe.dodge_lost, foe.body_lost) == (0, 3 + 2)
    assert times(who, "feat.attack-from-surprise") == [8]


def test_it_still_needs_a_roll():
    who, foe = versus(hero(), dummy(surprised=True))
    assert not swing(who, foe, to_hit=[9 - 5])


def test_the_next_attack_is_an_ordinary_one():
    who, foe = versus(hero(), dummy(dodge=20, surprised=True))
    play(who, 24, to_hit=[MISS, 8, 9], damage=[3])
    assert (foe.dodge_lost, foe.body_lost) == (5, 0)
    assert times(foe, "core.declare-resolve")[0] == 8


def test_attacks_on_the_same_segment_share_the_surprise():
    *_, foe = versus(hero(count=2), dummy(dodge=20, surprised=True))
    play(foe, 8, to_hit=[15, 15], damage=[1, 1])
    assert (foe.dodge_lost, foe.body_lost) == (0, 6)


@pytest.mark.parametrize(
    ("surprised", "rulings", "wakes"),
    [(True, {}, 20), (True, {"surprise-length": 5}, 5), (7, {}, 7)],
)
def test_left_alone_the_surprised_notice_in_time(surprised, rulings, wakes):
    _, foe = versus(dummy(name="Idler"), dummy(surprised=surprised), rulings=rulings)
    play(foe, 25)
    assert times(foe, "core.declare-resolve") == [wakes]


@pytest.mark.parametrize(
    ("victim", "rulings", "is_warned"),
    [
        ({}, {}, True),
        ({"conditions": "mute"}, {}, False),
        ({"body": 1}, {}, False),
        ({}, {"surprise-warning": "alone"}, False),
    ],
)
def test_a_victim_who_can_warns_its_companions(victim, rulings, is_warned):
    them = side("Them", dummy(**victim), dummy(name="Friend"), surprised=True)
    who, _, friend = begin(side("Us", hero()), them, rulings=rulings)
    play(who, 8, to_hit=[15], damage=[1])
    assert ("surprised" not in conditions(friend)) == is_warned


def test_a_members_own_key_outranks_its_sides_and_latecomers_are_alert():
    members = [dummy(), dummy(name="Sentry", surprised=False), dummy(name="Late", arrives=2)]
    _, *them = begin(side("Us", hero()), side("Them", *members, surprised=True))
    play(them[0], 3)
    assert ["surprised" in conditions(each) for each in them] == [True, False, False]


@pytest.mark.parametrize(("surprised", "rounds"), [(True, 1), (2, 2)])
def test_in_plain_the_surprised_lose_their_first_turns(surprised, rounds):
    who, foe = versus(pawn("A", surprised=surprised), pawn("B"), system="plain")
    play(who, 3, to_hit=[MISS] * (6 - rounds))
    assert times(who, "core.to-hit") == [1, 2, 3][rounds:]
    assert times(foe, "core.to-hit") == [1, 2, 3]
    assert log(who)[0] == "A is surprised, and loses the turn"
