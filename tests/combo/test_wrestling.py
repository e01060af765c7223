"""Holds, and what can be done in them."""

import pytest

from rulewright.engine.combatant import DOWN
from tests.combo.staging import (
    act,
    afflict,
    ailments,
    brawler,
    covers,
    dodger,
    dummy,
    hero,
    hold,
    log,
    new_turn,
    placed,
    refusal,
    stage,
    swordsman,
    using,
    where,
)

WINS = [6, 1]


@covers("skill.hold", "skill.held-actions", "skill.held-defence", "condition.held")
def test_the_held_can_only_dodge_and_struggle():
    who, friend, foe = stage(
        [hero(), hero(name="Friend")], hero(name="Foe", shield=True, skills={"Weapon Skill": 1})
    )
    act(who, "hold", foe, opposed_check=[3, 3])
    assert not ailments(foe)
    new_turn(who)
    hold(who, foe)
    assert (who.free_hands(), who.seconds) == (0, 2)
    assert all(
        "is held" in refusal(foe, verb, target)
        for verb, target in [("attack", who), ("move", who), ("gesture", None)]
    )
    act(friend, "attack", foe, to_hit=[4], dodge=[4], damage=[1])
    act(foe, "escape", opposed_check=[4, 3])
    assert (foe.wounds, ailments(foe), who.free_hands()) == (1, {}, 1)


def test_a_hold_takes_a_free_hand_and_ties_can_be_rerolled():
    who, foe = stage(hero(shield=True), dummy())
    assert "no hand free" in refusal(who, "hold", foe)
    who, foe = stage(hero(), dummy(), rulings={"opposed-ties": "reroll"})
    act(who, "hold", foe, opposed_check=[3, 3], tie=[0, 1])
    assert "held" in ailments(foe)


@covers("skill.force-feed")
@pytest.mark.parametrize(
    ("rulings", "lasts"), [({}, False), ({"hold-duration": "whole-turn"}, True)]
)
def test_a_hold_lasts_through_a_first_action_that_uses_it(rulings, lasts):
    who, foe = stage(hero(), dummy(), rulings=rulings)
    assert "not holding" in refusal(who, "feed", foe)
    hold(who, foe)
    new_turn(who)
    act(who, "feed", foe, opposed_check=WINS)
    assert ("swallow" in log(who), who.seconds, "held" in ailments(foe)) == (True, 4, lasts)
    new_turn(who)
    assert not ailments(foe)


@covers("skill.hold-carry")
@pytest.mark.parametrize(
    ("scale", "rulings", "meters"), [(0, {}, 2), (-1, {}, 3), (0, {"hold-carry": 4}, 1), (1, {}, 0)]
)
def test_a_captive_is_carried_unless_it_is_larger(scale, rulings, meters):
    who, foe = placed(hero(), dummy(scale=scale), 0, rulings=rulings)
    hold(who, foe)
    if meters:
        act(who, "move", [9, 0])
    assert where(who) == where(foe) == [meters, 0]
    assert meters or "too large" in refusal(who, "move", [9, 0])


@covers("component.grab", "component.curbstomp", "component.curbstomp-repeat", "component.throw")
@covers("component.throw-impact", "component.throw-landing")
def test_a_charge_into_grab_curbstomp_and_throw():
    keys = using("Charge", "Throw", "Curbstomp x2", "Grab x3", weapons=[])
    who, foe = placed(keys, dummy(toughness=12), 6, walls=[[7, 0]])
    act(who, "move", foe)
    act(who, "move", foe)
    script = {"damage": [2, 2, 2], "fortitude": [6, 6], "hazard": ["+2"], "check": [6]}
    act(who, "Go", foe, opposed_check=[1, 1, *WINS], **script)
    assert (foe.wounds, ailments(foe)) == (3, {"prone": ""})
    assert log(who).count("in the head: 5 against Toughness 10") == 2


def test_a_throw_goes_a_square_for_each_point_of_strength():
    who, foe = placed(
        using("Grab", "Throw", abilities={"strength": 4}), dummy(modifiers={"Acrobatics": 2}), 0
    )
    act(who, "Go", foe, opposed_check=WINS, direction=["east"], check=[6])
    assert (where(foe), foe.wounds, ailments(foe)) == ([4, 0], 0, {})


@covers("component.throw-collision")
@pytest.mark.parametrize(
    ("dodges", "damage", "rulings", "wounds"),
    [
        ([3, 3], [1, 1], {}, (1, 1, 2)),
        ([3, 4], [], {}, (0, 0, 3)),
        ([3, 4], [1], {"throw-defence": "each"}, (1, 0, 2)),
        ([3, 3], [5, 1], {"throw-into-creature": "d6"}, (1, 1, 2)),
    ],
)
def test_one_who_is_thrown_at_another_may_collide(dodges, damage, rulings, wounds):
    who, foe, other = placed(
        using("Grab", "Throw"), [dodger(), dodger(name="Other")], 0, 2, rulings=rulings
    )
    act(who, "Go", foe, opposed_check=WINS, dodge=dodges, damage=damage, check=[1])
    assert (foe.wounds, other.wounds, where(foe)[0]) == wounds


@covers("component.trip")
@pytest.mark.parametrize(
    ("keys", "rulings", "working"),
    [
        ({}, {}, "1d6 [1] + 3"),
        ({}, {"mighty-scope": "curbstomp-too"}, "1d8 [1] + 3"),
        ({"scale": 1}, {"wrestle-damage-scale": "added"}, "1d6 [1] + 6"),
    ],
)
def test_a_trip_unhorses_and_offers_the_floor(keys, rulings, working):
    who, foe = stage(
        using("Curbstomp", "Grab", "Trip", "Mighty Strike", **keys),
        dummy(toughness=20),
        rulings=rulings,
    )
    afflict(foe, "mounted")
    act(who, "Go", foe, opposed_check=WINS * 2, damage=[1])
    assert working in log(who)
    assert set(ailments(foe)) == {"prone", "held"}


@covers("component.curbstomp-creature")
@pytest.mark.parametrize(
    ("weapon", "rulings", "wounds"),
    [([], {}, 1), ("dagger", {}, 0), ("dagger", {"curbstomp-heavy": "no-penalty"}, 1)],
)
def test_a_captive_can_be_swung_at_another(weapon, rulings, wounds):
    who, foe, other = placed(
        using("Grab", "Curbstomp", weapons=weapon), [dummy(), dummy("Other")], 0, 1, rulings=rulings
    )
    act(who, "Go", foe, opposed_check=WINS, to_hit=[4], damage=[1, 1] * wounds)
    assert foe.wounds == other.wounds == wounds


@covers(
    "component.trip-reach",
    "component.disarm",
    "component.disarm-weapon",
    "component.disarm-defender",
)
def test_a_flail_trips_and_disarms_at_its_reach_with_the_better_skill():
    skilled = {"skills": {"Weapon Skill": 4}}
    who, foe = placed(
        using("Trip", "Disarm x2", weapons="flail", **skilled), swordsman(**skilled), 1
    )
    act(who, "Go", foe, opposed_check=[3, 3, 4, 3, 4, 3])
    assert (foe.in_hand, ailments(foe)) == (0, {"prone": ""})
    act(foe, "draw")
    assert "picks up the arming sword" in log(who)
    who, foe = placed(using("Trip", "Disarm"), swordsman(), 1)
    assert "reaches 0" in refusal(who, "Go", foe)


@covers("technique.one-inch-punch", "technique.bloody-wrestler")
@pytest.mark.parametrize(
    ("techniques", "weapon", "is_legal"),
    [
        (["One Inch Punch"], [], True),
        (["One Inch Punch"], "dagger", False),
        (["Bloody Wrestler"], "dagger", True),
        (["Bloody Wrestler"], "mace", False),
    ],
)
def test_the_held_attack_only_by_a_technique_and_a_check(techniques, weapon, is_legal):
    who, foe = stage(using("Attack", "Extra Attack", weapons=weapon, knowing=techniques), dummy())
    hold(foe, who)
    assert (not refusal(who, "Go", foe)) is is_legal
    if is_legal:
        act(who, "Go", foe, opposed_check=[3, 3, 4, 3], to_hit=[4], damage=[2])
        assert foe.wounds == 1


def test_by_a_ruling_one_check_frees_the_whole_combo():
    keys = using("Punch", "Kick", knowing=["One Inch Punch"])
    who, foe = stage(keys, dummy(), rulings={"held-attack-checks": "per-combo"})
    hold(foe, who)
    act(who, "Go", foe, opposed_check=WINS, to_hit=[1, 1])
    assert who.fight.attacks == 2


@covers("technique.pin", "condition.pinned", "component.head-to-head-pinned")
def test_the_pinned_can_headbutt_but_not_punch():
    who, foe = stage(
        using("Punch", "Head-to-head Combat", knowing=["One Inch Punch"]), dummy(techniques="Pin")
    )
    hold(foe, who)
    act(who, "Go", foe, opposed_check=WINS, to_hit=[4], damage=[2], fortitude=[6])
    assert (foe.wounds, "loses the Punch, as Hero is pinned" in log(who)) == (1, True)
    who, foe = stage(hero(), dummy(), rulings={"pin-versus-hold": "only-pin-bars"})
    hold(foe, who)
    assert not refusal(who, "attack", foe)


@covers("technique.suffocate", "condition.airless")
@pytest.mark.parametrize(("rulings", "rounds"), [({}, 6), ({"suffocation": 1}, 3)])
def test_the_suffocated_faint_and_then_are_dying(rulings, rounds):
    who, foe = stage(hero("Suffocate"), dummy(), rulings=rulings)
    hold(who, foe)
    assert "airless" in refusal(foe, "speak")
    for fortitude in [[]] * rounds + [[4], [4]]:
        new_turn(foe, fortitude=fortitude)
    assert (foe.fate, foe.is_dying) == (DOWN, False)
    new_turn(foe)
    assert foe.is_dying


@covers("technique.foothold")
def test_a_foothold_needs_no_hand():
    who, foe = stage(hero("Foothold", shield=True), dummy())
    assert "no hand free" in refusal(who, "hold", foe)
    afflict(foe, "prone")
    hold(who, foe)
    assert (ailments(foe)["held"], who.free_hands()) == ("by Hero", 0)


@covers("technique.hostile-cover")
@pytest.mark.parametrize(("roll", "wounds"), [(4, 0), (5, 1)])
def test_a_near_miss_strikes_the_captive(roll, wounds):
    who, foe, archer = stage(hero("Hostile Cover"), [dummy(), dummy("Archer", weapons="shortbow")])
    hold(who, foe)
    act(archer, "attack", who, to_hit=[roll], damage=[1] * wounds)
    assert (who.wounds, foe.wounds) == (0, wounds)


@covers("technique.curse-you-treacherous-dagger")
@pytest.mark.parametrize(("rolls", "wounds"), [(WINS, 1), ([1, 1], 0)])
def test_a_foes_weapon_is_turned_on_it(rolls, wounds):
    who, foe = stage(brawler("Curse You Treacherous Dagger"), swordsman(weapons="greataxe"))
    act(who, "turn weapon", foe, opposed_check=rolls, to_hit=[4] * wounds, damage=[12] * wounds)
    assert (foe.wounds, foe.is_dying, foe.in_hand) == (wounds, bool(wounds), 1)


BORROWER = brawler("Curse You Treacherous Dagger", "Rampage")


def test_a_monsters_weapon_does_not_bring_its_skill_or_its_strength():
    who, foe = stage(BORROWER, dummy(weapons={"name": "mace", "to_hit": 5, "damage": "1d10+9"}))
    act(who, "turn weapon", foe, opposed_check=WINS, to_hit=[3])
    new_turn(who)
    act(who, "turn weapon", foe, opposed_check=WINS, to_hit=[4], damage=[1])
    assert "deals 4 damage: 1d10 [1] + 3" in log(who)


def test_a_weapon_to_be_turned_has_to_be_light_enough_and_in_reach():
    who, foe = stage(BORROWER, dummy(weapons={"name": "mace", "kg": 7}, abilities={"strength": 6}))
    act(who, "turn weapon", foe)
    assert "the mace is too heavy" in log(who)
    keys = using(
        "Attack",
        "Extra Attack with their weapon",
        knowing=["Curse You Treacherous Dagger"],
        weapons="shortbow",
    )
    who, foe = placed(keys, dummy(weapons="shortbow"), 9)
    act(who, "Go", foe, to_hit=[1])
    assert "out of its reach" in log(who)


def test_a_turned_axe_can_rampage():
    who, foe, other = stage(BORROWER, [dummy(weapons="greataxe"), dummy("Other")])
    act(who, "turn weapon", foe, opposed_check=WINS, to_hit=[4, 4], damage=[12, 12])
    assert foe.fate == other.fate == DOWN


def test_with_no_map_one_can_be_thrown_at_another():
    who, foe, other = stage(using("Grab", "Throw"), [dummy(), dummy("Other")])
    act(who, "Go", foe, opposed_check=WINS, throw_at=["Other"], damage=[1, 1], check=[1])
    assert foe.wounds == other.wounds == 1


def test_the_log_says_why_nobody_is_bashed_or_thrown():
    who, foe = stage(using("Grab", "Curbstomp", "Throw"), dummy())
    act(who, "Go", foe, opposed_check=[1, 6])
    assert log(who).count("as it has no hold on Dummy") == 2


def test_one_who_is_kneecapped_and_thrown_is_unhorsed_and_only_prone():
    who, foe = stage(using("Kneecap", "Grab", "Throw"), dummy())
    afflict(foe, "mounted")
    kneecap = {"to_hit": [6], "damage": [4], "fortitude": [1], "stun": [1]}
    act(who, "Go", foe, opposed_check=WINS, check=[1], **kneecap)
    assert set(ailments(foe)) == {"prone", "stunned"}


def test_swinging_a_captive_at_a_sprint_is_at_its_penalty():
    keys = using("Grab", "Curbstomp", "Sprint Attack", weapons=[])
    who, foe, other = stage(keys, [dummy(), dummy("Other")])
    act(who, "Go", foe, opposed_check=WINS, to_hit=[4])
    assert foe.wounds == other.wounds == 0


def test_a_spring_carries_off_nothing_that_is_too_large():
    who, foe, _ = placed(
        using("Grab x2", "Spring", weapons=[]), [dummy(scale=1), dummy("Other")], 0, 4
    )
    act(who, "Go", foe, split=["yes"], victim=["Dummy", "Other"], opposed_check=WINS)
    assert where(who) == where(foe) == [0, 0]
