"""Tactics take up a feat where it pays, and leave it where it does not."""

import pytest

from tests.segment.staging import (
    act,
    advised,
    attacks,
    built,
    dummy,
    hero,
    play,
    ranked,
    stage,
    times,
    twin,
    weapon,
)


@pytest.mark.parametrize("feat", ["Choke Hold", "Eagle Claw", "Quivering Palm"])
@pytest.mark.parametrize(("absorption", "is_used"), [(0, False), (1, True)])
def test_a_hand_that_cannot_wound_waits_for_no_wound(feat, absorption, is_used):
    who, _ = stage(built(attack={"hand": 5}, feats=feat), dummy(absorption=absorption))
    assert (feat in advised(who)) is is_used


@pytest.mark.parametrize(
    ("arm", "lost", "rages"), [("long sword", 0, True), ("dagger", 0, False), ("dagger", 4, True)]
)
def test_a_rage_that_adds_no_damage_is_kept_for_the_last(arm, lost, rages):
    barbarian = built(weapon=arm, abilities={"strength": 14}, feats="Rage", body_lost=lost)
    who, _ = stage(barbarian, dummy())
    assert (advised(who) == "rage") is rages


@pytest.mark.parametrize(("accuracy", "is_used"), [(0, False), (12, True)])
def test_a_farewell_is_for_those_who_are_likely_to_hit_twice(accuracy, is_used):
    blade = weapon(accuracy=accuracy)
    who, _ = stage(twin(feats="Two-handed farewell", weapon=blade, off_hand=blade), dummy())
    play(who, 8, to_hit=[1, 1])
    assert bool(times(who, "feat.two-handed-farewell")) is is_used


@pytest.mark.parametrize(("accuracy", "blows"), [(5, 1), (12, 2)])
def test_a_whirlwind_has_to_be_worth_its_dodge(accuracy, blows):
    spinner = hero(feats=ranked("Whirlwind Attack", 2), dodge=99, weapon=weapon(accuracy=accuracy))
    who, *_ = stage(spinner, [dummy(), dummy(name="Other")])
    payments = {"feat_dice": [2, 2, 2]} if blows > 1 else {}
    act(who, "attack Dummy with sword", to_hit=[1] * blows, **payments)
    assert len(attacks(who)) == blows


@pytest.mark.parametrize(("other", "is_adopted"), [("Cat Style", True), ("Bladedance", False)])
def test_monkey_style_is_not_taken_up_at_the_cost_of_an_active_feat(other, is_adopted):
    who, _ = stage(hero(feats=["Monkey Style", other]), dummy())
    assert ("Monkey Style" in advised(who)) is is_adopted


@pytest.mark.parametrize(("accuracy", "due"), [(6, 5), (14, 8)])
def test_a_weapon_is_held_back_only_for_a_farewell_that_makes_up_for_it(accuracy, due):
    arms = {
        "weapon": weapon(accuracy=accuracy, initiative=5),
        "off_hand": weapon(accuracy=accuracy),
    }
    who, _ = stage(twin(feats="Two-handed farewell", **arms), dummy())
    play(who, 0)
    assert who.primary.due == due
