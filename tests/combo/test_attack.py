"""One attack, its defense, its wound, and the seconds that it takes."""

import pytest

from rulewright.engine.combatant import DEAD, DOWN
from rulewright.testing import play
from tests.combo.staging import (
    act,
    afflict,
    ailments,
    covers,
    dodger,
    dummy,
    hero,
    log,
    new_turn,
    placed,
    refusal,
    sheet,
    stage,
    swordsman,
    using,
)


@covers("core.attack", "core.wound", "core.kill", "component.attack")
@pytest.mark.parametrize(
    ("damage", "rulings", "wounds", "stands"),
    [
        (1, {}, 0, True),
        (2, {}, 1, True),
        (6, {}, 1, True),
        (7, {}, 1, False),
        (7, {"kill-threshold": "exceed"}, 1, True),
        (1, {"wound-threshold": "meet"}, 1, True),
    ],
)
def test_damage_meets_toughness(damage, rulings, wounds, stands):
    who, foe = stage(hero(), dummy(toughness=10), rulings=rulings)
    act(who, "attack", foe, to_hit=[4], damage=[damage])
    assert (foe.wounds, foe.is_standing) == (wounds, stands)


@covers("core.combo-time", "component.extra-attack")
def test_wounds_lower_toughness_only_once_the_combo_is_over():
    who, foe = stage(using("Attack", "Extra Attack x2"), dummy())
    act(who, "Go", foe, to_hit=[4, 3, 4], damage=[1, 5])
    assert (foe.wounds, foe.is_standing, who.seconds) == (2, True, 2)
    new_turn(who)
    act(who, "attack", foe, to_hit=[4], damage=[4])
    assert not foe.is_standing


@covers("core.nonlethal", "condition.stable", "component.flat-of-the-blade")
def test_a_nonlethal_kill_knocks_out():
    who, foe, other = stage(using("Attack", "Flat of the Blade"), [dummy(), dummy("Other")])
    act(who, "subdue", foe, to_hit=[4])
    new_turn(who)
    act(who, "subdue", foe, to_hit=[5], damage=[8])
    new_turn(who)
    act(who, "Go", other, to_hit=[4], damage=[8])
    assert ailments(foe) == ailments(other) == {"stable": ""}


@covers("core.dying")
@pytest.mark.parametrize(("rulings", "fate"), [({}, DEAD), ({"dying-check": "endurance"}, DOWN)])
def test_the_dying_die_when_no_roll_could_pass(rulings, fate):
    who, foe = stage(hero(), dummy(), rulings=rulings)
    act(who, "attack", foe, to_hit=[4], damage=[8])
    for roll in (5, 1, 1):
        assert foe.is_dying
        new_turn(foe, stabilizing=[9], fortitude=[roll])
    assert foe.fate == fate


@covers("core.defence-kinds", "skill.parry-pool", "core.action-seconds")
def test_defense_rolls_come_from_pools_that_each_turn_refills():
    foe = hero(name="Foe", skills={"Weapon Skill": 1}, shield=True)
    who, foe = stage(using("Attack", "Extra Attack x2"), foe)
    act(
        who,
        "Go",
        foe,
        to_hit=[4] * 3,
        defense=["parry", "block"],
        parry=[4],
        block=[3],
        damage=[1, 1],
    )
    assert "takes 4 seconds, and 2 seconds are left" in refusal(who, "attack", foe)
    new_turn(who)
    new_turn(foe)
    act(
        who,
        "Go",
        foe,
        to_hit=[4] * 3,
        defense=["none", "dodge", "parry"],
        dodge=[4],
        parry=[4],
        damage=[1],
    )
    assert foe.wounds == 3
    assert sheet(hero(), **{"defence-pool": "one-of-each"})["dodge rolls"] == 1


@covers("skill.parry-needs-weapon", "skill.parry-not-ranged", "skill.parry-not-energy")
@covers("technique.lightning-parry")
@pytest.mark.parametrize(
    ("weapon", "keys", "parries"),
    [
        ("mace", {}, True),
        ("mace", {"proficient": []}, False),
        ("mace", {"weapons": []}, True),
        ("mace", {"weapons": "shortbow"}, False),
        ("mace", {"weapons": "claws", "proficient": []}, True),
        ("shortbow", {}, False),
        ("shortbow", {"techniques": ["Lightning Parry"]}, True),
        ({"name": "mace", "energy": True}, {}, False),
        (
            {"name": "mace", "energy": True},
            {"weapons": {"name": "mace", "parries_energy": True}},
            True,
        ),
    ],
)
def test_what_can_parry_what(weapon, keys, parries):
    who, foe = stage(
        hero(weapons=weapon), hero(name="Foe", defenses={"any": 0, "parry": 1}, **keys)
    )
    act(who, "attack", foe, to_hit=[4], **{"parry": [4]} if parries else {"damage": [1]})
    assert foe.wounds == (not parries)


@covers("technique.controlled-fighting")
@pytest.mark.parametrize(("weapon", "parries"), [("dagger", 1), ("arming sword", 0)])
def test_controlled_fighting_is_a_parry_for_a_light_weapon(weapon, parries):
    who, foe = stage(hero(), dummy(techniques="Controlled Fighting", weapons=weapon))
    act(who, "attack", foe, to_hit=[4], parry=[4] * parries, damage=[1] * (1 - parries))
    assert foe.wounds == 1 - parries


@covers("core.paired-modifier")
@pytest.mark.parametrize(("rulings", "wounds"), [({}, 0), ({"paired-modifier": "damage"}, 1)])
def test_the_second_number_of_a_pair_is_for_the_dc(rulings, wounds):
    who, foe = stage(hero(), dodger(), rulings=rulings)
    act(who, "subdue", foe, to_hit=[5], dodge=[3], damage=[2] * wounds)
    assert foe.wounds == wounds


@covers("core.called-shot-head", "condition.staggered", "condition.lamed", "condition.hurt-hand")
@covers("condition.useless-arm", "condition.useless-leg")
@pytest.mark.parametrize(
    ("area", "damage", "fortitude", "wounds", "suffers", "is_armed"),
    [
        ("head", 1, [3], 1, {"staggered": ""}, True),
        ("head", 1, [4], 1, {}, True),
        ("head", 4, [], 1, {"dying": ""}, True),
        ("leg", 1, [], 1, {"lamed": "+1"}, True),
        ("leg", 5, [6], 1, {"lamed": "+2", "useless leg": "+1", "prone": ""}, True),
        ("arm", 5, [], 1, {"useless arm": "+1"}, False),
        ("hand", 1, [3], 0, {"hurt hand": "+1"}, False),
    ],
)
def test_a_called_shot_hurts_the_part(area, damage, fortitude, wounds, suffers, is_armed):
    who, foe = stage(hero(skills={"Weapon Skill": 2}), dummy(weapons="mace"))
    needed = 5 + (area in ("head", "hand"))
    act(who, "called shot", foe, area, to_hit=[needed - 1])
    new_turn(who)
    act(who, "called shot", foe, area, to_hit=[needed], damage=[damage], fortitude=fortitude)
    assert (foe.wounds, ailments(foe), bool(foe.in_hand)) == (wounds, suffers, is_armed)


def test_a_mail_shirt_covers_only_the_torso():
    who, foe = stage(hero(), dummy(toughness=13, armor="mail shirt"))
    act(who, "called shot", foe, "arm", to_hit=[6], damage=[1])
    assert "4 against Toughness 8" in log(who)


@covers("core.range")
@pytest.mark.parametrize(
    ("gap", "aims", "needed"), [(10, 0, 4), (11, 0, 5), (21, 0, 6), (21, 1, 5)]
)
def test_each_doubling_of_range_is_a_point(gap, aims, needed):
    who, foe = placed(hero(weapons="shortbow"), dummy(), gap)
    for roll in (needed - 1, needed):
        new_turn(who)
        if aims:
            act(who, "aim")
        act(who, "attack", foe, to_hit=[roll], damage=[1] * (roll == needed))
    assert foe.wounds == 1


@covers("condition.cover", "condition.prone", "condition.crouching")
@pytest.mark.parametrize(
    ("weapon", "conditions", "target"),
    [
        ("mace", {"prone": 0}, 2),
        ("mace", {"crouching": 0}, 3),
        ("shortbow", {"prone": 0}, 6),
        ("shortbow", {"cover": 1}, 5),
        ("shortbow", {"cover": 2, "prone": 0}, 7),
    ],
)
def test_posture_and_cover_change_target(weapon, conditions, target):
    who, foe = stage(hero(weapons=weapon), dummy())
    for each in conditions.items():
        afflict(foe, *each)
    act(who, "attack", foe, to_hit=[1])
    assert f"against Target {target} " in log(who)


@covers("core.reach-steps", "component.lunge", "technique.short-haft")
@pytest.mark.parametrize(
    ("keys", "rulings", "gaps"),
    [
        (using("Attack", weapons="shortspear"), {}, [1]),
        (using("Attack", weapons="longspear"), {}, [2]),
        (using("Attack", weapons="shortspear", knowing=["Short Haft"]), {}, [0, 1]),
        (using("Attack", "Lunge", weapons="shortspear", knowing=["Short Haft"]), {}, [0, 1, 2]),
        (using("Attack", weapons=[]), {}, [0]),
        (using("Attack", weapons=[]), {"mixed-reach": "adjacent"}, [0, 1]),
        (using("Attack", scale=1), {}, [2, 3]),
    ],
)
def test_reach_is_a_band(keys, rulings, gaps):
    fights = {gap: placed(keys, dummy(), gap, rulings=rulings) for gap in range(5)}
    assert [gap for gap, (who, foe) in fights.items() if not refusal(who, "Go", foe)] == gaps


@covers("condition.stunned", "condition.staggered")
@pytest.mark.parametrize(("rulings", "seconds"), [({}, [0, 5, 6]), ({"staggered": 3}, [0, 4, 6])])
def test_a_stun_comes_off_a_staggered_turn_and_carries_over(rulings, seconds):
    who, _ = stage(hero(), dummy(), rulings=rulings)
    afflict(who, "staggered")
    afflict(who, "stunned", 5)
    assert [new_turn(who) or who.seconds for _ in range(3)] == seconds


@pytest.mark.parametrize(("rulings", "wounds"), [({}, 0), ({"stunned": "defenseless"}, 1)])
def test_the_stunned_still_defend(rulings, wounds):
    who, foe = stage(hero(), dodger(), rulings=rulings)
    afflict(foe, "stunned", 2)
    act(who, "attack", foe, to_hit=[4], dodge=[6] * (1 - wounds), damage=[1] * wounds)
    assert foe.wounds == wounds


def test_by_a_ruling_an_action_runs_into_the_next_turn():
    who, foe = stage(hero(), dummy(), rulings={"combos-per-turn": "run-over"})
    act(who, "attack", foe, to_hit=[1])
    act(who, "attack", foe, to_hit=[1])
    new_turn(who)
    assert who.seconds == 4


@covers("core.draw", "technique.quick-draw")
@pytest.mark.parametrize(("techniques", "left"), [([], 4), (["Quick Draw"], 6)])
def test_changing_weapons_takes_two_seconds(techniques, left):
    who, _ = stage(hero(*techniques, weapons=["arming sword", "mace"]), dummy())
    assert "no hand" in refusal(who, "draw", None, "mace")
    act(who, "sheathe")
    act(who, "draw", None, "mace")
    assert (who.main_weapon().name, who.seconds) == ("mace", left)


@covers("core.initiative", "core.delay")
def test_a_delayed_turn_comes_between_two_actions_of_another():
    who, _ = stage(hero(abilities={"dexterity": 4}), dummy())
    turns = ["delay", "attack Hero unarmed", "attack Dummy arming sword", "wait", "wait"]
    play(who, 1, initiative=[3, 3], turn=turns, step_in=["no", "yes"], to_hit=[1, 4], damage=[1])
    assert [each.split()[0] for each in log(who).splitlines() if "attacks" in each] == [
        "Dummy",
        "Hero",
    ]


@covers("core.automatic-fire", "technique.five-rounds-rapid")
@pytest.mark.parametrize(
    ("techniques", "rulings", "rolls", "hits"),
    [
        ([], {}, [4, 4, 5], 1),
        (["Five Rounds Rapid"], {}, [4, 4, 5], 3),
        ([], {"automatic-fire": 2}, [5, 5], 2),
    ],
)
def test_a_burst_is_several_shots_at_a_range_penalty(techniques, rulings, rolls, hits):
    who, foe = placed(hero(*techniques, weapons="submachine gun"), dummy(), 5, rulings=rulings)
    act(who, "burst", foe, to_hit=rolls, damage=[1] * hits)
    assert foe.wounds == hits


@covers("technique.strafe", "skill.parry-not-area")
@pytest.mark.parametrize(
    ("verb", "rulings", "wounds"),
    [
        ("spray", {}, [1, 1, 1, 1]),
        ("strafe", {}, [1, 1, 1, 0]),
        ("spray", {"automatic-area": 0}, [1, 0, 0, 0]),
    ],
)
def test_a_spray_covers_an_area_and_cannot_be_parried(verb, rulings, wounds):
    foes = [swordsman("Lightning Parry", name=name) for name in "ABCD"]
    gunner = hero("Strafe", weapons="submachine gun")
    who, *foes = placed(gunner, foes, 5, [5, 1], [5, -1], 6, rulings=rulings)
    act(who, verb, foes[0], to_hit=[4] * sum(wounds), damage=[1] * sum(wounds))
    assert [each.wounds for each in foes] == wounds
