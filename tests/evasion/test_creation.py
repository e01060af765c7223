"""Making a character, and the invented numbers of the core."""

import pytest

from rulewright.errors import InputError
from rulewright.systems.evasion.system import EVASION
from rulewright.testing import sheet_of
from tests.evasion.staging import broken, covers, hero, sheet, stage


@covers("resource.pools", "defence.armor-class")
def test_a_sheet_follows_from_attributes_level_and_gear():
    scores = {"strength": 16, "dexterity": 13, "health": 13, "resistance": 8}
    gear = {"weapons": ["long sword", "bow"], "armor": "plate", "shield": True}
    expected = {
        "hit points": 26,
        "evasion": 25,
        "head": 7,
        "torso": 13,
        "off arm": 7,
        "left leg": 9,
        "armor class": 1,
        "initiative": 1,
        "first aid": 12,
        "attribute points left": 0,
        "long sword to hit": 8,
        "long sword damage": "1d8+2",
        "bow to hit": 7,
        "bow damage": "1d6",
    }
    values = sheet(hero(**scores, **gear, level=5, training="first aid"))
    assert {name: values[name] for name in expected} == expected


def test_each_score_has_its_modifier():
    found = [
        sheet(hero(dexterity=score))["initiative"] for score in (3, 5, 6, 8, 9, 12, 13, 15, 16, 18)
    ]
    assert found == [-2, -2, -1, -1, 0, 0, 1, 1, 2, 2]


@covers("creation.attributes", "creation.level", "creation.training")
@covers("creation.gear", "creation.cocking-device")
def test_every_violation_is_listed_at_once_and_can_be_allowed():
    keys = hero(strength=19, health=18, level=11, training=["first aid", "two-sword"])
    keys |= {"weapons": ["bow", "dagger", "great axe"], "cocking_device": True}
    message = broken(keys)
    for part in (
        "57",
        "strength: 19",
        "level:",
        "training:",
        "weapons:",
        "cocking_device:",
        "-7 of 50",
    ):
        assert part in message
    assert broken(keys | {"allow": True}) == ""
    assert "plate needs level 3" in broken(hero(armor="plate", level=2))
    assert "two_sword_levels" in broken(hero(two_sword_levels=2))


@pytest.mark.parametrize(
    ("ruling", "number", "changes", "line", "expected"),
    [
        ("attribute-points", 60, {}, "attribute points left", 20),
        ("hit-points-per-health", 3, {}, "hit points", 30),
        ("evasion-per-level", 5, {"level": 3}, "evasion", 20),
        ("base-attack", 1, {}, "long sword to hit", 1),
        ("shield", 3, {"shield": True}, "armor class", 7),
        ("first-aid-untrained", 5, {}, "first aid", 5),
        ("first-aid-trained", 15, {"training": "First Aid"}, "first aid", 15),
    ],
)
def test_the_numbers_of_the_core_are_editable(ruling, number, changes, line, expected):
    assert sheet(hero(**changes), **{ruling: number})[line] == expected


def test_the_tables_are_editable():
    tables = {"locations": {"Head": {"one_part_in": 2}}, "modifiers": {"10": 3}}
    tables["weapons"] = {"heavy crossbow": {"rates": {"3": "1/1"}}}
    values = sheet_of("evasion", hero(weapons="heavy crossbow"), **tables)
    assert (values["head"], values["initiative"], values["heavy crossbow rate"]) == (10, 3, "1/1")


def test_a_monster_is_taken_by_its_final_numbers():
    claw = {"name": "claw", "to_hit": 9, "damage": "2d6+3"}
    values = sheet(hero(hit_points=70, evasion=4, armor_class=-1, strength=30, weapons=claw))
    lines = ("hit points", "evasion", "armor class", "claw to hit", "claw damage")
    assert [values[each] for each in lines] == [70, 4, -1, 9, "2d6+3"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"weapons": ["short sword", "long sword"], "two_swords": True}, "two_swords"),
        ({"weapons": {"name": "arbalest", "damage": 9, "timing": "crossbow"}}, "needs `rates`"),
        ({"weapons": ["dagger", {"name": "dagger", "damage": 9}]}, "both called dagger"),
        ({"wounds": {"head": {"severed": True}}}, "only a limb"),
        ({"wounds": {"tail": {}}}, "tail"),
        ({"armor": "mithril"}, "mithril"),
    ],
)
def test_what_makes_no_sense_is_refused(changes, cause):
    assert cause in broken(hero(**changes))


def test_the_ready_characters_are_legal():
    assert [broken({"name": "X", "like": name}) for name in EVASION.creatures] == [""] * 14


def test_misspelt_armor_hides_no_violation():
    text = broken(hero(armor="plat", strength=19))
    assert "did you mean 'plate'" in text
    assert "19 is not from 3 to 18" in text


def test_levels_with_two_swords_need_the_training():
    assert "not trained in two swords" in broken(hero(level=4, two_sword_levels=4))


@pytest.mark.parametrize(("timing", "lack"), [("bow", "`range`"), ("crossbow", "`rates`")])
def test_a_weapon_that_cannot_shoot_is_refused_even_if_nobody_has_it(timing, lack):
    sling = {"damage": "1d4", "timing": timing}
    assert lack in broken(hero(weapons=sling | {"name": "sling"}))
    with pytest.raises(InputError, match=lack):
        stage(tables={"weapons": {"sling": sling}})


def test_final_numbers_need_the_game_masters_leave():
    keys = {"name": "Hero", "evasion": 99, "weapons": {"name": "dagger", "to_hit": 30}}
    assert "evasion: is a monster's key" in broken(keys)
    assert "to_hit: is a monster's key" in broken(keys)
    assert not broken(keys | {"allow": "creation.own-numbers"})
    assert not broken({"name": "Hero", "first_aid": 60}, **{"tourniquet-chance": "percentage"})
