"""The sheet, and the rules for making a character."""

import pytest

import rulewright
from tests.combo.staging import broken, covers, dummy, hero, sheet


def legal(*techniques, level=1, proficient=(), **changes):
    keys = {"name": "Hero", "level": level, "proficient": list(proficient)}
    return keys | {"techniques": list(techniques)} | changes


@covers("core.toughness", "core.scale", "core.scale-squares", "core.move")
def test_an_average_human_and_a_creature_twice_as_tall():
    names = ["target", "toughness", "minimum toughness", "will", "speed", "arming sword to hit"]
    assert [sheet(hero())[each] for each in names] == [4, 9, 3, 9, "3 m", 0]
    giant = sheet(hero(scale=1))
    assert [giant[each] for each in names] == [3, 12, 6, 9, "6 m", -1]
    assert (giant["arming sword damage"], giant["arming sword DC"], giant["fortitude"]) == (
        "1d8+6",
        4,
        3,
    )
    assert sheet(hero(scale=1), **{"fortitude-scale": "once"})["fortitude"] == 1
    assert sheet(hero(), speed=5)["speed"] == "5 m"


@covers("skill.weapon-skill", "core.defence-dc", "core.strength-damage", "core.ranks")
def test_weapon_skill_of_two_is_two_to_hit_and_dc_six():
    values = sheet(hero(skills={"Weapon Skill": 5}, abilities={"strength": 4}))
    assert [values[f"arming sword {each}"] for each in ("to hit", "DC", "damage")] == [
        2,
        6,
        "1d8+4",
    ]


@covers("skill.athletics", "skill.combat-arts", "skill.feebleness")
def test_skills_rise_at_their_rates():
    keys = hero(skills=dict.fromkeys(["Athletics", "Feebleness", "Combat Arts", "Acrobatics"], 3))
    assert [sheet(keys)[name.lower()] for name in keys["skills"]] == [1, 1, 0, 3]
    assert sheet(keys, **{"fast-rate": "with-modifier"})["combat arts"] == 3


@covers("skill.wrestle", "skill.wrestle-scale", "skill.wrestle-strength")
@pytest.mark.parametrize(
    ("strength", "scale", "bonus"), [(1, 0, 0), (5, 0, 0), (6, 0, 1), (9, 0, 2), (3, 2, 2)]
)
def test_strength_and_scale_add_to_wrestle(strength, scale, bonus):
    keys = hero(skills={"Wrestle": 2}, abilities={"strength": strength}, scale=scale)
    assert sheet(keys)["wrestle"] == 1 + bonus


@covers("core.mobility", "skill.parry-mobility")
@pytest.mark.parametrize(
    ("armor", "penalty"), [("leather", 1), ("mail shirt", 2), ("full plate", 3)]
)
def test_armor_hampers_by_its_weight(armor, penalty):
    values = sheet(hero(armor=armor))
    assert [values[each] for each in ("athletics", "parry", "dodge")] == [-penalty, -penalty, 0]
    assert values["speed"] == f"{3 - penalty / 2:g} m"
    assert sheet(hero(armor=armor), **{"parry-ability": "no-penalty"})["parry"] == 0


@covers("core.abilities", "skill.strength-based", "core.rank-cap", "core.picks", "core.gear")
def test_all_that_a_character_breaks_is_listed_at_once():
    skills = {"Weapon Skill": 4, "Athletics": 2}
    keys = legal("Sprint", "Fast", abilities={"strength": 5}, skills=skills, armor="full mail")
    problems = broken(keys)
    assert "takes 17 ability points, of 15" in problems
    assert "takes 6 strength ranks, of 5" in problems
    assert "Weapon Skill can have at most 3 ranks" in problems
    assert "takes 2 Athletics picks, of 1" in problems
    assert "core.gear" in problems
    assert not broken(keys | {"allow": True})
    assert not broken(legal(abilities={"strength": 4}), **{"ability-points": 16})
    assert not broken(legal(level=2, skills={"Wrestle": 5}), **{"rank-cap": 3})


@covers("core.proficiency")
def test_a_third_family_takes_a_pick_and_a_strange_weapon_is_at_a_penalty():
    keys = legal(proficient=["Axe", "Blunt", "unarmed"], weapons="arming sword")
    assert "takes 1 Combat Arts picks, of 0" in broken(keys)
    rulings = {"proficiency": 3}
    values = sheet(keys, **rulings)
    assert (values["arming sword to hit"], values["arming sword DC"], values["unarmed DC"]) == (
        -1,
        3,
        4,
    )


@covers("core.prerequisites", "skill.axe-tree", "skill.blade-tree", "skill.blunt-tree")
@covers("skill.spear-tree", "skill.unarmed-tree", "skill.firearms-tree")
@covers("skill.dirty-fighter-tree", "skill.street-fighter-tree")
@pytest.mark.parametrize(
    ("technique", "needs"),
    [
        ("Rampage", "proficiency with Axe, 4 ranks of Weapon Skill"),
        ("Dis-Arm", "proficiency with Blade, 4 ranks of Weapon Skill"),
        ("Elegance", "Weapon Finesse, proficiency with Blade, 6 ranks of Weapon Skill"),
        ("Shock", "proficiency with Blunt, 4 ranks of Weapon Skill"),
        ("Always Ready", "proficiency with Spear, 4 ranks of Weapon Skill"),
        (
            "Living Weapon",
            "Dual Wield, Ambidexterity, proficiency with Martial Arts, 4 ranks of Weapon Skill",
        ),
        ("Strafe", "proficiency with Firearms"),
        ("Punch", "Extra Attack, proficiency with Martial Arts, 2 ranks of Weapon Skill"),
        ("Wind", "proficiency with Martial Arts"),
        ("Sprint Attack", "Rush"),
        ("Throw", "Grab"),
        ("Lightning Parry", "10 ranks of Weapon Skill"),
        ("Multi Wield", "Dual Wield, Dexterity 4, or 6 ranks of Weapon Skill"),
        ("Extra Scrawny", "Scrawny, 2 ranks of Feebleness"),
        ("Disarm", ""),
    ],
)
def test_a_technique_says_all_that_it_needs(technique, needs):
    lines = broken(legal(technique, allow=["core.picks"])).splitlines()
    lacks = [each.split(" needs ")[1].split(" (")[0] for each in lines]
    assert ", ".join(dict.fromkeys(lacks)) == needs


@covers("core.hands", "technique.ambidexterity")
def test_an_off_hand_takes_only_a_light_weapon():
    two = {
        "weapons": ["arming sword", "mace"],
        "wielding": ["arming sword", "mace"],
        "skills": {"Combat Arts": 2},
    }
    assert "core.hands" in broken(legal(**two))
    assert not broken(legal("Ambidexterity", **two))
    assert not broken(legal(**two), **{"off-hand-weight": "standard"})
    assert "an off-hand for each pick" in broken(legal("Ambidexterity", "Ambidexterity", **two))
    assert "takes 3 hands" in broken(legal(weapons="greataxe", shield=True))


@covers("technique.iron-grip")
def test_iron_grip_raises_the_weight_limits():
    assert sheet(hero())["weapon limits"] == "1.5 / 3 / 6"
    assert sheet(hero("Iron Grip"))["weapon limits"] == "2 / 4 / 8"
    assert sheet(hero("Iron Grip", scale=1))["weapon limits"] == "8 / 16 / 32"
    twice = legal("Iron Grip", "Iron Grip", skills={"Combat Arts": 2})
    assert "only once" in broken(twice)
    assert sheet(twice, **{"repeat-picks": "iron-grip"})["weapon limits"] == "2.5 / 5 / 10"


@covers("technique.titans-grip", "technique.implausible-weapon-wielder", "core.super-heavy-weapon")
def test_weapons_that_are_too_heavy_are_wielded_off_balance():
    arts = {"skills": {"Combat Arts": 2}, "proficient": ["Axe"]}
    axe = {"name": "greataxe", "one_handed": True}
    values = sheet(legal("Titan's Grip", weapons=axe, shield=True, **arts))
    assert (values["greataxe to hit"], values["greataxe DC"]) == (-1, 3)
    huge, both = axe | {"kg": 12}, ["Titan's Grip", "Implausible Weapon Wielder"]
    assert "too heavy" in broken(legal(weapons=huge, **arts))
    assert sheet(legal(weapons=huge | {"supported": True}, **arts))["greataxe to hit"] == 0
    assert sheet(legal(*both, weapons=huge, **arts))["greataxe to hit"] == -1
    assert "too heavy" in broken(legal(*both, weapons=huge | {"kg": 12.1}, **arts))
    rulings = {"imbalance": "one-hand"}
    shielded = legal(*both, weapons=huge, shield=True, **arts)
    assert sheet(shielded, **rulings)["greataxe to hit"] == -2


@covers("core.unarmed-damage", "technique.skilled-martial-arts", "technique.combat-martial-arts")
@covers("technique.advanced-martial-arts")
def test_martial_arts_raise_the_unarmed_die():
    arts = [f"{each} Martial Arts" for each in ("Skilled", "Combat", "Advanced")]
    dice = [sheet(hero(*arts[:count]))["unarmed damage"] for count in range(4)]
    assert dice == ["1d4+2", "1d4+3", "1d6+3", "1d8+3"]


@covers("technique.weapon-finesse", "technique.elegance")
def test_finesse_trades_strength_for_dexterity_and_mobility():
    keys = {
        "abilities": {"dexterity": 4},
        "armor": "leather",
        "weapons": ["dagger", "arming sword", "mace"],
    }
    values = sheet(hero("Weapon Finesse", **keys))
    assert [values[f"dagger {each}"] for each in ("damage", "to hit", "DC")] == ["1d4+4", -1, 3]
    assert values["arming sword damage"] == "1d8+3"
    assert (
        sheet(hero("Weapon Finesse", **keys), **{"finesse-mobility": "roll-only"})["dagger DC"] == 4
    )
    assert sheet(hero("Weapon Finesse", finesse=False, **keys))["dagger damage"] == "1d4+3"
    elegant = sheet(hero("Weapon Finesse", "Elegance", **keys))
    assert (elegant["arming sword damage"], elegant["mace damage"]) == ("1d8+4", "1d8+3")


@covers("core.combos-known")
def test_combat_expertise_buys_more_combos():
    combos = {"One": "Attack", "Two": "Attack at leg"}
    assert "takes 2 combos, of 1" in broken(legal(combos=combos))
    assert not broken(legal(combos=combos, skills={"Combat Expertise": 1}))
    assert "has that name" in broken(legal(combos={"Move": "Attack"}))


def test_a_monster_has_its_final_numbers():
    bite = {"name": "bite", "natural": True, "to_hit": 2, "damage": "2d6+1"}
    values = sheet(dummy(toughness=20, target=2, weapons=bite, modifiers={"Reflex": 3}))
    names = ["toughness", "target", "bite to hit", "bite DC", "bite damage", "dodge"]
    assert [values[each] for each in names] == [20, 2, 2, 6, "2d6+1", 3]


def test_every_ready_creature_is_legal():
    assert [
        each.name for each in rulewright.ready_creatures("combo") if "will" not in each.values
    ] == []
