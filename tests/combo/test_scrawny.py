"""The techniques of Feebleness."""

import pytest

from tests.combo.staging import (
    act,
    brawler,
    broken,
    covers,
    dummy,
    hero,
    log,
    new_turn,
    refusal,
    stage,
)


def weakling(*techniques, **changes):
    return brawler("Scrawny", *techniques, **{"defenses": {"any": 0}} | changes)


def target_for(foe, who, **script):
    new_turn(foe)
    act(foe, "attack", who, to_hit=[1], **script)
    return int(log(who).rpartition("against Target ")[2][0])


@covers("technique.scrawny", "technique.scrawny-armed", "technique.wiry")
@pytest.mark.parametrize(
    ("keys", "bonus"),
    [
        (weakling(), 0),
        (weakling(skills={"Feebleness": 4}, abilities={"strength": 2}), 3),
        (weakling(scale=-1), 3),
        (weakling(weapons="dagger"), -1),
        (weakling(weapons=["dagger", "mace"]), -2),
        (weakling(weapons="greataxe"), -3),
        (weakling(weapons={"name": "dagger", "hidden": True}, wielding=[]), 0),
        (weakling("Wiry", abilities={"strength": 4}), 0),
        (weakling("Wiry", "Wiry", "Wiry", abilities={"strength": 4}), 1),
    ],
)
def test_scrawny_has_to_reach_will(keys, bonus):
    for roll in (3, 4):
        who, foe = stage(keys, dummy(will=4 + bonus))
        act(who, "scrawny", foe, check=[roll])
        assert (target_for(foe, who), who.seconds) == (1 + roll - keys.get("scale", 0), 5)


@covers("technique.mass-scrawny", "technique.extra-scrawny", "technique.scrawny-morale-immune")
def test_one_check_is_for_all_who_see_it():
    foes = [
        dummy("A", will=4),
        dummy("B", will=5),
        dummy("C", will=4),
        dummy("D", will=1, fearless=True),
    ]
    who, *foes = stage(weakling("Mass Scrawny", "Extra Scrawny"), foes)
    act(who, "scrawny", foes[0], check=[4])
    assert [target_for(each, who) for each in foes] == [6, 4, 6, 4]


def test_extra_scrawny_is_capped_at_half_the_modifier():
    keys = {"name": "Hero", "skills": {"Feebleness": 3}, "techniques": ["Scrawny", "Extra Scrawny"]}
    assert not broken(keys)
    assert "higher Feebleness" in broken(keys, **{"extra-scrawny-cap": "down"})


@covers("technique.pitiful-flinch")
def test_a_flinch_comes_before_the_roll_and_off_the_next_turn():
    who, foe = stage(weakling("Pitiful Flinch"), dummy(), rulings={"will": "spirit"})
    assert target_for(foe, who, check=[3]) == 5
    new_turn(who)
    assert who.seconds == 5


@covers("technique.scrawny-witness", "core.scrawny-tries")
def test_a_witness_knows_better_until_it_forgets():
    who, foe = stage(weakling(), dummy(will=1))
    act(who, "scrawny", foe, check=[1])
    act(who, "attack", foe, to_hit=[4], damage=[2])
    assert target_for(foe, who) == 4
    assert "already tried" in refusal(who, "scrawny", foe)
    for answers, target in [([], 4), (["no"], 5)]:
        who.fight.skip_rounds(1)
        new_turn(who)
        act(who, "scrawny", foe, check=[6], witness=answers)
        assert target_for(foe, who) == target


@pytest.mark.parametrize(("rulings", "target"), [({}, 5), ({"scrawny-duration": "round"}, 4)])
def test_scrawny_lasts(rulings, target):
    who, foe = stage(weakling(), dummy(will=1), rulings=rulings)
    act(who, "scrawny", foe, check=[1])
    new_turn(who)
    assert target_for(foe, who) == target


@covers("technique.scrawny-super-heavy")
@pytest.mark.parametrize(
    ("rulings", "works"), [({}, False), ({"scrawny-super-heavy": "if-visible"}, True)]
)
def test_a_super_heavy_weapon_spoils_it(rulings, works):
    keys = weakling(weapons={"name": "mace", "kg": 10, "hidden": True}, wielding=[])
    who, foe = stage(keys, dummy(), rulings=rulings)
    assert (not refusal(who, "scrawny", foe)) is works


@covers("technique.size-down", "core.size-up")
@pytest.mark.parametrize(("rulings", "seeming"), [({}, 5), ({"size-down": 2}, 3)])
def test_size_down_hides_the_challenge(rulings, seeming):
    who, foe = stage(hero("Size Down", level=7, skills={"Feebleness": 2}), dummy(), rulings=rulings)
    act(foe, "size up", who)
    assert log(who).endswith(f"CR {seeming}")
