"""Building a character."""

import pytest

import rulewright
from tests.vitality.staging import broken, built, covers, sheet

COSTS = dict(zip(range(7, 19), [-4, -2, -1, 0, 1, 2, 3, 5, 7, 10, 13, 17], strict=True))


def trained(group="blades", *names):
    return [{"name": name, "group": group} for name in ("Weapon Training", *names)]


@covers("creation.point-buy")
@pytest.mark.parametrize(("score", "cost"), COSTS.items())
def test_each_score_has_its_cost(score, cost):
    assert sheet(built(abilities={"wisdom": score}))["ability points left"] == 25 - cost


@covers("creation.point-buy")
def test_25_points_can_be_spent_and_no_more():
    assert not broken(built(abilities={"strength": 18, "dexterity": 14, "wisdom": 13}))
    too_many = built(abilities={"strength": 18, "dexterity": 14, "wisdom": 14})
    assert "takes 27 ability points, of 25" in broken(too_many)
    assert not broken(too_many, rulings={"point-buy": 27})
    assert "19 cannot be bought" in broken(built(abilities={"strength": 19}))


def test_every_violation_is_listed_at_once_and_the_game_master_can_allow_them():
    keys = built("Rogue", race="Tal'Dori", abilities={"strength": 18, "dexterity": 18})
    keys |= {"skills": {"stealth": 9}, "talents": "Flurry", "armor": "heavy", "feats": "Hardy"}
    ids = ["creation.race-taldori", "creation.point-buy", "skill.points-per-level"]
    ids += ["skill.rank-cap", "creation.proficiency", "feat.even-levels", "talent.trees"]
    message = broken(keys)
    assert all(f"({id})" in message for id in ids)
    assert "ability points -9 of 25" in message
    assert "(creation.point-buy)" not in broken(keys | {"allow": "creation.point-buy"})
    assert sheet(keys | {"allow": ids})["allowed"] == sheet(keys | {"allow": True})["allowed"] == 7


@covers("creation.race")
@pytest.mark.parametrize(
    ("race", "scores", "speed"),
    [
        ("Orc", (12, 10, 12, 8, 10, 10), 30),
        ("Elf", (10, 12, 8, 12, 10, 10), 30),
        ("Dwarf", (10, 10, 12, 10, 12, 8), 20),
        ("Halfing", (8, 12, 10, 10, 10, 12), 20),
    ],
)
def test_a_race_changes_scores_after_they_are_bought(race, scores, speed):
    values = sheet(built(race=race))
    names = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
    assert tuple(values[name] for name in names) == scores
    assert (values["speed"], values["ability points left"]) == (speed, 25)


@covers("creation.race")
@pytest.mark.parametrize(("bought", "extra_skills"), [(12, 2), (13, 3)])
def test_a_human_chooses_its_changes_and_has_more_skills(bought, extra_skills):
    keys = built(race="Human", abilities={"intelligence": bought}, extra_skills=["stealth"])
    assert "chooses 2 different abilities" in broken(keys)
    values = sheet(keys | {"raised": ["intelligence", "wisdom"], "lowered": "strength"})
    assert (values["wisdom"], values["strength"], values["stealth"]) == (12, 8, 1)
    assert values["extra skills left"] == extra_skills - 1


@covers("creation.race-taldori")
def test_the_sixth_race_needs_approval():
    assert "needs approval" in broken(built(race="taldori"))
    assert sheet(built(race="taldori", allow="creation.race-taldori"))["wisdom"] == 12


@covers("creation.subrace")
def test_a_race_that_has_subraces_needs_one():
    subraces = {"Grey": {"race": "Orc", "abilities": {"strength": 2}, "natural_armor": 1}}
    assert "is one of Grey" in broken(built(), subraces=subraces)
    assert "has none" in broken(built(race="Elf", subrace="Grey"), subraces=subraces)
    values = sheet(built(subrace="grey"), subraces=subraces)
    assert (values["strength"], values["damage reduction"]) == (14, 1 + 1 + 1)


@covers("creation.class", "creation.single-class")
def test_a_character_has_one_of_four_classes():
    assert sheet(built("Rouge"))["class"] == "Rogue"
    assert "choose from Fighter, Ranger, Rogue, Magic User" in broken(built("Bard"))
    assert "class: a character has only one" in broken(built(["Fighter", "Rogue"]))


@covers("creation.background", "creation.custom-background", "skill.trained-by-background")
def test_a_background_trains_two_skills_and_one_of_its_own_needs_approval():
    assert sheet(built(background="Urchin"))["stealth"] == 1
    assert "background: must be given" in broken(built(background=None))
    sailor = built(background={"name": "Sailor", "trains": ["Acrobatics", "Perform"]})
    assert "(creation.custom-background)" in broken(sailor)
    assert sheet(sailor | {"allow": "creation.custom-background"})["perform"] == 1


@covers("skill.trained-by-class")
def test_a_class_trains_its_own_skills_and_some_of_ones_choice():
    values = sheet(built(background="Soldier", trained=["Ranged", "Perform"]))
    assert (values["melee"], values["reflex"], values["ranged"]) == (1 + 1 + 1, 1, 1)
    assert values["class skills left"] == 4
    assert "Brawl is beyond" in broken(built(trained=["Ranged", "Brawl"]))
    assert "Intimidate is trained by its class already" in broken(built(trained="Intimidate"))
    assert sheet(built(), rulings={"trained-bonus": 2})["reflex"] == 2


@covers("skill.points-per-level")
@pytest.mark.parametrize(("score", "level", "points"), [(12, 1, 5), (7, 1, 2), (12, 3, 15)])
def test_skill_points_are_4_and_the_intelligence_modifier_a_level(score, level, points):
    keys = built(race="Dwarf", abilities={"intelligence": score}, level=level)
    assert sheet(keys)["skill points left"] == points
    assert sheet(keys | {"skills": {"stealth": 2}})["skill points left"] == points - 2


@covers("skill.rank-cap")
@pytest.mark.parametrize(
    ("level", "dexterity", "skill", "most"),
    [(1, 10, "stealth", 2), (1, 16, "stealth", 4), (1, 16, "reflex", 4), (9, 18, "stealth", 10)],
)
def test_ranks_are_capped_and_a_free_one_counts(level, dexterity, skill, most):
    keys = built(race="Dwarf", level=level, abilities={"dexterity": dexterity, "intelligence": 14})
    assert not broken(keys | {"skills": {skill: most}})
    assert "(skill.rank-cap)" in broken(keys | {"skills": {skill: most + 1}})


def test_read_literally_the_floor_of_the_cap_is_only_for_a_negative_modifier():
    literal = {"rank-cap-floor": "literal"}
    assert "has 2 ranks, of 1" in broken(built(skills={"stealth": 2}), rulings=literal)
    assert not broken(built(skills={"history": 2}), rulings=literal)


def test_the_other_names_of_skills_and_abilities_are_accepted():
    values = sheet(built(abilities={"Agility": 14}, skills={"Toughness": 1, "will": 1}))
    assert (values["dexterity"], values["fortitude"], values["willpower"]) == (14, 3, 1)


@covers("creation.starting-level", "xp.level-threshold")
@pytest.mark.parametrize(("experience", "level"), [(0, 1), (19, 1), (20, 2), (40, 3), (80, 5)])
def test_each_20_experience_give_a_level(experience, level):
    assert sheet(built(experience=experience))["level"] == level


def test_experience_can_be_a_cost_for_each_level():
    rulings = {"xp-total": "per-level"}
    levels = [sheet(built(experience=each), rulings=rulings)["level"] for each in (20, 59, 60)]
    assert levels == [2, 2, 3]


@covers("resource.two-pools")
def test_the_pools_follow_from_constitution_and_the_class_die():
    values = sheet(built(level=3, abilities={"constitution": 14}))
    assert (values["vitality"], values["wounds"]) == (6 + 4 + 4 + 3 * 3, 26)
    frail = built("Rogue", race="Elf", level=3, abilities={"constitution": 7})
    assert sheet(frail)["vitality"] == 3
    rolled = built(level=3, vitality_rolls=[1, 2])
    assert sheet(rolled, rulings={"vitality-dice": "rolled"})["vitality"] == 6 + 1 + 2 + 3


@covers("talent.odd-levels", "feat.even-levels")
@pytest.mark.parametrize(
    ("level", "talents", "feats"), [(1, 1, 0), (2, 1, 1), (3, 2, 1), (6, 3, 3)]
)
def test_odd_levels_give_talents_and_even_ones_feats(level, talents, feats):
    values = sheet(built(level=level))
    assert (values["talents left"], values["feats left"]) == (talents, feats)
    assert "(feat.even-levels)" in broken(built(level=level, feats=["Hardy"] * (feats + 1)))


@covers("talent.prerequisites", "talent.class-access", "talent.trees")
@pytest.mark.parametrize(
    ("class_", "talents", "cause"),
    [
        ("Fighter", ["Deep Reserves"], "magic tree, which its class lacks"),
        ("Fighter", ["Flurry"], "builds on Weapon Training"),
        ("Fighter", [*trained(), {"name": "Critical Focus", "group": "axes"}], "the same group"),
        ("Fighter", trained("bows", "Accuracy Focus"), "only for a group of melee weapons"),
        ("Fighter", trained() * 2, "only once"),
        ("Rogue", trained("axes"), "needs proficiency"),
        ("Fighter", ["Weapon Training"], "needs a weapon group"),
    ],
)
def test_a_talent_is_refused_for_what_it_lacks(class_, talents, cause):
    assert cause in broken(built(class_, level=3, talents=talents))


@covers("talent.prerequisites")
def test_damage_focus_needs_an_attack_skill_of_2_and_extra_attack_level_6():
    keys = built(level=3, race="Elf", talents=trained("blades", "Damage Focus"))
    assert "needs +2 in Melee" in broken(keys)
    assert not broken(keys | {"skills": {"melee": 1}})
    assert "needs level 6" in broken(built(level=5, feats="Extra Attack"))


@covers("talent.trees", "talent.accuracy-focus", "talent.damage-focus", "talent.critical-focus")
def test_the_talents_of_a_tree_stack_on_their_own_group():
    talents = trained("blades", "Accuracy Focus", "Damage Focus", "Critical Focus")
    values = sheet(built(level=7, talents=talents, weapons=["longsword", "mace"]))
    assert (values["longsword to hit"], values["mace to hit"]) == (4, 2)
    assert (values["longsword damage"], values["mace damage"]) == ("2d8+1", "1d8+1")
    assert (values["longsword critical"], values.get("mace critical")) == (18, None)


@covers("talent.deep-reserves", "feat.hardy")
def test_repeatable_talents_and_feats_add_up():
    keys = built("Magic User", level=4, abilities={"wisdom": 16})
    values = sheet(keys | {"talents": ["Deep Reserves"] * 2, "feats": ["Hardy"] * 2})
    assert (values["mana"], values["vitality"]) == (4 * 4 + 3 + 6, 4 + 3 * 3 + 4 + 6)


@covers("creation.proficiency")
@pytest.mark.parametrize("gear", [{"weapons": "longsword"}, {"armor": "medium"}, {"shield": True}])
def test_gear_needs_proficiency(gear):
    assert not broken(built(**gear))
    assert "(creation.proficiency)" in broken(built("Rogue", **gear))


@covers("attack.skill-melee", "attack.skill-brawl", "attack.skill-ranged")
@covers("damage.melee", "damage.ranged")
def test_each_kind_of_attack_has_its_skill_and_its_ability():
    abilities, skills = {"strength": 14, "dexterity": 14}, {"melee": 2, "ranged": 1}
    values = sheet(built(abilities=abilities, skills=skills, weapons=["dagger", "longbow"]))
    names = ("dagger", "unarmed", "thrown dagger", "longbow")
    assert [values[f"{name} to hit"] for name in names] == [6, 3, 3, 3]
    assert [values[f"{name} damage"] for name in names] == ["1d4+3", "1d3+3", "1d4+2", "1d8+2"]


@covers("defence.damage-reduction", "defence.armor-fortitude")
def test_damage_reduction_is_fortitude_with_its_armor():
    keys = built(allow=True, skills={"fortitude": 2}, armor="heavy", natural_armor=1)
    assert sheet(keys)["damage reduction"] == 2 + 1 + 1 + 3 + 1
    assert sheet(keys, rulings={"skill-total": "ranks-and-armor"})["damage reduction"] == 7


@covers("move.swift")
@pytest.mark.parametrize(("speed", "feet"), [(20, 5), (30, 5), (55, 5), (60, 10)])
def test_a_swift_move_is_a_sixth_of_speed_or_5_feet(speed, feet):
    assert sheet(built(allow=True, speed=speed))["swift move"] == feet


def test_a_swift_move_can_be_in_whole_feet():
    assert (
        sheet(built(allow=True, speed=55), rulings={"swift-move-rounding": "feet"})["swift move"]
        == 9
    )


@covers("move.full", "move.full-heavy-armor")
@pytest.mark.parametrize(("armor", "feet"), [("medium", 120), ("heavy", 90)])
def test_a_full_move_is_four_times_speed_or_three_in_heavy_armor(armor, feet):
    assert sheet(built(armor=armor))["full move"] == feet


def test_a_monster_needs_wounds_enough_to_be_conscious():
    assert "wounds: must be given" in broken({"name": "Rat"})
    assert "wounds: must be over 10" in broken({"name": "Rat", "wounds": 10})
    assert "class: must be given, to go with race" in broken({"name": "Rat", "race": "Orc"})


def test_the_ready_characters_are_legal_and_have_spent_their_ability_points():
    sheets = [each.values for each in rulewright.ready_creatures("vitality")]
    assert [each["ability points left"] for each in sheets if "class" in each] == [0] * 4
    assert len(sheets) >= 4 + 8


@covers("creation.own-numbers")
@pytest.mark.parametrize("keys", [{"wounds": 300}, {"weapons": {"name": "mace", "damage": "9d9"}}])
def test_numbers_of_its_own_need_the_game_masters_leave(keys):
    assert "(creation.own-numbers)" in broken(built(**keys))
    assert not broken(built(allow="creation.own-numbers", **keys))


def test_a_misspelt_name_does_not_hide_the_violations():
    message = broken(built("Rogue", armor="heavy", weapons="longswrd"))
    assert "did you mean 'longsword'" in message
    assert "(creation.proficiency)" in message


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"classes": {"Monk": {"die": 8, "trains": "Brawll"}}}, "Monk: trains: unknown skill"),
        ({"talents": {"Knack": {"needs": "Flury"}}}, "did you mean 'Flurry'"),
        ({"subraces": {"Wood": {"race": "Elv"}}}, "race: unknown race"),
        ({"spells": {"Fire": {"damage": "2d6"}}}, "against: must be given"),
        ({"spells": {"Bolt": {"heals": "2d6"}}}, "heals: is for a spell that is not against"),
    ],
)
def test_house_rules_can_refer_only_to_what_exists(rules, cause):
    assert cause in broken({"name": "Rat", "wounds": 11}, **rules)


def test_house_rules_that_forbid_a_ready_character_leave_the_other_sheets():
    sheets = rulewright.ready_creatures("vitality", {"rulings": {"point-buy": 20}})
    assert ["refused" in each.values for each in sheets][:5] == [True] * 4 + [False]
