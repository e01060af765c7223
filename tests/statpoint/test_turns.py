"""Order, turns, regeneration and wooing."""

import pytest

from rulewright.errors import IllegalAction
from rulewright.testing import act, play
from tests.statpoint.staging import covers, dummy, hero, idle, left, log, stage


@covers("core.order")
@pytest.mark.parametrize(("roll", "first"), [(12, "Hero"), (13, "Dummy")])
def test_an_agility_check_sets_the_order_and_agility_breaks_a_tie(roll, first):
    foe, _ = stage(dummy(), hero(stats={"agility": 8}))
    play(foe, 1, initiative=[roll, 10], turn=["wait", "wait"])
    assert foe.fight.order[0].name == first


@covers("core.turn")
def test_a_turn_has_one_action_and_one_move_in_either_order():
    who, foe = stage(hero(at=[0, 0], weapons=["bow", "sword"]), dummy(at=[9, 0]))
    with pytest.raises(IllegalAction, match="in hand"):
        act(who, "attack", foe, "sword")
    act(who, "attack", foe, to_hit=[100])
    with pytest.raises(IllegalAction, match="had its action"):
        act(who, "something else")
    act(who, "move", foe)
    assert who.distance_to(foe) == 3
    with pytest.raises(IllegalAction, match="had its move"):
        act(who, "draw", None, "sword")


def regenerating(**changes):
    stats = {"endurance": 12, "intelligence": 8, "agility": 400}
    return hero(stats=stats, lost={"hp": 10, "magic": 10}) | changes


@covers("core.regeneration", "stat.endurance-regen", "stat.intelligence-regen")
def test_regeneration_comes_in_every_third_round():
    who, _ = stage(regenerating(), dummy())
    found = []
    for through in range(1, 7):
        idle(who, through)
        found.append((left(who) - 90, left(who, "magic") - 30))
    assert found == [(0, 0), (0, 0), (2, 1), (2, 1), (2, 1), (4, 2)]


def test_regeneration_can_come_in_every_round():
    who, _ = stage(regenerating(), dummy(), rulings={"regen-interval": "every-round"})
    idle(who, 2)
    assert left(who) == 94


def test_negative_regeneration_drains_and_the_unconscious_have_none():
    fallen = regenerating(name="Ann", lost={"hp": 100})
    who, ann, _ = stage([regenerating(regeneration=-3), fallen], dummy())
    play(who, 3, initiative=[1, 1, 1], turn=["wait"] * 6)
    assert (left(who), left(ann)) == (87, 0)


def test_rounds_are_told_apart_only_while_someone_regenerates():
    for keys, are_alike in ((regenerating(lost={}), False), (hero(), True)):
        who, _ = stage(keys, dummy())
        states = [idle(who, through) or who.fight.snapshot().key() for through in (1, 2, 4)]
        assert (states[0] == states[1], states[0] == states[2]) == (are_alike, True)


def test_special_can_build_up_from_its_minimum():
    rulings = {"minimum-special": "builds-up", "starting-special": 2, "special-gain": 4}
    who, _ = stage(hero(special=9), dummy(), rulings=rulings)
    found = [left(who, "special")]
    found += [idle(who, through) or left(who, "special") for through in (1, 2)]
    assert found == [2, 6, 9]


CHARMER = hero(stats={"charm": 11, "agility": 400})
ALOOF = dummy(talents={"focus": 3})


@covers("charm.woo", "charm.language")
@pytest.mark.parametrize(("language", "bonus"), [("common", 11), ("Giant", 5)])
@pytest.mark.parametrize("margin", [0, 1])
def test_charm_has_to_beat_focus(language, bonus, margin):
    who, foe = stage(CHARMER, ALOOF | {"languages": language})
    act(who, "woo", foe, charm=[15 - bonus + margin], focus=[12])
    assert log(who).endswith("Hero woos Dummy" if margin else "Hero fails to woo Dummy")


def test_wooing_can_add_only_the_attribute_bonus():
    who, foe = stage(CHARMER, ALOOF, rulings={"charm-roll": "attribute-bonus"})
    act(who, "woo", foe, charm=[10], focus=[10])
    assert "rolls 12 for charm" in log(who)


@covers("charm.woo-target", "charm.gm-veto")
def test_a_beast_cannot_be_wooed_and_the_game_master_can_refuse_anyone():
    who, foe, beast = stage(CHARMER, [ALOOF, dummy(name="Wolf", intelligent=False)])
    with pytest.raises(IllegalAction, match="not intelligent"):
        act(who, "woo", beast)
    act(who, "woo", foe, can_be_charmed=["no"])
    assert log(who) == "Hero cannot charm Dummy"


def test_the_wooed_fight_on_unless_a_ruling_has_them_spare_the_charmer_until_hurt():
    wooing = {"initiative": [1, 1], "turn": ["woo Dummy"], "charm": [20], "focus": [1]}
    who, _ = stage(CHARMER, ALOOF)
    play(who, 1, to_hit=[100], **wooing)
    who, foe = stage(CHARMER, ALOOF, rulings={"charm-effect": "spares"})
    play(who, 1, **wooing)
    with pytest.raises(IllegalAction, match="wooed by Hero"):
        act(foe, "attack", who)
    play(who, 2, to_hit=[1, 1], damage=[2, 3])
    assert (left(foe), left(who)) == (98, 97)
