"""Which counts a weapon gives, and the order of a melee."""

import re

import pytest

from rulewright.testing import act, play, scripted
from tests.evasion.staging import (
    PAIR,
    counts,
    covers,
    dummy,
    hero,
    log,
    open_melee,
    refusal,
    sheet,
    stage,
)

SPELL = {"name": "bolt", "damage": "2d6", "timing": "spell", "range": 60}


def counts_for(keys, *roll, script=None, **rulings):
    who, _ = stage(keys, dummy(), **rulings)
    open_melee(who, *roll, 1, **script or {})
    return counts(who)


def attacks(who):
    return re.findall(r"(\w+) attacks \w+ with (.+?) on count (\d+)", log(who))


@covers("initiative.roll", "initiative.attack-count")
@pytest.mark.parametrize(
    ("dexterity", "roll", "expected"),
    [(10, 13, [13, 3]), (10, 11, [11, 1]), (10, 10, [10]), (16, 20, [22, 12]), (3, 1, [1])],
)
def test_initiative_gives_one_attack_or_two(dexterity, roll, expected):
    assert counts_for(hero(dexterity=dexterity), roll) == expected


def test_rulings_change_who_has_a_second_attack():
    assert counts_for(hero(), 10, **{"attack-count": 10}) == [10, 1]
    assert counts_for(hero(), 13, **{"second-attack-scope": "two-sword"}) == [13]
    assert counts_for(hero(**PAIR), 13, **{"second-attack-scope": "two-sword"}) == [13, 3]


@covers("initiative.slow-attack")
def test_a_slow_weapon_comes_on_the_count_of_the_second_attack():
    axeman = hero(weapons="great axe")
    assert [counts_for(axeman, roll) for roll in (17, 10)] == [[7], [10]]
    assert counts_for(axeman, 17, **{"slow-attack": "both"}) == [7, 7]


@covers("initiative.fast-attack")
def test_a_fast_weapon_starts_on_15_less_only_a_penalty():
    found = [counts_for(hero(weapons="dagger", dexterity=score)) for score in (10, 18, 4)]
    assert found == [[15, 5], [15, 5], [13, 3]]
    assert counts_for(hero(weapons="dagger"), 4, **{"fast-attack": "rolled"}) == [15]


@covers("weapon.bow-first-shot", "weapon.bow-later-shots", "weapon.bow-shot-cap")
@pytest.mark.parametrize(
    ("roll", "expected"),
    [(20, [15, 10, 5]), (15, [15, 10, 5]), (11, [11, 6, 1]), (10, [10, 5]), (6, [6, 1]), (5, [5])],
)
def test_a_bow_shoots_every_five_counts(roll, expected):
    assert counts_for(hero(weapons="bow"), roll) == expected


@covers("initiative.spell")
def test_a_spell_acts_once_on_the_count_that_the_game_master_gives():
    assert counts_for(hero(weapons=SPELL), 18) == [18]
    assert counts_for(hero(weapons=SPELL), 18, script={"spell_count": ["count 4"]}) == [4]


@covers("weapon.crossbow-strength-rate")
@pytest.mark.parametrize(
    ("weapon", "strength", "melees"),
    [
        ("heavy crossbow", 8, [1, 5]),
        ("heavy crossbow", 9, [1, 4]),
        ("heavy crossbow", 16, [1, 3, 5]),
        ("light crossbow", 15, [1, 2, 3, 4, 5]),
        ("light crossbow", 16, [1, 1, 2, 3, 4, 5]),
    ],
)
def test_a_crossbow_shoots_as_often_as_strength_allows(weapon, strength, melees):
    who, _ = stage(hero(weapons=weapon, strength=strength), dummy())
    play(who, 5, initiative=[11, 1, *[10, 1] * 4], to_hit=[1] * len(melees))
    assert [each.time for each in who.fight.events if "attacks" in each.text] == melees


@covers("weapon.crossbow-cocking-device", "weapon.crossbow-maximum-rate")
@pytest.mark.parametrize(
    ("weapon", "strength", "rate"),
    [
        ("heavy crossbow", 8, "1/3"),
        ("heavy crossbow", 16, "1/2"),
        ("light crossbow", 10, "2/1"),
        ("light crossbow", 16, "2/1"),
    ],
)
def test_a_cocking_device_adds_a_class_up_to_the_maximum(weapon, strength, rate):
    keys = hero(weapons=weapon, strength=strength, cocking_device=True, allow=True)
    assert sheet(keys)[f"{weapon} rate"] == rate


@covers("weapon.two-sword-order", "weapon.two-sword-single-attack")
@pytest.mark.parametrize(
    ("roll", "expected"),
    [(13, [("short sword", "13"), ("long sword", "3")]), (3, [("long sword", "3")])],
)
def test_the_primary_sword_makes_the_last_attack(roll, expected):
    who, _ = stage(hero(**PAIR), dummy())
    play(who, 1, initiative=[roll, 1], to_hit=[1] * len(expected))
    assert [each[1:] for each in attacks(who)] == expected


@covers("core.melee")
def test_counts_run_down_and_dexterity_and_then_lots_break_ties():
    who, *_ = stage([hero(name="Ann"), hero(name="Bo")], hero(name="Cy", dexterity=12))
    play(who, 1, initiative=[14, 4, 4], lot=[2], to_hit=[1] * 4, turn=[])
    assert [each[::2] for each in attacks(who)] == [
        ("Ann", "14"),
        ("Cy", "4"),
        ("Ann", "4"),
        ("Bo", "4"),
    ]


@covers("action.change-weapons")
def test_changing_weapons_takes_an_attack_and_a_bow_leaves_only_one_more():
    who, foe = stage(hero(weapons=["bow", "short sword"]), dummy())
    assert refusal(who, "attack", foe, "short sword") == "action.change-weapons"
    play(who, 1, initiative=[15, 1], turn=["draw short sword"], to_hit=[1])
    assert attacks(who) == [("Hero", "short sword", "10")]


@covers("action.move")
@pytest.mark.parametrize(("rulings", "feet"), [({}, 30), ({"speed": 20}, 20)])
def test_one_move_comes_on_the_first_count_as_well_as_its_attack(rulings, feet):
    near, _ = stage(hero(at=[0, 0]), dummy(at=[feet // 5 + 1, 0]), **rulings)
    play(near, 1, initiative=[13, 1], to_hit=[1, 1])
    far, foe = stage(hero(at=[0, 0]), dummy(at=[20, 0]), **rulings)
    open_melee(far, 13, 1)
    with scripted(far.fight):
        far.fight.step()
    assert refusal(far, "move", foe) == "action.move"
    play(far, 1)
    assert far.distance_to(foe) == 20 - feet // 5


def test_an_unloaded_crossbow_refuses_and_its_tactic_draws_a_blade():
    who, foe = stage(hero(weapons=["heavy crossbow", "short sword"]), dummy())
    act(who, "attack", foe, to_hit=[1])
    assert refusal(who, "attack", foe) == "weapon.crossbow-strength-rate"
    play(who, 2, initiative=[5, 1, 5, 1], to_hit=[1])
    assert attacks(who) == [("Hero", "short sword", "5")]
