"""Moving, jumping, climbing and chasing, and the components that go with those."""

import pytest

from tests.combo.staging import (
    act,
    afflict,
    brawler,
    covers,
    dodger,
    dummy,
    hero,
    log,
    new_turn,
    placed,
    refusal,
    stage,
    using,
    where,
)


@covers("core.run", "technique.sprint")
@pytest.mark.parametrize(("techniques", "meters"), [([], 27), (["Sprint"], 36)])
def test_a_run_is_three_seconds_at_a_multiple_of_speed(techniques, meters):
    who, foe = placed(hero(*techniques), dummy(), 50)
    act(who, "run", foe)
    assert (where(who), who.seconds) == ([meters, 0], 3)


def test_a_run_needs_a_clear_line():
    who, foe = placed(hero(), dummy(), 9, walls=[[4, 0]])
    assert "a wall is in the way" in refusal(who, "run", foe)
    who, foe = placed(hero(), dummy(), 9, map={"difficult": [{"line": [[4, 0], [4, 0]]}]})
    assert "difficult ground" in refusal(who, "run", foe)


@covers("technique.fast")
@pytest.mark.parametrize(("rulings", "meters"), [({}, 8), ({"fractional-speed": "exact"}, 7)])
def test_fast_is_half_a_square(rulings, meters):
    who, foe = placed(hero("Fast"), dummy(), 50, rulings=rulings)
    act(who, "move", foe)
    act(who, "move", foe)
    assert where(who) == [meters, 0]


@covers("skill.long-jump", "skill.high-jump", "skill.standing-jump")
@pytest.mark.parametrize(
    ("verb", "runs", "roll", "rulings", "length"),
    [
        ("jump", True, 3, {}, "2.5 m"),
        ("jump", True, 6, {}, "3 m"),
        ("jump", False, 4, {}, "1.5 m"),
        ("high jump", True, 4, {}, "1.5 m"),
        ("high jump", False, 4, {}, "0.75 m"),
        ("jump", True, 3, {"jump-numbers": "whole-squares"}, "2 m"),
        ("jump", True, 6, {"leap-cap": "run-speed"}, "4 m"),
    ],
)
def test_a_jump_is_a_share_of_the_check(verb, runs, roll, rulings, length):
    who, foe = placed(hero(skills={"Athletics": 4}), dummy(), 20, rulings=rulings)
    act(who, "move", [3, 0])
    if runs:
        act(who, "move", [4, 0])
    act(who, verb, foe if verb == "jump" else None, check=[roll])
    assert f"jumps {length}" in log(who)


@covers("skill.climb", "skill.climb-one-hand", "technique.perch", "technique.rapid-climb")
@pytest.mark.parametrize(
    ("keys", "rulings", "height"),
    [
        (brawler(), {}, "3 m"),
        (hero(), {}, "1 m"),
        (hero("Perch"), {}, "3 m"),
        (brawler("Rapid Climb"), {}, "5 m"),
        (brawler(modifiers={"Athletics": 30}), {}, "12 m"),
        (brawler(), {"climb-rate": "per-action"}, "0.75 m"),
    ],
)
def test_a_climb_goes_by_the_margin(keys, rulings, height):
    who, _ = stage(keys, dummy(), rulings=rulings)
    act(who, "climb", climbing_surface=["tree"], check=[6])
    assert f"climbs to {height}" in log(who)


@covers("skill.climb-no-defence", "condition.climbing", "technique.nimble-climb", "technique.perch")
@pytest.mark.parametrize(
    ("technique", "rulings", "kind"),
    [
        ("Sprint", {}, None),
        ("Nimble Climb", {}, "dodge"),
        ("Perch", {}, "block"),
        ("Perch", {"perch-defence": "parry-too"}, "parry"),
    ],
)
def test_a_climber_defends_only_by_a_technique(technique, rulings, kind):
    who, foe = stage(hero(), hero(technique, name="Foe", shield=True), rulings=rulings)
    afflict(foe, "climbing")
    act(who, "attack", foe, to_hit=[4], **{kind: [4]} if kind else {"damage": [1]})
    assert foe.wounds == (kind is None)
    assert bool(refusal(foe, "attack", who)) is (technique != "Perch")


@covers("core.swim")
@pytest.mark.parametrize(("rulings", "swims"), [({}, True), ({"swimming": 5}, False)])
def test_swimming_is_at_half_speed(rulings, swims):
    who, _ = stage(hero(), dummy(), rulings=rulings)
    act(who, "swim", check=[4])
    assert ("swims 9 m" in log(who)) is swims


@covers("skill.chase", "skill.chase-overland")
@pytest.mark.parametrize(
    ("keys", "how", "rolls", "rulings", "result"),
    [
        ({"speed": 4}, "nearby", [], {}, "loses Dummy"),
        ({}, "nearby", [3, 3, 4, 3], {}, "catches up with Dummy after 4 rounds"),
        ({}, "nearby", [2, 3], {"chase-rounds": 5}, "loses Dummy after 5 rounds"),
        ({"skills": {"Fortitude": 4}}, "overland", [4, 3], {}, "loses Dummy"),
    ],
)
def test_a_chase_is_rolled_only_between_equals(keys, how, rolls, rulings, result):
    who, foe = stage(hero(), dummy(**keys), rulings=rulings)
    who.fight.winner = 0
    act(who, "chase", foe, how, opposed_check=rolls)
    assert log(who).endswith(result)


@covers("component.charge", "technique.rapid-charge")
@pytest.mark.parametrize(
    ("keys", "rulings", "needed"),
    [
        ({}, {}, 6),
        ({"knowing": ["Rapid Charge"]}, {}, 3),
        ({"scale": 1}, {}, 8),
        ({"scale": 1}, {"charge-distance": "six-squares"}, 12),
    ],
)
def test_a_charge_needs_its_run(keys, rulings, needed):
    for run in (needed - 1, needed):
        charger = using("Charge", "Attack", speed=20, **keys)
        who, foe = placed(charger, dummy(), run + 1 + keys.get("scale", 0), rulings=rulings)
        act(who, "move", [run, 0])
        assert bool(refusal(who, "Go", foe)) is (run < needed)


def test_a_charge_is_straight_and_comes_before_the_combo():
    who, foe = placed(using("Charge", "Attack"), dummy(), 1)
    act(who, "move", [-3, 0])
    act(who, "move", [0, 0])
    assert "straight movement" in refusal(who, "Go", foe)
    keys = using("Charge", "Spring", "Attack")
    who, foe = placed(keys, dummy(), 7)
    assert "straight movement" in refusal(who, "Go", foe)
    who, foe = placed(keys, dummy(), 7, rulings={"charge-approach": "within"})
    assert not refusal(who, "Go", foe)


@covers("component.leaping-charge", "core.falling")
def test_a_leaping_charge_follows_a_jump_or_a_fall():
    who, foe = placed(
        using("Charge", "Leaping Charge", "Attack", knowing=["Rapid Charge"]), dummy(), 10
    )
    act(who, "move", foe)
    act(who, "move", foe)
    assert "a jump or a fall of 3 m" in refusal(who, "Go", foe)
    act(who, "jump", foe, check=[6])
    who.seconds = 4
    assert not refusal(who, "Go", foe)
    who, foe = stage(using("Charge", "Leaping Charge", "Attack", weapons=[]), dummy())
    act(who, "climb", climbing_surface=["rope"], check=[6])
    new_turn(who)
    act(who, "climb", climbing_surface=["rope"], check=[2])
    new_turn(who)
    act(who, "let go", None, "by falling", damage=[1])
    assert (who.wounds, refusal(who, "Go", foe)) == (1, "")
    assert "5 against Toughness 9" in log(who)


@covers("component.spring", "component.rush", "component.sprint-attack", "condition.mounted")
@pytest.mark.parametrize(
    ("component", "meters"), [("Spring", 6), ("Rush", 12), ("Sprint Attack", 36), ("Brace", 0)]
)
def test_a_combo_can_include_movement(component, meters):
    keys = using("Attack", *[component] * bool(meters))
    for gap in (meters + 2, meters + 1):
        who, foe = placed(keys, dummy(), gap)
        assert bool(refusal(who, "Go", foe)) is (gap > meters + 1)
    act(who, "Go", foe, to_hit=[1])
    assert (where(who), who.seconds) == ([meters, 0], 2)
    who, foe = placed(keys, dummy(), 41)
    afflict(who, "mounted", 40)
    assert not refusal(who, "Go", foe)


def test_a_spring_moves_between_its_attacks_and_after_them():
    who, near, far = placed(
        using("Attack", "Extra Attack", "Spring"), [dummy(), dummy("Far")], 1, [0, 4]
    )
    act(who, "Go", near, split=["yes"], victim=["Dummy", "Far"], to_hit=[4, 4], damage=[1, 1])
    act(who, "move", [-9, 3])
    assert (near.wounds, far.wounds, where(who), who.seconds) == (1, 1, [-3, 3], 2)


@covers("component.spring-ranged-penalty", "technique.shot-on-the-run")
@pytest.mark.parametrize(
    ("component", "knowing", "penalty"),
    [
        ("Spring", [], 1),
        ("Spring", ["Shot on the Run"], 0),
        ("Sprint Attack", [], 2),
        ("Sprint Attack", ["Shot on the Run"], 1),
    ],
)
def test_shooting_on_the_move_is_harder(component, knowing, penalty):
    who, foe = stage(
        using("Attack", "Extra Attack", component, weapons="shortbow", knowing=knowing), dodger()
    )
    act(who, "Go", foe, to_hit=[3 + penalty, 4 + penalty], dodge=[4 - penalty])
    assert foe.wounds == 0


@covers("technique.always-ready", "component.brace", "core.immediate-action")
@pytest.mark.parametrize(
    ("weapon", "rulings", "wounds", "seconds"),
    [
        ("shortspear", {}, 1, 2),
        ("mace", {}, 0, 6),
        ("mace", {"always-ready": "any-weapon"}, 1, 2),
        ("shortspear", {"immediate-cost": "saved"}, 1, 6),
    ],
)
def test_a_spear_meets_a_charge_with_a_braced_combo(weapon, rulings, wounds, seconds):
    who, foe = placed(
        using("Brace", "Attack", weapons=weapon, knowing=["Always Ready"]),
        dummy(),
        5,
        rulings=rulings,
    )
    who.clock.finish_turn(who)
    act(foe, "move", who)
    act(foe, "move", who, to_hit=[4] * wounds, damage=[1] * wounds)
    new_turn(who)
    assert (foe.wounds, who.seconds, "uses Go" in log(who)) == (wounds, seconds, bool(wounds))


@pytest.mark.parametrize(
    ("run", "rulings", "is_legal"),
    [(5, {}, False), (5, {"brace-turn": "latest"}, True), (4, {"brace-turn": "latest"}, False)],
)
def test_brace_is_for_the_turn_in_which_the_foe_moves(run, rulings, is_legal):
    who, foe = placed(using("Brace", "Attack"), dummy(speed=9), run + 1, rulings=rulings)
    act(foe, "move", [1, 0])
    foe.clock.finish_turn(foe)
    assert (not refusal(who, "Go", foe)) is is_legal
