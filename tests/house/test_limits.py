"""Uses, costs, prerequisites, and when tactics use a written feat."""

from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from rulewright import RulewrightError
from rulewright.analysis.budget import Budget
from rulewright.analysis.chain.graph import Graph
from rulewright.testing import scripted
from tests.house.staging import ambushed, duel, knack, options
from tests.segment.staging import attacks, built, dummy, encounter, hero, play, stage, swing, times

TWINS = Path(__file__).parents[2] / "benchmarks/twins.toml"


def uses_in_four_hits(rules, attacker=None, **script):
    who, _ = duel(rules, attacker)
    play(who, 32, to_hit=[9] * 4, damage=[1] * 4, **script)
    return times(who, "feat.knack")


@pytest.mark.parametrize(
    ("keys", "segments"),
    [
        ({"uses": "ranks + 1"}, [8, 16]),
        ({"cooldown": 16}, [8, 24]),
        ({"cooldown": 17}, [8, 32]),
        ({"once_per_foe": True}, [8]),
        ({"cost": {"dodge": 2}}, [8, 16]),
        ({"cost": {"body": 50}}, [8]),
        ({"use_when": "foe.is_wounded"}, [16, 24, 32]),
    ],
)
def test_a_limit_holds(keys, segments):
    assert uses_in_four_hits(knack(damage=1, **keys), {"dodge": 5}) == segments


def test_a_pool_of_the_house_rules_is_spent_and_restored():
    rules = knack(damage=1, cost={"grit": 2}, also={"every": 20, "restore": {"grit": 9}})
    who, _ = duel(rules | {"pools": {"Grit": "strength / 3"}})
    play(who, 32, to_hit=[9] * 4, damage=[1] * 4)
    assert times(who, "feat.knack") == [8, 20, 24]
    assert (who.pools()[-1].name, who.pools()[-1].value, who.pools()[-1].highest) == ("Grit", 1, 3)


def test_a_person_is_asked_and_may_decline():
    assert uses_in_four_hits(knack(damage=1, uses=1), use_knack=["no", "no", "yes"]) == [24]


def test_a_use_is_not_spent_on_a_miss():
    who, foe = duel(knack(damage=1, uses=1))
    play(who, 16, to_hit=[2, 9], damage=[1])
    assert foe.body_lost == 4


@pytest.mark.parametrize(("use", "loss"), [("chosen", 10), ("automatic", 11)])
def test_a_chosen_feat_is_the_one_active_feat_of_its_attack(use, loss):
    who, foe = duel(knack(damage=1, uses=1, use=use), knows=["Kia", "Knack"])
    swing(who, foe, to_hit=[9])
    assert foe.body_lost == loss


def test_an_announced_feat_costs_its_time_first_and_only_while_it_can_be_used():
    who, _ = duel(knack(use="announced", cost={"segments": 3}, uses=1, to_hit=1))
    play(who, 19, to_hit=[2, 2])
    assert attacks(who) == [11, 19]


def test_a_chosen_feat_costs_its_time_afterward():
    who, _ = duel(knack(cost={"segments": 3}, uses=1, damage=1))
    play(who, 27, to_hit=[9, 2, 2], damage=[1])
    assert attacks(who) == [8, 19, 27]


def test_a_reaction_puts_back_what_is_pending():
    rules = knack(on="attacked", cost={"segments": 3}, uses=1, armor_class=1)
    attacker, foe = ambushed(rules, {"weapon": hero()["weapon"] | {"initiative": 10}})
    play(attacker, 23, to_hit=[2] * 4)
    assert attacks(foe) == [13, 23]


def test_an_action_on_a_foe_takes_the_place_of_an_attack():
    rules = knack(on="action", cost={"segments": 2}, when="not foe.is_pained", inflict="pained")
    who, _ = duel(rules)
    play(who, 10, to_hit=[2])
    assert (times(who, "feat.knack"), attacks(who)) == ([2], [10])


def test_an_attack_that_cannot_be_made_is_not_paid_for():
    rules = knack(on="drop", uses=1, extra_attack="another foe")
    who, foe = duel(rules, victim={"body": 1})
    swing(who, foe, to_hit=[9], damage=[1])
    assert times(who, "feat.knack") == []


@pytest.mark.parametrize(
    ("keys", "character", "message"),
    [
        ({"needs": "Kia"}, {}, "Knack needs Kia"),
        ({"requires": "strength >= 13"}, {}, "Knack requires strength >= 13"),
        ({"requires": "strength >= 13", "abilities": {"strength": 4}}, {}, "Knack requires"),
        ({"learned_with": "weapon.is_bow"}, {}, "needs a weapon for which weapon.is_bow"),
        ({"ranks": 2}, {"feats": {"name": "Knack", "ranks": 3}}, "Knack has at most 2 ranks"),
        ({"everyone": True}, {}, "everyone has Knack"),
    ],
)
def test_a_character_must_qualify(keys, character, message):
    with pytest.raises(RulewrightError, match=message):
        encounter(built(feats="Knack") | character, dummy(), rules=knack(damage=1, **keys))


def test_a_feat_that_is_learned_with_a_weapon_helps_no_other():
    archer = built(
        weapon="dagger", carries="short bow", feats={"name": "Knack", "weapon": "short bow"}
    )
    sheet = (
        encounter(archer, dummy(), rules=knack(learned_with=True, to_hit=2)).sheet("Hero").values
    )
    assert (sheet["short bow accuracy"], sheet["dagger accuracy"]) == (2, 0)


def test_two_games_with_one_name_for_different_feats_do_not_mix():
    (mild, mild_foe), (wild, wild_foe) = (duel(knack(damage=n, uses=1)) for n in (1, 9))
    swing(mild, mild_foe, to_hit=[9], damage=[1])
    swing(wild, wild_foe, to_hit=[9], damage=[1])
    assert (mild_foe.body_lost, wild_foe.body_lost) == (4, 12)
    with pytest.raises(RulewrightError, match="unknown feat 'Knack'"):
        stage(hero(feats="Knack"), dummy())


def test_compiled_feats_and_their_twins_in_toml_give_the_same_fights():
    feats = ["Cat Style", "Kia", "Cleave", "Deathblow", "Feint"]
    quick = hero(feats=feats, body=25, dodge=6, absorption=1)
    slow = quick | {"name": "Foe", "weapon": quick["weapon"] | {"initiative": 9}}
    compiled, written = (
        rulewright.simulate(encounter(quick, slow, rules=rules), 200, seed=1)
        for rules in ([], str(TWINS))
    )
    assert (written.wins, written.attacks) == (compiled.wins, compiled.attacks)
    assert written.combatants == compiled.combatants


def test_plain_has_written_feats_too():
    def side(name, **keys):
        member = {"hit_points": 5, "armor_class": 11, "to_hit": 0, "damage": "2", "name": name}
        return {"name": name, "member": member | keys}

    rules = knack(when="foe.hit_points == foe.max_hit_points", uses=1, to_hit=5, damage="1d4")
    sides = [side("Ann", feats="Knack"), side("Bo")]
    fight = rulewright.parse_encounter({"system": "plain", "side": sides, "rules": rules})
    plain, with_knack = rulewright.action_odds(fight, "Ann").options
    assert (plain.hit, plain.damage) == (1 / 2, 1)
    assert (with_knack.hit, with_knack.damage, with_knack.drop) == (3 / 4, 3 / 4 * 4.5, 3 / 8)


@pytest.mark.parametrize(
    "deed",
    [{"extra_attack": "another foe"}, {"restore": {"body": 5}}, {"cure": "pained"}],
    ids=["attack", "restore", "cure"],
)
def test_what_would_do_nothing_is_not_paid_for(deed):
    assert uses_in_four_hits(knack(on="hit", uses=1, **deed)) == []


def test_an_action_that_would_do_nothing_is_not_taken():
    who, _ = duel(knack(on="action", uses=1, restore={"body": 5}))
    play(who, 8, to_hit=[2])
    assert (times(who, "feat.knack"), attacks(who)) == ([], [8])


@pytest.mark.parametrize(("use", "loss"), [("chosen", 3), ("automatic", 0)])
def test_whoever_cannot_act_cannot_choose(use, loss):
    attacker, foe = ambushed(
        knack(on="struck", use=use, uses=1, miss=True), {"conditions": "stunned"}
    )
    swing(attacker, foe, to_hit=[9], damage=[1])
    assert foe.body_lost == loss


def test_a_bare_cost_is_paid_and_leaves_room_for_a_feat():
    rules = knack(on="attack", cost={"stamina": 1}) | {"pools": {"stamina": 5}}
    who, foe = duel(rules, knows=["Knack", "Kia"])
    swing(who, foe, to_hit=[9])
    assert (who.pools()[-1].value, foe.body_lost) == (4, 10)


@pytest.mark.parametrize("column", [6, 12])
def test_an_action_with_a_range_is_used_from_that_far(column):
    rules = knack(on="action", range=30, uses=1, cost={"segments": 2}, inflict="pained")
    who, foe = duel(rules, {"at": [0, 0]}, {"at": [column, 0], "move": 0})
    with scripted(who.fight):
        while not times(who, "feat.knack"):
            who.fight.step()
    assert who.distance_to(foe) == 6


def test_odds_follow_a_choice_that_is_made_on_seeing_the_die():
    rules = knack(uses=1, use_when="not attack.hits", reroll="new")
    assert (
        options(rules, hero(feats="Knack"), dummy())["sword, Knack"].hit == 1 - Fraction(8, 20) ** 2
    )


def test_odds_count_all_damage_as_it_is_dealt():
    rules = {"feats": {"Flame": {"harm_foe": 2}, "Ward": {"multiply_taken": 0}}}
    attack = options(rules, hero(feats="Flame"), dummy(feats="Ward"))["sword"]
    assert (attack.damage, attack.losses["Body"].mean) == (Fraction(13 * 13 + 12 * 4, 40), 0)


def test_feats_that_nobody_has_take_no_room_in_solve():
    unused = {f"Feat {number}": {"uses": 1, "damage": 1} for number in range(500)}
    frail = hero(body=2, feats="Feat 7")
    rules = {"feats": unused, "rulings": {"fumble-effect": "miss"}}
    graph = Graph(encounter(frail, frail | {"name": "Foe"}, rules=rules).start(), Budget(10))
    alone = Graph(encounter(hero(), dummy()).start(), Budget(10))
    assert graph.moves.width == alone.moves.width + 2
