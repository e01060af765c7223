"""Initiative, what a turn can hold, the full attack and movement."""

import re

import pytest

from rulewright.engine.hexes import column_and_row
from rulewright.errors import IllegalAction
from rulewright.testing import act, play
from tests.vitality.staging import built, covers, dummy, hero, log, pools, stage, weapon

MISS = {"to_hit": [2]}


def turn_order(*sides, initiative, **keys):
    everyone = stage(*sides, **keys)
    turns = ["door", "wait"] * len(everyone)
    play(everyone[0], 1, initiative=initiative, turn=turns)
    return "".join(re.findall(r"(\w) opens", log(everyone[0])))


def named(name, initiative=0, **changes):
    return hero(name=name, skills={"initiative": initiative}) | changes


def refusal(who, *order):
    with pytest.raises(IllegalAction) as raised:
        act(who, *order)
    return raised.value.rule_id


def bonuses(who):
    return [int(each) for each in re.findall(r"d20\w* \[\d+\] \+ (\d+) .*against", log(who))]


def apart(squares, **changes):
    return stage(hero(at=[0, 0]) | changes, dummy(at=[squares, 0]))


@covers("initiative.roll", "initiative.order-virtual")
def test_turns_go_from_the_highest_initiative_down_and_a_tie_to_the_higher_skill():
    sides = [named("A"), named("B", 2)], [named("C"), named("D", 5)]
    assert turn_order(*sides, initiative=[10, 8, 12, 1]) == "CBAD"


@covers("initiative.order-table")
def test_at_a_real_table_turns_go_round_from_the_winner():
    sides, rulings = (
        ([named("A"), named("B")], [named("C"), named("D")]),
        {"turn-order": "clockwise"},
    )
    assert turn_order(*sides, initiative=[10, 8, 12, 1], rulings=rulings) == "CDAB"


@covers("initiative.roll")
def test_the_game_master_rolls_once_with_the_best_initiative():
    monsters = [named("M", player=False), named("N", 5, player=False)]
    assert turn_order(named("A"), monsters, initiative=[12, 8])[-1] == "A"
    each = {"gm-initiative": "each"}
    assert turn_order(named("A"), monsters, initiative=[12, 8, 8], rulings=each) == "NAM"


@covers("core.round")
def test_a_round_ends_when_everyone_has_had_a_turn_and_the_order_stays():
    who, _ = stage()
    play(who, 2, initiative=[1, 2], turn=["door", "wait"] * 4)
    events = [(each.time, each.who) for each in who.fight.events if "door" in each.text]
    assert events == [(1, "Dummy"), (1, "Hero"), (2, "Dummy"), (2, "Hero")]


@covers("action.standard-turn", "attack.standard")
def test_a_turn_has_two_standard_actions_and_a_swift_one():
    who, foe = stage()
    act(who, "attack", foe, **MISS)
    act(who, "attack", foe, **MISS)
    assert refusal(who, "attack", foe) == "action.standard-turn"
    act(who, "door")
    assert (refusal(who, "door"), bonuses(who)) == ("action.standard-turn", [7, 7])


def test_a_second_standard_attack_can_be_at_a_penalty():
    who, foe = stage(rulings={"two-standard-attacks": "penalized"})
    act(who, "attack", foe, **MISS)
    act(who, "attack", foe, **MISS)
    assert bonuses(who) == [7, 5]


@covers("action.swift-as-standard", "action.swift-options")
def test_standard_actions_can_pay_for_swift_ones():
    who, foe = stage()
    for _ in range(3):
        act(who, "door")
    assert refusal(who, "door") == refusal(who, "attack", foe) == "action.standard-turn"


@covers("action.full-round-turn", "action.full-round-options")
@pytest.mark.parametrize("verb", ["full attack", "run"])
def test_a_full_round_action_needs_both_standard_actions(verb):
    who, foe = apart(3, weapons=weapon(range=15))
    act(who, "something else", None, "standard")
    assert refusal(who, verb, foe) == "action.full-round-turn"


@covers("action.full-round-turn", "action.full-round-no-swift-move")
def test_a_full_round_action_leaves_a_swift_one_that_is_no_move():
    who, foe = apart(2)
    act(who, "step", foe)
    assert refusal(who, "full attack", foe) == "action.full-round-no-swift-move"
    who, foe = apart(2)
    act(who, "something else", None, "full-round")
    assert refusal(who, "step", foe) == "action.full-round-no-swift-move"
    act(who, "door")


@covers("action.swift-options", "action.standard-options")
@pytest.mark.parametrize(("drawn", "attacks"), [(False, 2), (True, 1)])
def test_drawing_is_swift_and_switching_is_standard(drawn, attacks):
    who, foe = stage(hero(weapons=[weapon(), "mace"], drawn=drawn), dummy())
    assert refusal(who, "attack", foe, "mace") == "attack.standard"
    act(who, "draw", None, "mace")
    for _ in range(attacks):
        act(who, "attack", foe, "mace", **MISS)
    assert refusal(who, "attack", foe, "mace") == "action.standard-turn"


def full_attack(attacker, attacks, **keys):
    who, foe = stage(attacker, dummy(reflex=50), **keys)
    for _ in range(attacks):
        act(who, "full attack", foe, **MISS)
    assert refusal(who, "attack", foe) == "action.standard-turn"
    return bonuses(who)


@covers("attack.full", "attack.full-penalty")
def test_a_full_attack_at_7_is_at_7_5_3_and_1():
    assert full_attack(hero(), 4) == [7, 5, 3, 1]
    assert full_attack(hero(), 4, rulings={"full-attack-penalty": "from-the-third"}) == [7, 7, 5, 3]


@covers("attack.full-penalty-reduction", "talent.flurry")
def test_flurry_halves_the_step():
    assert full_attack(hero(talents="Flurry"), 4) == [7, 6, 5, 4]


@covers("attack.full-extra-attacks", "feat.extra-attack")
def test_extra_attack_adds_a_fifth_one_step_lower():
    assert full_attack(hero(feats="Extra Attack", weapons=weapon(to_hit=9)), 5) == [9, 7, 5, 3, 1]


@covers("attack.full")
def test_a_full_attack_can_change_its_target_unless_that_has_to_be_declared():
    who, foe, other = stage(hero(), [dummy(), dummy(name="Other")])
    act(who, "full attack", foe, **MISS)
    act(who, "attack", other, to_hit=[11], damage=[1])
    assert pools(other)[0] == 45
    rulings = {"full-attack-targets": "declared"}
    who, foe, other = stage(hero(), [dummy(), dummy(name="Other")], rulings=rulings)
    act(who, "full attack", foe, **MISS)
    assert refusal(who, "attack", other) == "attack.full"


@covers("attack.full-weapon-limit")
def test_a_full_attack_needs_a_weapon_that_is_ready_again_at_once():
    for name, strike in (("crossbow", "crossbow"), ("dagger", "thrown dagger")):
        who, foe = stage(built(weapons=name), dummy())
        assert refusal(who, "full attack", foe, strike) == "attack.full-weapon-limit"
    for strike in ("longbow", "unarmed"):
        who, foe = stage(built(weapons="longbow"), dummy())
        act(who, "full attack", foe, strike, **MISS)


def test_a_crossbow_takes_a_standard_action_to_load_and_a_thrown_weapon_is_gone():
    who, foe = stage(built(weapons="crossbow"), dummy())
    act(who, "attack", foe, **MISS)
    assert refusal(who, "attack", foe, "crossbow") == "attack.standard"
    act(who, "load")
    assert refusal(who, "attack", foe, "crossbow") == "action.standard-turn"
    who, foe = stage(built(weapons="dagger"), dummy())
    act(who, "attack", foe, "thrown dagger", **MISS)
    assert refusal(who, "draw", None, "dagger") == "action.swift-options"


@covers("move.swift", "move.standard", "move.full", "move.full-heavy-armor")
@pytest.mark.parametrize(
    ("verb", "changes", "squares"),
    [("step", {}, 1), ("move", {}, 6), ("run", {}, 24), ("run", {"armor": "heavy"}, 18)],
)
def test_each_move_goes_its_distance(verb, changes, squares):
    who, foe = apart(40, **changes)
    act(who, verb, foe)
    assert column_and_row(who.hex) == (squares, 0)


@covers("move.interaction-cost")
@pytest.mark.parametrize(("answers", "squares"), [([], 5), (["15 ft"], 3)])
def test_the_game_master_says_what_a_door_on_the_way_costs(answers, squares):
    who, foe = apart(40)
    act(who, "hindered move", foe, hindrance=answers)
    assert column_and_row(who.hex) == (squares, 0)


@covers("action.maneuver", "attack.skill-brawl", "condition.prone")
def test_a_trip_is_brawl_against_reflex_and_standing_up_is_a_standard_action():
    who, foe = stage(hero(skills={"brawl": 3}), dummy())
    act(who, "maneuver", foe, "trip", to_hit=[12])
    assert refusal(foe, "stand") == "condition.prone"
    act(who, "maneuver", foe, "trip", to_hit=[13])
    act(foe, "stand")
    assert refusal(foe, "full attack", who) == "action.full-round-turn"


@covers("action.maneuver", "action.swift-options")
def test_house_rules_can_add_a_swift_maneuver():
    feint = {"action": "swift", "condition": "disadvantage", "rounds": 1}
    who, foe = stage(rules={"maneuvers": {"feint": feint}})
    act(who, "maneuver", foe, "feint", to_hit=[19])
    act(who, "full attack", foe, **MISS)
    assert "Dummy is at a disadvantage" in log(who)


@covers("action.opportunity")
def test_by_a_ruling_shooting_in_reach_gives_one_free_attack_a_round():
    archer = built(allow=True, weapons="longbow", wounds=100, vitality=0)
    who, foe = stage(archer, dummy(), rulings={"free-actions": "opportunity"})
    act(who, "attack", foe, to_hit=[19, 2], damage=[1])
    act(who, "attack", foe, **MISS)
    assert pools(who) == (0, 100 - (5 - 2))
