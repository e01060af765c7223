"""The dirty fighter's and the street fighter's trees."""

import pytest

from rulewright.systems.combo.dying import ROUNDS_WITHOUT_AIR
from rulewright.systems.combo.tactics import plan
from tests.combo.staging import (
    act,
    afflict,
    ailments,
    covers,
    dodger,
    dummy,
    faults,
    hero,
    log,
    new_turn,
    placed,
    refusal,
    stage,
    using,
)

SKILLED = {"skills": {"Weapon Skill": 4}}


@covers("component.punch", "component.punch-reroll")
def test_a_punch_that_hits_rerolls_a_miss_once():
    who, foe = stage(using("Attack", "Punch x2"), dummy())
    act(who, "Go", foe, to_hit=[4, 4, 1, 1], damage=[2, 2])
    assert foe.wounds == 2


def test_a_punch_can_reroll_an_earlier_punch():
    who, foe = stage(using("Punch x2"), dummy())
    act(who, "Go", foe, to_hit=[1, 4, 4], damage=[2, 2])
    assert foe.wounds == 2


@pytest.mark.parametrize(
    ("rulings", "rolls"), [({}, [4, 1]), ({"hit-defined": "target"}, [4, 1, 1])]
)
def test_a_punch_that_is_stopped_earns_nothing(rulings, rolls):
    who, foe = stage(using("Attack", "Punch"), dodger(), rulings=rulings)
    act(who, "Go", foe, to_hit=rolls, dodge=[4])
    assert who.fight.attacks == 2


@covers("component.kick", "component.kick-reroll")
@pytest.mark.parametrize(("rulings", "wounds"), [({}, 1), ({"reroll-limits": "better"}, 2)])
def test_a_kick_rerolls_any_damage_die_even_a_punchs(rulings, wounds):
    who, foe = stage(using("Punch", "Kick"), dummy(), rulings=rulings)
    act(who, "Go", foe, to_hit=[4, 4], damage=[2, 2, 1], reroll_damage=["no", "yes"])
    assert foe.wounds == wounds


@covers("component.punch-limbs", "component.kick-limbs", "component.head-to-head-limbs")
def test_each_takes_its_limb_or_a_weapon_on_it():
    for component, keys in {
        "Punch": {"hands": 0},
        "Kick": {"legs": 0},
        "Head-to-head Combat": {"heads": 0},
    }.items():
        who, foe = stage(using(component, weapons=[], **keys), dummy())
        assert "has no working" in refusal(who, "Go", foe)
    who, foe = stage(using("Kick"), dummy())
    afflict(who, "useless leg", 2)
    assert "no working foot" in refusal(who, "Go", foe)
    keys = hero("Punch", "Head-to-head Combat", weapons=["gauntlet", "horns", "mace"], **SKILLED)
    assert not faults(keys, "Punch with gauntlet", "Head-to-head Combat with horns")
    assert faults(keys, "Punch with mace") == {"component.punch"}


@covers("component.head-to-head-combat", "component.head-to-head-stun")
def test_a_headbutt_stuns_even_if_it_does_not_wound():
    who, foe = stage(using("Head-to-head Combat"), dummy())
    act(who, "Go", foe, to_hit=[4])
    new_turn(who)
    act(who, "Go", foe, to_hit=[5], damage=[1], fortitude=[2])
    assert (foe.wounds, ailments(foe)) == (0, {"stunned": "+1"})


def test_a_headbutt_has_no_penalty_in_a_charge_or_a_wrestle():
    script = {"to_hit": [4], "damage": [2], "fortitude": [6]}
    who, foe = placed(using("Charge", "Head-to-head Combat", weapons=[], speed=6), dummy(), 6)
    act(who, "move", foe)
    act(who, "Go", foe, **script)
    who, other = stage(
        using("Head-to-head Combat", "Grab"), dummy(), rulings={"headbutt-wrestling": "grab-counts"}
    )
    act(who, "Go", other, opposed_check=[1, 1], **script)
    assert foe.wounds == other.wounds == 1


@covers("component.stunning-fist")
@pytest.mark.parametrize(
    ("weapon", "damage", "fortitude"), [([], 2, [3]), ([], 1, []), ("mace", 2, [])]
)
def test_stunning_fist_needs_an_unarmed_wound(weapon, damage, fortitude):
    who, foe = stage(using("Attack", "Stunning Fist", weapons=weapon), dummy())
    act(who, "Go", foe, to_hit=[4], damage=[damage], fortitude=fortitude)
    assert ("staggered" in ailments(foe)) is bool(fortitude)


@covers("component.blind", "condition.blinded")
@pytest.mark.parametrize(
    ("rolls", "dodges", "rulings"),
    [
        ([4, 4], [3], {}),
        ([4, 4], [3, 5], {"blind-effect": "penalty"}),
        ([4, 1], [3], {"combo-order": "as-listed"}),
    ],
)
def test_blind_comes_first_and_lasts_for_the_combo(rolls, dodges, rulings):
    who, foe = stage(using("Attack", "Blind", cloths=1), dodger(), rulings=rulings)
    act(who, "Go", foe, to_hit=rolls, dodge=dodges, damage=[1])
    assert (foe.wounds, ailments(foe)) == (1, {})


@covers("component.blind-cloth")
def test_a_cloth_is_needed_and_is_spent_if_thrown():
    who, foe = placed(
        using("Blind x2", "Attack", weapons="longspear", knowing=["Quick Draw"], cloths=1),
        dummy(),
        2,
    )
    act(who, "Go", foe, to_hit=[4, 1])
    assert "(-1 range) against Target 4: miss" in log(who)
    assert log(who).count("has no cloth") == 1
    who, foe = stage(using("Blind", "Attack", cloths=1, shield=True), dummy())
    act(who, "Go", foe, to_hit=[1])
    assert "has no cloth" in log(who)


@covers("component.face-slap", "condition.slapped")
def test_slaps_at_the_head_take_one_off_defenses():
    who, foe = stage(
        using("Attack", "Extra Attack", "Face Slap x3", **SKILLED), dodger(modifiers={"Reflex": 2})
    )
    act(who, "Go", foe, to_hit=[4, 5, 5, 2, 2], dodge=[3, 4, 4, 5], damage=[1])
    assert (foe.wounds, ailments(foe)) == (1, {})


@covers("component.kneecap", "component.kneecap-once")
def test_only_the_first_kneecap_counts():
    who, foe = stage(using("Kneecap x3"), dummy())
    act(who, "Go", foe, to_hit=[6] * 3, damage=[2, 2], fortitude=[4, 3], stun=[5])
    assert (foe.wounds, ailments(foe)) == (0, {"crouching": "", "stunned": "+5"})
    who, foe = stage(using("Kneecap"), dummy(), rulings={"kneecap-failure": "damage"})
    act(who, "Go", foe, to_hit=[6], damage=[2], fortitude=[4])
    assert foe.wounds == 1


@covers("component.throat-jab", "condition.silenced")
def test_a_throat_jab_silences_until_its_users_next_turn():
    who, foe = stage(using("Throat Jab", **SKILLED), dummy())
    new_turn(who)
    act(who, "Go", foe, to_hit=[6])
    who.fight.now += 1
    new_turn(foe)
    assert (foe.wounds, refusal(foe, "speak")) == (0, "Dummy is silenced (condition.silenced)")
    new_turn(who)
    assert not refusal(foe, "speak")


@covers("component.wind", "component.wind-breath", "condition.winded")
def test_wind_staggers_and_takes_the_breath():
    who, foe = stage(using("Wind x2", **SKILLED), dummy())
    act(who, "Go", foe, to_hit=[2, 2], fortitude=[6, 5])
    new_turn(foe)
    assert (foe.seconds, foe[ROUNDS_WITHOUT_AIR], "winded" in refusal(foe, "speak")) == (4, 6, True)
    new_turn(foe)
    assert (foe.seconds, ailments(foe)) == (6, {})
    who, foe = stage(using("Wind"), dummy(), rulings={"wind-location": "called"})
    act(who, "Go", foe, to_hit=[4])


def test_a_swordsman_blinds_from_where_its_sword_reaches():
    who, foe = placed(using("Blind", "Attack", cloths=1), dodger(), 1)
    assert plan(who).action.name == "Go"
    for _ in range(2):
        act(who, "Go", foe, to_hit=[4, 4], dodge=[1], damage=[1])
        new_turn(who)
    assert foe.wounds == 2


def test_a_tactic_stays_in_reach_of_its_sword_rather_than_of_its_fist():
    who, _ = placed(using("Attack", "Punch"), dummy(), 1)
    assert who.fight.plan(who).action.name == "Go"


@covers("component.kick")
def test_a_kick_does_not_reroll_the_damage_of_dual_wields_attack():
    keys = using("Kick", knowing=["Dual Wield"], weapons=["arming sword", "dagger"])
    who, foe = stage(keys, dummy())
    with pytest.raises(AssertionError, match=r"never asked for.*rerolldamage"):
        act(who, "Go", foe, to_hit=[4, 4], damage=[1, 1], reroll_damage=["no", "no"])
