"""Hitting, evading, and what a wound does to a location."""

import pytest

from rulewright.testing import act, play
from tests.evasion.staging import (
    PAIR,
    STEWARD,
    ailments,
    covers,
    dummy,
    fate,
    hero,
    hurt,
    log,
    open_melee,
    points,
    refusal,
    sheet,
    stage,
    wait,
)


def armor_class(who):
    return next(each.value for each in STEWARD.sheet(who) if each.name == "armor class")


@covers("attack.roll")
@pytest.mark.parametrize(
    ("armor", "roll", "hits"), [(7, 9, True), (7, 8, False), (30, 1, False), (-30, 20, True)]
)
def test_a_hit_needs_20_less_armor_class(armor, roll, hits):
    who, foe = stage(hero(), dummy(armor_class=armor))
    act(who, "attack", foe, to_hit=[roll], damage=[3] * hits, location=[5] * hits)
    assert points(foe) == 24 - 3 * hits


@covers("attack.damage")
@pytest.mark.parametrize(
    ("weapon", "strength", "dealt"), [("long sword", 16, 4), ("bow", 16, 2), ("dagger", 3, 1)]
)
def test_strength_adds_in_close_combat_and_a_hit_deals_at_least_1(weapon, strength, dealt):
    who, foe = stage(hero(weapons=weapon, strength=strength), dummy())
    act(who, "attack", foe, to_hit=[19], damage=[2], location=[5])
    assert points(foe) == 24 - dealt


@covers("damage.location")
def test_a_d20_finds_the_location():
    expected = ["head"] * 2 + ["torso"] * 8 + ["primary arm"] * 2 + ["off arm"] * 2
    for roll, location in enumerate(expected + ["right leg"] * 3 + ["left leg"] * 3, start=1):
        who, foe = stage()
        before = points(foe, location)
        act(who, "attack", foe, to_hit=[19], damage=[2], location=[roll])
        assert (points(foe), points(foe, location)) == (22, before - 2)


@covers("damage.evasion")
def test_evasion_absorbs_first_but_not_from_a_20_or_while_unconscious():
    who, foe = stage(hero(), dummy(evasion=9))
    act(who, "attack", foe, to_hit=[19], damage=[4])
    assert (points(foe, "evasion"), points(foe)) == (5, 24)
    act(who, "attack", foe, to_hit=[20], damage=[7], location=[1])
    assert (points(foe, "evasion"), points(foe), fate(foe)) == (5, 17, "down")
    act(who, "attack", foe, to_hit=[19], damage=[1], location=[5])
    assert (points(foe, "evasion"), points(foe)) == (5, 16)


def test_by_a_ruling_the_defender_chooses_what_to_spend():
    _, foe = stage(hero(), dummy(evasion=9), **{"ep-function": "chosen"})
    hurt(foe, 5, evade=["spend 2"])
    assert (points(foe, "evasion"), points(foe)) == (7, 21)


def evasion_after(loss, spent=0, **rulings):
    _, foe = stage(hero(), dummy(hit_points=100, evasion=45, lost={"evasion": spent}), **rulings)
    STEWARD.hurt(foe, loss, {"direct": True, "location": "torso"})
    return points(foe, "evasion")


@covers("resource.ep-loss-light", "resource.ep-loss-moderate")
@covers("resource.ep-loss-heavy", "resource.ep-loss-total")
def test_wounds_cost_a_share_of_full_evasion():
    expected = {0: 45, 1: 41, 24: 41, 25: 34, 49: 34, 50: 23, 74: 23, 75: 0, 76: 0}
    assert {loss: evasion_after(loss) for loss in expected} == expected
    assert evasion_after(25, spent=20) == 25


def test_rulings_change_what_wounds_cost():
    assert evasion_after(0, **{"ep-unhurt": "literal"}) == 41
    assert [evasion_after(loss, **{"ep-band-edges": "half"}) for loss in (75, 76)] == [23, 0]
    assert evasion_after(25, spent=20, **{"ep-loss-form": "current-too"}) == 25 - 11


def test_bleeding_costs_evasion_too():
    who, _ = stage(hero(lost={"hit points": 9, "left leg": 9}), dummy())
    assert points(who, "evasion") == 8
    wait(who, 4)
    assert (points(who), points(who, "evasion")) == (10, 5)


@covers("weapon.two-sword-penalty")
@pytest.mark.parametrize(
    ("levels", "expected"), [(1, (-1, -4)), (2, (-1, -3)), (3, (0, -2)), (4, (0, -1)), (9, (0, -1))]
)
def test_the_penalties_for_two_swords_shrink_with_experience(levels, expected):
    who, _ = stage(hero(**PAIR, level=10, two_sword_levels=levels), dummy(armor_class=-2))
    dominant, off = (22 - 9 - penalty for penalty in expected)
    rolls = [off - 1, dominant, off, dominant - 1]
    play(who, 2, initiative=[13, 1] * 2, to_hit=rolls, damage=[1, 1], location=[5, 5])
    outcomes = [line.split()[-1] for line in log(who).splitlines() if "attacks" in line]
    assert outcomes == ["miss", "hit", "hit", "miss"]


def test_rulings_change_the_penalties_for_two_swords():
    late_learner = hero(**PAIR, level=4, two_sword_levels=1)
    assert sheet(late_learner, **{"two-sword-levels": "character"})["off hand"] == -1
    assert sheet(hero(weapons=PAIR["weapons"], level=4))["off hand"] == -4
    who, foe = stage(hero(**PAIR), dummy(), **{"two-sword-penalty": "two-attacks-only"})
    play(who, 1, initiative=[3, 1], to_hit=[6], damage=[1], location=[5])
    assert points(foe) == 23


@covers("weapon.two-sword-defence")
@pytest.mark.parametrize(
    ("roll", "answers", "armor"), [(3, [], 9), (13, ["yes"], 10), (13, ["no"], 9)]
)
def test_an_off_hand_that_does_not_attack_lowers_armor_class(roll, answers, armor):
    who, _ = stage(hero(**PAIR), dummy())
    open_melee(who, roll, 1, off_hand=answers)
    assert armor_class(who) == armor
    play(who, 1, to_hit=[1] * (1 + (armor == 10)))


@pytest.mark.parametrize(
    ("rulings", "armor"), [({}, 9), ({"off-hand-defence": "one-attack-only"}, 10)]
)
def test_an_off_hand_attack_that_is_let_go_leaves_it_parrying(rulings, armor):
    who, _ = stage(hero(**PAIR, at=[0, 0], speed=0), dummy(at=[9, 0]), **rulings)
    open_melee(who, 13, 1)
    who.fight.step()
    assert armor_class(who) == armor


@covers("location.arm", "defence.shield")
def test_a_useless_off_arm_holds_no_shield_and_no_great_axe():
    who, foe = stage(hero(shield=True, evasion=0), hero(name="Foe", weapons="great axe", evasion=0))
    assert armor_class(who) == 9
    hurt(who, 6, "off arm")
    hurt(foe, 6, "off arm")
    assert (armor_class(who), who.grip.name, foe.grip.name) == (10, "long sword", "unarmed")


def test_with_the_primary_arm_useless_the_off_hand_fights_on_at_its_penalty():
    who, foe = stage(hero(weapons=["long sword", "short sword"], evasion=0), dummy())
    hurt(who, 6, "primary arm")
    assert refusal(who, "draw", None, "long sword") == "location.arm"
    play(who, 2, initiative=[5, 1, 13, 1], to_hit=[9, 10], damage=[6], location=[5])
    assert points(foe) == 18
    hurt(who, 6, "off arm")
    who.fight.end_if_decided()
    assert (fate(who), who.is_unconscious, who.fight.winner) == ("down", False, foe.side)


def test_a_bite_needs_no_arms():
    _, foe = stage(hero(), dummy(weapons={"name": "bite", "damage": "1d6", "hands": 0}))
    hurt(foe, 7, "primary arm")
    hurt(foe, 7, "off arm")
    assert (fate(foe), foe.grip.name) == ("standing", "bite")


@covers("location.leg")
@pytest.mark.parametrize(("rulings", "needed"), [({}, 8), ({"lame-penalty": 5}, 11)])
def test_a_useless_leg_stops_moves_and_spoils_attacks(rulings, needed):
    who, foe = stage(hero(evasion=0, at=[0, 0]), dummy(at=[1, 0]), **rulings)
    hurt(who, 8, "left leg")
    assert refusal(who, "move", foe) == "location.leg"
    act(who, "attack", foe, to_hit=[needed - 1])
    act(who, "attack", foe, to_hit=[needed], damage=[1], location=[5])
    assert points(foe) == 23


@covers("location.lost-limb")
@pytest.mark.parametrize(("damage", "is_lost"), [(11, False), (12, True)])
def test_a_limb_is_lost_at_minus_its_maximum(damage, is_lost):
    _, foe = stage()
    hurt(foe, damage, "off arm")
    assert ("off arm lost" in ailments(foe)) == is_lost


@covers("core.unconscious", "core.death-by-damage")
@pytest.mark.parametrize(
    ("damage", "location", "expected"),
    [
        (6, "head", "standing"),
        (7, "head", "down"),
        (13, "torso", "down"),
        (23, "left leg", "standing"),
        (24, "left leg", "down"),
        (25, "left leg", "dead"),
    ],
)
def test_what_fells_and_what_kills(damage, location, expected):
    _, foe = stage()
    hurt(foe, damage, location)
    assert fate(foe) == expected


def test_by_a_ruling_one_fights_on_at_0():
    _, foe = stage(**{"zero-hp": "conscious"})
    hurt(foe, 24, "left leg")
    assert fate(foe) == "standing"


def test_a_house_feat_reads_evasion_and_changes_an_attack():
    feats = {"feats": {"Finisher": {"when": "foe.evasion == 0", "damage": "self.strength"}}}
    who, foe = stage(hero(feats="Finisher"), dummy(evasion=2), tables=feats)
    act(who, "attack", foe, to_hit=[19], damage=[2])
    act(who, "attack", foe, to_hit=[19], damage=[1], location=[5])
    assert points(foe) == 24 - 11
