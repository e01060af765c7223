"""Each thing that a written rule can do, by scripted dice. The hero hits on 9 for 1d8+2."""

import pytest

from rulewright import RulewrightError
from tests.house.staging import ambushed, duel, knack
from tests.segment.staging import (
    attacks,
    built,
    conditions,
    dummy,
    encounter,
    hero,
    play,
    stage,
    swing,
    times,
    weapon,
)

IN_PLAY = {"when": "foe.body > 0"}  # keeps a deed off the sheet


@pytest.mark.parametrize(
    ("keys", "line", "value"),
    [
        ({"abilities": {"strength": 4}}, "long sword damage", "1d8+2"),
        ({"abilities": {"constitution": "4 * ranks"}}, "body", 7),
        ({"checks": {"heal": 3}}, "heal check", 3),
        ({"max_body": "max_body"}, "body", 10),
        ({"max_dodge": -99}, "dodge", 0),
        ({"move": 10}, "move", 40),
        ({"multiply_move": 1.5}, "move", 45),
        ({"initiative": -2}, "long sword initiative", 7),
        ({"initiative": -99}, "long sword initiative", 1),
        ({"slow": True}, "long sword initiative", 18),
        ({"opportunity_gap": -3}, "segments between free attacks", 5),
        ({"to_hit": 2, "when": "weapon.is_long_blade"}, "long sword accuracy", 2),
        ({"to_hit": 2, "when": "weapon.is_long_blade"}, "hand accuracy", 0),
        ({"to_hit": 2, "when": "foe.is_prone"}, "long sword accuracy", 0),
        ({"damage": 3}, "long sword damage", "1d8+3"),
        ({"crit_range": 1, "crit_multiplier": 1}, "long sword critical", "19-20 x3"),
        ({"armor_piercing": 2}, "long sword armor piercing", 2),
        ({"armor_class": 1, "when": "not has_armor"}, "armor class", 11),
        ({"absorption": "size"}, "absorption", 2),
        ({"price": 3, "damage": 1}, "points in house feats", 3),
    ],
)
def test_what_a_sheet_can_know_shows_on_it(keys, line, value):
    fight = encounter(built(weapon="long sword", feats="Knack"), dummy(), rules=knack(**keys))
    assert fight.sheet("Hero").values[line] == value


def test_the_sheet_gives_the_rule_as_a_reason():
    sheet = encounter(built(feats="Knack"), dummy(), rules=knack(armor_class=2)).sheet("Hero")
    reason = next(line for line in sheet.lines if line.name == "armor class").reasons[-1]
    assert (reason.amount, reason.reason, reason.rule) == (2, "Knack", "feat.knack")


@pytest.mark.parametrize(
    ("keys", "script", "loss"),
    [
        ({"to_hit": 2}, {"to_hit": [7], "damage": [3]}, 5),
        ({"to_hit": 2}, {"to_hit": [6]}, 0),
        ({"to_hit": "1d4"}, {"to_hit": [5], "knack": [4], "damage": [3]}, 5),
        ({"damage": "1d6"}, {"to_hit": [9], "damage": [3], "knack": [6]}, 11),
        ({"damage": "1d6"}, {"to_hit": [20], "damage": [3], "knack": [6]}, 22),
        ({"damage": -9}, {"to_hit": [9], "damage": [3]}, 0),
        ({"weapon_dice": 2}, {"to_hit": [9], "damage": [3], "knack": [8, 1]}, 14),
        ({"maximize": True}, {"to_hit": [9]}, 10),
        ({"multiply": 2}, {"to_hit": [20], "damage": [3]}, 15),
        ({"multiply": 1.5}, {"to_hit": [9], "damage": [3]}, 7),
        ({"halve_damage": True}, {"to_hit": [9], "damage": [3]}, 2),
        ({"crit_range": 2}, {"to_hit": [18], "damage": [3]}, 10),
        ({"crit_range": 2}, {"to_hit": [17], "damage": [3]}, 5),
        ({"crit_multiplier": 2}, {"to_hit": [20], "damage": [3]}, 20),
        ({"crit_multiplier": 2}, {"to_hit": [19], "damage": [3]}, 5),
        ({"reroll": "higher"}, {"to_hit": [9], "knack": [2], "damage": [3]}, 5),
        ({"reroll": "higher"}, {"to_hit": [2], "knack": [20], "damage": [3]}, 10),
        ({"reroll": "lower"}, {"to_hit": [20], "knack": [8]}, 0),
        ({"reroll": "new"}, {"to_hit": [20], "knack": [9], "damage": [3]}, 5),
        ({"reroll_damage": "higher"}, {"to_hit": [9], "damage": [3], "knack": [7]}, 9),
        ({"miss": "attack.is_critical"}, {"to_hit": [20]}, 0),
        ({"on": "critical", "damage": 1}, {"to_hit": [19], "damage": [3]}, 5),
        ({"on": "critical", "damage": 1}, {"to_hit": [20], "damage": [3]}, 12),
        ({"on": "miss", "harm_foe": 2}, {"to_hit": [8]}, 2),
        (
            {"roll": "1d6", "to_hit": "roll", "damage": "roll"},
            {"to_hit": [5], "knack": [4], "damage": [3]},
            9,
        ),
    ],
)
def test_an_attack_is_changed(keys, script, loss):
    who, foe = duel(knack(**keys | IN_PLAY))
    swing(who, foe, **script)
    assert foe.body_lost == loss


@pytest.mark.parametrize(
    ("keys", "dodge", "body"), [({"bypass_dodge": True}, 0, 2), ({"armor_piercing": 2}, 2, 2)]
)
def test_defenses_are_got_past(keys, dodge, body):
    who, foe = duel(knack(**keys | IN_PLAY), victim={"dodge": 2, "absorption": 3})
    swing(who, foe, to_hit=[9], damage=[3])
    assert (foe.dodge_lost, foe.body_lost) == (dodge, body)


@pytest.mark.parametrize(
    ("keys", "script", "loss"),
    [
        ({"armor_class": 2}, {"to_hit": [10]}, 0),
        ({"armor_class": 2}, {"to_hit": [11], "damage": [3]}, 5),
        ({"reroll_foe": "lower"}, {"to_hit": [20], "knack": [8]}, 0),
        ({"absorption": 2}, {"to_hit": [9], "damage": [3]}, 3),
        ({"resist": "1d4"}, {"to_hit": [9], "damage": [3], "knack": [4]}, 1),
        ({"multiply_taken": 0.5}, {"to_hit": [9], "damage": [3]}, 2),
        ({"on": "attacked", "miss": "attack.roll == 12"}, {"to_hit": [12]}, 0),
        ({"on": "struck", "miss": "damage.amount == 5"}, {"to_hit": [9], "damage": [3]}, 0),
    ],
)
def test_a_defender_changes_an_attack(keys, script, loss):
    attacker, foe = ambushed(knack(**keys | IN_PLAY))
    swing(attacker, foe, **script)
    assert foe.body_lost == loss


def test_resistance_by_type_also_meets_what_is_no_blow():
    attacker, foe = ambushed(
        knack(when="damage.is_poison", resist=3),
        attacker={"weapon": weapon(on_hit={"poison": "1d4"})},
    )
    swing(attacker, foe, to_hit=[9], damage=[3], hazard=[4])
    assert foe.body_lost == 5 + 1


def test_a_rule_that_fired_on_the_attack_sees_it_through_whatever_changes():
    who, foe = duel(knack(on="attack", when="dodge > 0", cost={"dodge": 1}, damage=4), {"dodge": 1})
    swing(who, foe, to_hit=[9], damage=[3])
    assert (who.dodge, foe.body_lost) == (0, 9)


@pytest.mark.parametrize(("face", "left_with"), [(12, {"prone"}), (13, {"pained"})])
def test_a_forced_check_picks_a_branch(face, left_with):
    check = {"skill": "body", "dc": "10 + 4 * ranks"}
    who, foe = duel(
        knack(check=check, if_failed={"inflict": "prone"}, if_passed={"inflict": "pained"})
    )
    swing(who, foe, to_hit=[9], damage=[3], body_check=[face])
    assert conditions(foe) == left_with


@pytest.mark.parametrize(("face", "loss"), [(11, 5), (12, 15)])
def test_an_opposed_check_goes_to_the_roller_on_a_tie(face, loss):
    check = {"by": "self", "bonus": 1, "opposed": "foe.size + 1"}
    who, foe = duel(knack(check=check, if_passed={"damage": 10}))
    swing(who, foe, to_hit=[9], damage=[3], opposed_action=[10, face])
    assert foe.body_lost == loss


def test_a_condition_lasts_its_time_and_acts_on_its_last_segment():
    rules = knack(uses=1, inflict={"condition": "seared", "segments": "2d10", "value": 4}) | {
        "conditions": {
            "seared": {"every": 5, "harm_self": "value", "also": {"on": "end", "gain": "pained"}}
        }
    }
    who, foe = duel(rules)
    play(who, 30, to_hit=[9, 2, 2], damage=[1], knack=[10])
    assert times(foe, "core.damage-to-body") == [8, 13, 18]
    assert (foe.body_lost, conditions(foe)) == (3 + 4 + 4, {"pained"})


def test_a_condition_bars_and_includes():
    rules = {"conditions": {"webbed": {"bars": "attacking", "includes": "slow", "segments": 5}}}
    who, _ = stage(hero(conditions="webbed"), dummy(), rules=rules)
    assert conditions(who) == {"webbed", "slow"}
    play(who, 13, to_hit=[2])
    assert attacks(who) == [13]


def test_a_rewritten_condition_keeps_what_code_does_for_it():
    rules = {"conditions": {"Prone": {"to_hit": -1}}}
    sheet = encounter(hero(conditions="prone"), dummy(), rules=rules).sheet("Hero").values
    assert (sheet["sword accuracy"], sheet["move"]) == (4, 5)


def test_a_feat_can_act_at_the_start_and_on_a_timer():
    rules = knack(on="start", cure="mute", also={"every": 3, "restore": {"body": 2}})
    who, _ = duel(rules, {"conditions": "mute", "body_lost": 3})
    play(who, 3)
    assert (conditions(who), who.body_lost) == (set(), 1)
    play(who, 7)
    assert who.body_lost == 0


def test_a_foe_is_delayed():
    who, foe = duel(knack(delay_foe=3), victim={"weapon": weapon(initiative=10)})
    play(who, 23, to_hit=[9, 2, 2, 2], damage=[1])
    assert attacks(foe) == [13, 23]


def test_dropping_a_foe_grants_an_attack_on_another():
    rules = knack(on="drop", extra_attack={"on": "another foe", "to_hit": -2})
    who, first, second = stage(hero(feats="Knack"), dummy(count=2, body=5), rules=rules)
    swing(who, first, to_hit=[9, 11], damage=[3, 1])
    assert (first.body, second.body) == (0, 2)


def test_a_reaction_that_comes_first_can_stop_the_attack():
    attacker, foe = ambushed(knack(on="attacked", extra_attack="foe"), attacker={"body": 5})
    swing(attacker, foe, to_hit=[9], damage=[3])
    assert (attacker.is_standing, foe.body_lost) == (False, 0)


def test_a_rule_does_not_fire_within_what_it_set_off():
    rules = knack(everyone=True, on="missed", extra_attack="foe")
    who, foe = stage(hero(), dummy(), rules=rules)
    swing(who, foe, to_hit=[2, 2, 2])
    assert (len(attacks(who)), len(attacks(foe))) == (2, 1)


def test_reactions_that_never_end_are_named():
    answer = {"on": "attacked", "extra_attack": "foe", "repeats": True}
    rules = {"feats": {"Tit": answer, "Tat": answer, "Idle": answer}}
    who, foe = stage(hero(feats="Tit"), dummy(feats="Tat"), rules=rules)
    with pytest.raises(RulewrightError, match=r"set each other off without end: Tat, Tit\."):
        swing(who, foe)


def test_extra_attacks_from_several_rules_add_up():
    twice = {"on": "attack", "extra_attack": {"times": 2}}
    who, foe = duel({"feats": {"Haste": twice, "Flurry": twice}}, knows=["Haste", "Flurry"])
    swing(who, foe, to_hit=[2] * 5)
    assert len(attacks(who)) == 5


def test_a_rule_on_the_roll_acts_on_a_miss_too():
    who, foe = duel(knack(on="roll", when="attack.roll == 1", gain="prone"))
    swing(who, foe, to_hit=[1])
    assert conditions(who) == {"prone"}


def test_a_cleave_has_the_written_rules_of_an_attack():
    cleaver = hero(feats=["Kia", "Cleave", "Knack"])
    rules = knack(on="attack", to_hit=3, damage=4)
    who, first, second = stage(cleaver, dummy(count=2, body=7), rules=rules)
    swing(who, first, to_hit=[6, 6], damage=[1, 1], kia=["no", "no"])
    assert (first.body, second.body) == (0, 0)


def test_a_parry_counts_as_a_miss_for_a_riposte():
    rules = knack(on="struck", uses=1, miss=True, also={"on": "missed", "extra_attack": "foe"})
    attacker, foe = ambushed(rules)
    swing(attacker, foe, to_hit=[9, 9], damage=[1, 2])
    assert (foe.body_lost, attacker.body_lost) == (0, 4)


def test_the_killing_blow_is_known_as_such():
    who, foe = duel(knack(on="landed", when="foe.is_dead", gain="berserk"), victim={"body": 2})
    swing(who, foe, to_hit=[9], damage=[8])
    assert conditions(who) == {"berserk"}


def test_an_included_condition_ticks_and_holds_one_down():
    burning = {"every": 3, "harm_self": 1}
    rules = {"conditions": {"burning": burning, "ablaze": {"includes": ["burning", "prone"]}}}
    who, _ = stage(hero(conditions={"name": "ablaze", "segments": 6}), dummy(), rules=rules)
    play(who, 7)
    assert (who.body_lost, conditions(who)) == (2, set())


def test_a_rule_that_reads_the_sheet_sees_the_others_whatever_its_name():
    reader = {"when": "armor_class >= 12", "move": 5}
    rules = {"feats": {"Aa": reader, "Middle": {"armor_class": 2}, "Zz": reader}}
    fight = encounter(built(feats=["Aa", "Middle", "Zz"]), dummy(), rules=rules)
    assert fight.sheet("Hero").values["move"] == 40


def test_immunity_keeps_a_condition_off():
    attacker, foe = ambushed(
        knack(immune_to="stunned"), attacker={"weapon": weapon(on_hit="stunned")}
    )
    swing(attacker, foe, to_hit=[9], damage=[1])
    assert conditions(foe) == set()


def test_a_breath_reaches_each_foe_in_range_with_one_roll():
    breath = {"range": 15, "check": "dodge", "if_failed": {"harm_foe": "roll"}}
    breath["if_passed"] = {"harm_foe": "roll / 2"}
    rules = knack(on="action", cost={"segments": 1}, uses=1, roll="2d6", each_foe=breath)
    foes = dummy(count=3, move=0, at=[[1, 0], [3, 0], [4, 0]])
    who, *victims = stage(hero(feats="Knack", at=[0, 0]), foes, rules=rules)
    play(who, 1, knack=[9], dodge_check=[1, 20])
    assert [each.body_lost for each in victims] == [9, 4, 0]


def test_an_aura_tends_the_allies_of_whom_its_formula_holds():
    aura = {"range": 30, "when": "ally.body < 95", "restore": {"body": "strength_modifier"}}
    healer = hero(feats="Knack", abilities={"strength": 16}, body_lost=10)
    party = [healer, dummy(name="Hurt", body_lost=10), dummy(name="Scratched", body_lost=2)]
    *allies, foe = stage(party, dummy(body_lost=10), rules=knack(every=5, each_ally=aura))
    play(foe, 5)
    assert [each.body_lost for each in (*allies, foe)] == [10, 7, 2, 10]
