"""Components and techniques for weapons."""

import pytest

from rulewright.engine.combatant import DEAD, DOWN
from tests.combo.staging import (
    STEWARD,
    act,
    ailments,
    covers,
    dodger,
    dummy,
    hero,
    log,
    new_turn,
    placed,
    refusal,
    stage,
    swordsman,
    using,
    where,
)

RING = ([1, 0], [0, 1], [-1, 0], [0, -1])


def crowd(count):
    return [dummy(name) for name in "ABCDE"[:count]]


@covers("component.cyclone", "component.cyclone-cap")
@pytest.mark.parametrize(
    ("ranks", "wounds"), [(0, [1, 1, 0, 0]), (3, [1, 1, 1, 0]), (9, [1, 1, 1, 0])]
)
def test_a_cyclone_strikes_those_in_reach_up_to_its_cap(ranks, wounds):
    who, *foes = placed(
        using("Cyclone", "Spring", skills={"Weapon Skill": ranks}), crowd(4), *RING[:3], 3
    )
    act(who, "Go", foes[0], to_hit=[4] * sum(wounds), damage=[1] * sum(wounds))
    assert [each.wounds for each in foes] == wounds


def test_a_cyclone_cannot_be_heaped_on_one_foe():
    who, *foes = stage(using("Cyclone", "Attack"), crowd(2))
    act(who, "Go", foes[0], split=["yes"], victim=["B"], to_hit=[4] * 3, damage=[1] * 3)
    assert [each.wounds for each in foes] == [1, 2]


@covers("component.mad-cyclone", "component.mad-cyclone-cap")
@pytest.mark.parametrize(("ranks", "wounds"), [(1, [1, 1, 0]), (2, [1, 1, 1])])
def test_a_mad_cyclone_strikes_those_it_passes(ranks, wounds):
    keys = using("Mad Cyclone", "Spring", skills={"Weapon Skill": ranks})
    who, *foes = placed(keys, crowd(3), [1, 1], [3, 1], [5, 1])
    act(who, "Go", foes[0], to_hit=[4] * sum(wounds), damage=[1] * sum(wounds))
    assert [each.wounds for each in foes] == wounds


def test_by_a_ruling_a_mad_cyclone_strikes_friends():
    keys = using("Mad Cyclone", skills={"Weapon Skill": 1})
    who, friend, foe = stage(
        [keys, dummy("Friend")], dummy(), rulings={"cyclone-attacks": "allies-too"}
    )
    act(who, "Go", foe, to_hit=[1, 4], damage=[1])
    assert friend.wounds == 1


@covers("component.mighty-strike", "core.die-ladder")
@pytest.mark.parametrize(
    ("weapon", "copies", "rulings", "working"),
    [
        ([], 1, {}, "1d4 [1] + 3"),
        ("mace", 2, {}, "1d12 [1] + 3"),
        ("greataxe", 2, {}, "1d12 [1] + 5"),
        ("greataxe", 2, {"mighty-past-d12": "once"}, "1d12 [1] + 4"),
        ("shortbow", 1, {}, "1d8 [1] + 3"),
    ],
)
def test_mighty_strike_climbs_the_ladder(weapon, copies, rulings, working):
    who, foe = stage(
        using("Attack", f"Mighty Strike x{copies}", weapons=weapon), dummy(), rulings=rulings
    )
    act(who, "Go", foe, to_hit=[4], damage=[1])
    assert working in log(who)


@covers("component.precision-strike")
def test_precision_strike_eases_one_area():
    who, foe = stage(
        using("Attack at head", "Extra Attack at leg", "Precision Strike at head"), dummy()
    )
    act(who, "Go", foe, to_hit=[5, 5])
    assert log(who).count("against Target 6") == 2


@covers("technique.nick", "component.opportunist")
def test_a_nick_takes_a_second_and_is_the_only_attack():
    who, foe = stage(using("Attack", "Extra Attack", "Opportunist", knowing=["Nick"]), dummy())
    act(who, "nick", foe, "Go", to_hit=[1, 1])
    assert who.seconds == 5
    assert all("only one" in refusal(who, verb, foe) for verb in ("attack", "nick", "hold"))
    new_turn(who)
    act(who, "attack", foe, to_hit=[1])
    assert "only one" in refusal(who, "nick", foe)


@pytest.mark.parametrize(
    ("rulings", "reaches"), [({}, True), ({"opportunist-movement": "one-second"}, False)]
)
def test_a_quick_spring_still_moves_two_seconds(rulings, reaches):
    who, foe = placed(
        using("Attack", "Spring", "Opportunist", knowing=["Nick"]), dummy(), 7, rulings=rulings
    )
    assert (not refusal(who, "nick", foe, "Go")) is reaches


@covers("component.impale", "component.impale-removal", "condition.impaled", "core.healing")
def test_an_impaling_wound_stays_until_the_weapon_is_out():
    who, foe = stage(using("Attack", "Extra Attack", "Impale"), dummy())
    act(who, "Go", foe, to_hit=[4, 4], damage=[1, 1])
    assert (foe.wounds, who.in_hand) == (3, 0)
    STEWARD.rest(foe, 8 * 600, 0)
    assert foe.wounds == 2
    STEWARD.rest(foe, 24 * 600, 0)
    assert foe.wounds == 1
    act(foe, "pull")
    STEWARD.rest(foe, 8 * 600, 0)
    assert (foe.wounds, foe.seconds) == (0, 5)


@pytest.mark.parametrize(
    ("first", "script", "rulings", "wounds"),
    [
        ("arming sword", {}, {"impale-once": "per-weapon"}, 4),
        ("mace", {"blunt_impaling": ["yes"]}, {}, 3),
    ],
)
def test_what_else_impales(first, script, rulings, wounds):
    keys = using(
        "Attack",
        "Extra Attack with dagger",
        "Impale",
        weapons=[first, "dagger"],
        wielding=[first, "dagger"],
    )
    who, foe = stage(keys, dummy(), rulings=rulings)
    act(who, "Go", foe, to_hit=[4, 4], damage=[1, 1], **script)
    assert (foe.wounds, who.wields(who.character.items[0])) == (wounds, False)


@covers("component.knockback", "component.knockback-collision", "core.push")
@pytest.mark.parametrize(
    ("wall", "rulings", "falls"),
    [
        ([2, 0], {}, 1),
        ([1, 1], {}, 1),
        ([1, 1], {"push-direction": "away"}, 0),
        ([2, 0], {"push-collision": "travelled"}, 0),
    ],
)
def test_a_knockback_into_a_wall_is_a_fall_of_two_meters(wall, rulings, falls):
    who, foe = placed(using("Attack", "Knockback"), dummy(), 1, walls=[wall], rulings=rulings)
    act(who, "Go", foe, to_hit=[4], damage=[1] + [4] * falls)
    assert foe.wounds == 1 + falls


@covers("technique.blunt-rush", "technique.blunt-rush-collision")
@pytest.mark.parametrize(("rulings", "end"), [({}, [2, 0]), ({"push-limit": "each"}, [3, 0])])
def test_one_attacker_pushes_a_foe_once_a_round(rulings, end):
    who, foe = placed(
        using("Attack", "Knockback", weapons="mace", knowing=["Blunt Rush"]),
        dummy(),
        1,
        rulings=rulings,
    )
    act(who, "Go", foe, to_hit=[4], damage=[1], direction=["east"] * (end[0] - 1))
    assert where(foe) == end
    who, foe = placed(hero("Blunt Rush", weapons="mace"), dummy(), 1, walls=[[2, 0]])
    act(who, "attack", foe, to_hit=[4], damage=[1, 4])
    assert foe.wounds == 2


@covers("technique.shock")
@pytest.mark.parametrize(
    ("rulings", "suffers"), [({}, {"stunned": "+2"}), ({"damage-dealt": "excess"}, {})]
)
def test_shock_is_once_a_combo_against_the_hardest_hit(rulings, suffers):
    who, foe = stage(
        using("Attack", "Extra Attack", weapons="mace", knowing=["Shock"]), dummy(), rulings=rulings
    )
    act(who, "Go", foe, to_hit=[4, 4], damage=[3, 1], fortitude=[5])
    assert ailments(foe) == suffers


@covers("technique.rampage")
@pytest.mark.parametrize(("rulings", "killed"), [({}, 3), ({"rampage-chain": "once"}, 2)])
def test_a_rampage_goes_on_with_the_same_die(rulings, killed):
    keys = using("Attack", "Mighty Strike", weapons="battleaxe", knowing=["Rampage"])
    who, *foes = placed(keys, crowd(4), *RING[:3], 2, rulings=rulings)
    act(who, "Go", foes[0], to_hit=[4] * killed, damage=[10] * killed)
    assert sum(each.fate == DOWN for each in foes) == killed


@pytest.mark.parametrize(
    ("rulings", "killed"), [({}, 2), ({"nick-limit": "free-attacks-count"}, 1)]
)
def test_a_nick_can_rampage(rulings, killed):
    who, *foes = stage(hero("Nick", "Rampage", weapons="battleaxe"), crowd(2), rulings=rulings)
    act(who, "nick", foes[0], to_hit=[4] * killed, damage=[8] * killed)
    assert sum(each.fate == DOWN for each in foes) == killed


@covers("technique.riposte")
@pytest.mark.parametrize(("rulings", "wounds"), [({}, 1), ({"riposte-chain": "no-chains"}, 0)])
def test_a_riposte_can_be_riposted(rulings, wounds):
    who, foe = stage(swordsman("Riposte", name="Hero"), swordsman("Riposte"), rulings=rulings)
    act(
        who,
        "attack",
        foe,
        to_hit=[4] * (2 + wounds),
        parry=[4, 4] + [1] * wounds,
        damage=[1] * wounds,
    )
    assert (foe.wounds, foe.seconds) == (wounds, 6)


def test_ripostes_follow_the_combo_and_need_a_blade():
    who, foe = stage(using("Attack", "Extra Attack", defenses={"any": 0}), swordsman("Riposte"))
    act(who, "Go", foe, to_hit=[4, 4, 1, 4], parry=[4, 4], damage=[1])
    assert who.wounds == 1
    who, foe = stage(hero(), swordsman("Riposte", weapons="mace"))
    act(who, "attack", foe, to_hit=[4], parry=[4])


@covers("technique.slice")
@pytest.mark.parametrize(
    ("roll", "damage", "rulings", "is_armed"),
    [
        (5, [5], {}, False),
        (5, [4], {}, True),
        (4, [], {}, True),
        (4, [5], {"slice-object": 4}, False),
    ],
)
def test_a_slice_a_round_can_destroy_a_weapon(roll, damage, rulings, is_armed):
    who, foe = stage(
        using("Attack", "Extra Attack", weapons="battleaxe"), swordsman("Slice"), rulings=rulings
    )
    act(who, "Go", foe, to_hit=[4, 4, roll], parry=[4, 4], damage=damage)
    assert bool(who.in_hand) is is_armed
    new_turn(who)
    act(who, "attack", foe, to_hit=[4], parry=[4])


@covers("technique.dis-arm", "condition.severed-arm", "condition.severed-leg")
@pytest.mark.parametrize(
    ("area", "rulings", "fate", "loses"),
    [
        ("arm", {}, 0, "severed arm"),
        ("leg", {}, 0, "severed leg"),
        ("head", {}, DEAD, None),
        ("head", {"dis-arm-parts": "limbs-only"}, DOWN, "dying"),
    ],
)
def test_a_blade_severs_what_it_kills(area, rulings, fate, loses):
    who, foe = stage(hero("Dis-Arm", skills={"Weapon Skill": 2}), dummy(), rulings=rulings)
    act(who, "called shot", foe, area, to_hit=[6], damage=[8], fortitude=[1] * (area == "leg"))
    STEWARD.rest(foe, 24 * 600, 0)
    assert foe.fate == fate
    assert loses is None or loses in ailments(foe)


@covers("technique.dual-wield", "technique.dual-wield-unmodified")
def test_the_bonus_attack_is_with_the_other_weapon_and_gets_no_help():
    keys = using(
        "Attack", "Mighty Strike", weapons=["arming sword", "shortsword"], knowing=["Dual Wield"]
    )
    who, foe = stage(keys, dummy())
    act(who, "Go", foe, to_hit=[4, 4], damage=[1, 2])
    assert "1d10 [1]" in log(who)
    assert "1d6 [2]" in log(who)


@pytest.mark.parametrize(("rulings", "wounds"), [({}, 0), ({"dual-wield-unmodified": "wholly"}, 1)])
def test_the_bonus_attack_shares_a_sprints_penalty(rulings, wounds):
    keys = using(
        "Attack", "Sprint Attack", weapons=["arming sword", "shortsword"], knowing=["Dual Wield"]
    )
    who, foe = stage(keys, dummy(), rulings=rulings)
    act(who, "Go", foe, to_hit=[4, 4], damage=[1] * wounds)
    assert foe.wounds == wounds


@covers("technique.dual-wield-range")
def test_two_weapons_double_range_penalties():
    pistol = {"name": "pistol", "like": "shortbow", "two_hands": False}
    who, foe = placed(hero("Dual Wield", weapons=[pistol, pistol]), dummy(), 11)
    act(who, "attack", foe, both_weapons=["yes"], to_hit=[5, 6], damage=[1])
    assert foe.wounds == 1


@covers("technique.multi-wield", "technique.multi-wield-repeat", "technique.living-weapon")
@pytest.mark.parametrize(
    ("techniques", "keys", "rulings", "attacks"),
    [
        ([], {"weapons": []}, {}, 2),
        ([], {"weapons": "greataxe"}, {}, 1),
        (["Living Weapon"], {"weapons": []}, {}, 3),
        (["Multi Wield"], {"weapons": ["dagger"] * 2}, {}, 3),
        (["Multi Wield"] * 2, {"weapons": ["dagger"] * 4, "hands": 4}, {}, 4),
        (["Multi Wield"] * 3 + ["Quick Draw"], {"weapons": ["dagger"] * 5}, {}, 5),
        (["Multi Wield", "Living Weapon"], {"weapons": [], "hands": 3}, {}, 4),
        (
            ["Multi Wield", "Living Weapon"],
            {"weapons": [], "hands": 3},
            {"living-weapon-stack": "higher"},
            3,
        ),
    ],
)
def test_each_further_weapon_is_an_attack(techniques, keys, rulings, attacks):
    who, foe = stage(hero("Dual Wield", *techniques, **keys), dummy(), rulings=rulings)
    act(who, "attack", foe, to_hit=[1] * attacks)
    assert who.fight.attacks == attacks


@covers(
    "technique.double-throw",
    "technique.double-throw-damage",
    "technique.double-throw-single-weapon",
)
@pytest.mark.parametrize(
    ("weapon", "roll", "dodges", "rulings", "wounds"),
    [
        ("dagger", 4, [1], {}, 1),
        ("dagger", 5, [1], {}, 2),
        ("dagger", 5, [4], {}, 0),
        ("dagger", 5, [4, 1], {"double-throw-tie": "each"}, 1),
        ("shortspear", 5, [1], {}, 1),
    ],
)
def test_two_weapons_are_thrown_as_one(weapon, roll, dodges, rulings, wounds):
    keys = hero("Double Throw", "Dual Wield", weapons=[weapon] * 2, shield=True)
    who, foe = stage(keys, dodger(), rulings=rulings)
    act(who, "attack", foe, f"thrown {weapon}", to_hit=[roll], dodge=dodges, damage=[1] * wounds)
    assert foe.wounds == wounds
    assert ("no longer has" in refusal(who, "draw", None, f"{weapon} 2")) is (weapon == "dagger")


def test_a_cyclone_with_too_few_attacks_strikes_whom_its_user_chooses():
    who, *foes = placed(using("Cyclone"), crowd(3), *RING[:3])
    act(who, "Go", foes[0], cyclone=["C"], to_hit=[4, 4], damage=[1, 1])
    assert [each.wounds for each in foes] == [1, 0, 1]


def test_a_braced_combo_is_only_for_those_who_have_rushed():
    who, *foes = placed(using("Brace", "Cyclone", skills={"Weapon Skill": 3}), crowd(3), *RING[:3])
    foes[0].moved = foes[2].moved = 5
    act(who, "Go", foes[0], to_hit=[4, 4], damage=[1, 1])
    assert [each.wounds for each in foes] == [1, 0, 1]


def test_two_daggers_are_both_thrown():
    who, foe = placed(hero("Dual Wield", weapons=["dagger"] * 2), dummy(), 3)
    act(who, "attack", foe, "thrown dagger", to_hit=[4, 4], damage=[1, 1])
    assert (foe.wounds, who.in_hand) == (2, 0)


@pytest.mark.parametrize("known", [["Double Throw", "Dual Wield"], ["Dual Wield", "Double Throw"]])
def test_each_hand_can_throw_two(known):
    who, foe = placed(hero(*known, weapons=["dagger"] * 4), dummy(), 3)
    act(who, "attack", foe, "thrown dagger", to_hit=[5, 5], damage=[1] * 4)
    assert foe.wounds == 4


def test_a_weapon_that_can_reach_nobody_does_not_double_the_range():
    who, foe = placed(hero("Dual Wield", weapons=["dagger", "shortsword"]), dummy(), 4)
    act(who, "attack", foe, "thrown dagger", to_hit=[5], damage=[1])
    assert (foe.wounds, "loses" in log(who)) == (1, False)


@pytest.mark.parametrize(("component", "area"), [("Punch", "hand"), ("Kick", "leg")])
def test_a_slice_goes_for_the_limb_that_was_parried(component, area):
    who, foe = stage(using(component, "Attack"), swordsman("Slice"))
    act(who, "Go", foe, to_hit=[4, 1, 1], parry=[4])
    assert f"with arming sword, at the {area}" in log(who)


def test_the_log_says_why_a_riposte_is_lost():
    who, foe = placed(hero(), swordsman("Riposte", weapons="dagger"), 1)
    act(who, "attack", foe, to_hit=[4], parry=[4])
    assert "loses the Riposte, as Hero is out of its reach" in log(who)


def test_a_nick_can_be_a_called_shot():
    who, foe = stage(hero("Nick"), dummy())
    act(who, "nick", foe, "arm", to_hit=[6], damage=[1])
    assert (who.seconds, "wounded in the arm" in log(who)) == (5, True)


def test_a_heavy_blade_in_one_hand_counts_as_standard():
    blade = {"name": "arming sword", "kg": 5, "one_handed": True}
    keys = hero("Elegance", "Titan's Grip", weapons=blade, abilities={"dexterity": 4})
    who, foe = stage(keys, dummy())
    act(who, "attack", foe, to_hit=[5], damage=[1])
    assert "+4 dexterity" in log(who)


def test_a_spear_in_either_hand_is_always_ready():
    both = ["dagger", "shortspear"]
    who, foe = placed(hero("Always Ready", weapons=both, wielding=both), swordsman(speed=6), 6)
    act(foe, "move", who, to_hit=[1])
    assert "attacks Dummy with shortspear" in log(who)


@covers("component.impale")
def test_a_graze_on_the_hand_is_no_wound_to_impale_with():
    who, foe = stage(using("Attack at hand", "Impale", skills={"Weapon Skill": 4}), dummy())
    act(who, "Go", foe, to_hit=[6], damage=[1])
    assert (foe.wounds, who.wields(who.character.items[0])) == (0, True)
