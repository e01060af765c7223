"""What each stat gives, at the edges of its steps."""

import pytest

from tests.statpoint.staging import broken, built, covers, hero, sheet, unbound


@covers("stat.endurance-hp", "stat.endurance-hp-small", "stat.endurance-hp-large")
@covers("stat.hp-rounding")
def test_hp_goes_by_size_and_a_half_goes_up():
    hp = [sheet(built(race, endurance=3))["hp"] for race in ("Gnome", "Human", "Troll")]
    assert hp == [5, 9, 15]
    small = built("Gnome", endurance=3)
    assert sheet(small, rulings={"hp-rounding": "half-to-even"})["hp"] == 4
    assert sheet(small, rulings={"base-pools": "ten-hp"})["hp"] == 15


@covers("stat.endurance-regen", "stat.endurance-defence", "stat.intelligence-regen")
@covers("stat.strength-critical", "stat.skill-ranged-hit", "stat.agility-dodge")
@covers("stat.dexterity-block", "stat.dexterity-melee-hit", "core.negative-stats")
@covers("check.attribute-bonus", "check.attribute-penalty")
@pytest.mark.parametrize(
    ("stat", "per", "line", "base"),
    [
        ("endurance", 6, "regeneration", 0),
        ("endurance", 15, "defense", 0),
        ("strength", 10, "sword critical %", 5),
        ("strength", 10, "bow critical %", 5),
        ("skill", 6, "bow to hit %", 75),
        ("intelligence", 8, "magic regeneration", 0),
        ("agility", 5, "dodge %", 5),
        ("dexterity", 5, "block %", 5),
        ("dexterity", 6, "sword to hit %", 75),
        ("wisdom", 4, "wisdom check", 0),
    ],
)
def test_each_full_step_gives_one_and_below_zero_takes_one(stat, per, line, base):
    keys = {"hp": 9, "weapons": ["sword", "bow"]}
    points = [per - 1, per, 2 * per, 1 - per, -per, 1 - 2 * per]
    found = [sheet(unbound(**keys, **{stat: each})).get(line, 0) - base for each in points]
    assert found == [0, 1, 2, 0, -1, -1]


@covers("stat.strength-damage")
def test_what_is_for_melee_is_not_for_shots():
    keys = unbound(strength=14, dexterity=12, weapons=["sword", "bow"])
    values = sheet(keys)
    assert (values["sword damage"], values["bow damage"]) == ("1d10+2", "1d8")
    assert values["bow to hit %"] == sheet(unbound(skill=12, weapons="sword"))["sword to hit %"]
    assert sheet(keys, rulings={"critical-scope": "melee-only"})["bow critical %"] == 5
    assert sheet(unbound(strength=-5, weapons="sword"))["sword damage"] == "1d10-1"


@covers("stat.skill-special", "stat.intelligence-magic", "stat.intelligence-caster-level")
def test_the_pools_and_the_caster_level():
    values = sheet(unbound(skill=12, intelligence=16))
    assert (values["special"], values["magic"], values["caster level"]) == (36, 80, "1.1")
    assert sheet(unbound(intelligence=14, level=3))["caster level"] == "3"
    whole = sheet(unbound(intelligence=16), rulings={"caster-level": "whole-levels"})
    assert whole["caster level"] == "1"
    values = sheet(unbound(skill=-2, intelligence=-15, agility=-40))
    found = [values[key] for key in ("special", "magic", "dodge %", "caster level")]
    assert found == [0, 0, 0, "0.9"]


def test_rulings_on_what_is_negative():
    keys = unbound(endurance=-16, hp=9)
    values = sheet(keys, rulings={"negative-results": "stop-at-zero"})
    assert (values["defense"], values["regeneration"]) == (0, 0)
    assert sheet(keys, rulings={"step-rounding": "floor"})["defense"] == -2


@covers("core.base-values")
def test_base_chances_can_be_changed_and_a_final_number_takes_no_bonus():
    rulings = {"base-hit": 60, "base-dodge": 1, "base-block": 2, "base-critical": 3}
    lines = ("unarmed to hit %", "dodge %", "block %", "unarmed critical %")
    assert [sheet(unbound(), rulings=rulings)[each] for each in lines] == [60, 1, 2, 3]
    claw = {"name": "claw", "to_hit": 40, "damage": "1d4+1"}
    values = sheet(hero(stats={"strength": 30, "agility": 30}, dodge=9, weapons=claw, defence=2))
    found = [values[key] for key in ("claw to hit %", "claw damage", "dodge %", "defense")]
    assert found == [40, "1d4+1", 9, 2]


def test_agility_gives_speed_only_by_a_ruling():
    assert sheet(built(agility=20))["speed"] == 30
    assert sheet(built(agility=20), rulings={"unquantified-effects": "speed"})["speed"] == 40


@covers("stat.wisdom-weakness")
@pytest.mark.parametrize(("wisdom", "percent"), [(4, 50), (5, 45), (9, 45), (-5, 55), (60, 0)])
def test_wisdom_lessens_a_weakness_in_whole_steps(wisdom, percent):
    assert sheet(unbound("Troll", wisdom=wisdom))["fire weakness %"] == percent
    assert "fire weakness %" not in sheet(unbound(wisdom=wisdom))


def test_each_step_can_be_for_one_chosen_weakness():
    races = {"Troll": {"weaknesses": {"fire": 50, "acid": 20}}}
    keys, lines = built("Troll", wisdom=15, wise_to="acid"), ("fire weakness %", "acid weakness %")
    assert [sheet(keys, races=races)[each] for each in lines] == [35, 5]
    chosen = sheet(keys, races=races, rulings={"weakness-scope": "chosen"})
    assert [chosen[each] for each in lines] == [40, 15]


@covers("stat.wisdom-sight")
@pytest.mark.parametrize(("wisdom", "feet"), [(11, 30), (12, 35), (-12, 25), (-100, 0)])
def test_wisdom_changes_only_the_sights_that_one_has(wisdom, feet):
    values = sheet(unbound("Gnome", wisdom=wisdom))
    assert (values["low-light vision"], "darksight" in values) == (feet, False)


TALENTS = {
    "endurance": "riding, survival, swimming",
    "strength": "climb, jump",
    "skill": "appraise, disguise, driving, forgery, hide, taunt",
    "intelligence": "bluff, intimidate, job, knowledge",
    "wisdom": "animal training, attentive sight, diplomacy, focus, listen, passive sight",
    "agility": "perform, riding",
    "dexterity": "armor craft, leather craft, silent movement, thief craft, weapon craft",
}
EVERY_TALENT = {name for names in TALENTS.values() for name in names.split(", ")}


def talents_at(bonus, keys, **house_rules):
    values = sheet(keys, **house_rules)
    return {name for name in EVERY_TALENT if values.get(name) == bonus}


@covers(*(f"talent.{stat}" for stat in TALENTS))
@pytest.mark.parametrize("stat", list(TALENTS))
def test_each_stat_helps_its_own_talents(stat):
    keys = unbound(talents=dict.fromkeys(EVERY_TALENT, 1), **{stat: 10})
    assert talents_at(3, keys) == set(TALENTS[stat].split(", "))


@covers("check.talent-untrained", "check.talent-rank-1-4", "check.talent-rank-5-9")
@covers("check.talent-rank-10-plus")
@pytest.mark.parametrize(("rank", "bonus"), [(0, 0), (1, 2), (4, 2), (5, 3), (9, 3), (10, 4)])
def test_the_rank_decides_what_twelve_points_add(rank, bonus):
    assert sheet(unbound(strength=12, talents={"climb": rank})).get("climb", 0) == rank + bonus


@covers("check.talent-negative")
@pytest.mark.parametrize("rank", [0, 10])
def test_a_negative_stat_takes_one_for_each_three_at_any_rank(rank):
    points = [-2, -3, -4, -6, -9, -12, -15]
    values = [sheet(unbound(strength=each, talents={"climb": rank})) for each in points]
    assert [each.get("climb", 0) - rank for each in values] == [0, -1, -1, -2, -3, -4, -5]


def test_riding_takes_the_better_of_its_stats():
    keys = unbound(endurance=5, agility=10, talents={"riding": 1})
    assert sheet(keys)["riding"] == 3
    assert sheet(keys, rulings={"riding-two-stats": "both"})["riding"] == 4


def test_thief_craft_can_be_a_family():
    rulings, keys = {"thief-craft": "family"}, unbound(luck=5, talents={"lockpicking": 2})
    values = sheet(keys, rulings=rulings)
    assert (values["lockpicking"], values["trapping"], "thief craft" in values) == (3, 1, False)
    assert "lockpicking" in broken(keys)


def luck_of(race, class_, luck, **keys):
    """To hit, and to dodge."""
    house_rules = keys.pop("rules", {})
    values, plain = (
        sheet(unbound(race, class_, **each), **house_rules) for each in ({"luck": luck} | keys, {})
    )
    return tuple(values[line] - plain[line] for line in ("unarmed to hit %", "dodge %"))


@covers("luck.racial-hit", "luck.racial-dodge", "luck.other-hit", "luck.other-dodge")
def test_the_two_rates_of_luck():
    innate = [luck_of("Gnome", "Rogue", each) for each in (5, 6, 7, 10, 42)]
    assert innate == [(0, 0), (0, 1), (1, 1), (1, 1), (6, 7)]
    granted = [luck_of("Human", "Rogue", each) for each in (7, 8, 9, 10, 40)]
    assert granted == [(0, 0), (1, 0), (1, 0), (1, 1), (5, 4)]


@covers("luck.racial-stacking", "luck.other-stacking")
def test_luck_does_not_stack_with_a_token_of_two():
    token = {"items": "lucky token"}
    assert luck_of("Gnome", "Rogue", 6, **token) == (2, 1)
    assert luck_of("Human", "Rogue", 10, **token) == (2, 2)
    assert luck_of("Human", "Rogue", 40, **token) == (5, 4)
    rules = {"rulings": {"luck-stacking": "highest"}}
    assert luck_of("Gnome", "Rogue", 10, rules=rules, **token) == (2, 2)


LUCKY = {"appraise", "animal training", "bluff", "disguise", "forgery", "hide", "passive sight"}
LUCKY |= {"silent movement", "thief craft"}


@covers("luck.other-talents", "luck.talent-stacking")
def test_granted_luck_gives_ranks_and_only_the_best_bonus_counts():
    assert talents_at(2, unbound(luck=14)) == talents_at(2, unbound("Gnome", luck=10)) == LUCKY
    innate = unbound("Gnome", "Warrior", luck=10)
    assert talents_at(2, innate) == set()
    assert talents_at(2, innate, rulings={"luck-source": "ranks-for-all"}) == LUCKY
    items = {"cloak": {"luck_talents": {"hide": 3, "bluff": 1}}}
    values = sheet(unbound(luck=10, items="cloak"), items=items)
    assert (values["hide"], values["bluff"]) == (3, 2)


@covers("charm.talent-ranks", "charm.elf-animal-training")
def test_charm_gives_ranks_and_an_elf_one_talent_more():
    social = {"bluff", "diplomacy", "intimidate", "job"}
    assert talents_at(2, built(charm=14)) == social
    assert talents_at(2, built("Elf", endurance=3, charm=10)) == {*social, "animal training"}


def test_bonus_ranks_add_up_and_raise_the_tier():
    keys = unbound(luck=10, charm=10, intelligence=12, talents={"bluff": 1})
    assert sheet(keys)["bluff"] == 5 + 3
    assert sheet(keys, rulings={"bonus-ranks": "bought-only"})["bluff"] == 5 + 2


@covers("luck.sneak-attack")
def test_an_experts_chance_to_sneak_in_plain_sight():
    line = "lucky sneak attack %"
    assert [sheet(unbound(luck=each))[line] for each in (10, 25, 30)] == [-3, 0, 1]
    assert line not in sheet(unbound("Gnome", "Sorcerer", luck=10))
    rules = {"rulings": {"experts": "class"}, "classes": {"Expert": {"luck": "granted"}}}
    assert line not in sheet(unbound(), **rules)
    assert sheet(unbound(class_="Expert"), **rules)[line] == -5
