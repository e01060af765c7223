"""Budgets, caps and levels."""

import pytest

from tests.statpoint.staging import broken, built, covers, hero, sheet, unbound


@covers("creation.starting-values", "creation.point-budget", "core.race")
def test_the_first_points_of_endurance_and_skill_are_free():
    values = sheet(built())
    assert [values[key] for key in ("endurance", "skill", "strength", "charm")] == [1, 1, 0, 0]
    assert sheet(built(endurance=11, wisdom=6))["stat points left"] == 10
    assert "takes 27 stat points, of 26" in broken(built(strength=27))
    assert "race: must be given" in broken({"name": "Hero", "class": "Bard"})


@covers("creation.low-power", "creation.high-power", "creation.point-transfer")
@pytest.mark.parametrize(
    ("power", "points", "moved"), [("standard", 26, 4), ("low", 15, 8), ("high", 40, 10)]
)
def test_each_power_level_has_its_points_and_its_transfer(power, points, moved):
    rulings = {"power-level": power}
    keys = built(strength=points - 10, agility=10 + moved, wisdom=1 - moved, intelligence=-1)
    values = sheet(keys, rulings=rulings)
    assert (values["stat points left"], values["transfer points left"]) == (0, 0)
    assert "creation.point-transfer" in broken(built(wisdom=-moved, skill=0), rulings=rulings)


def test_the_transfer_can_be_for_each_stat_but_never_from_luck_or_charm():
    rulings = {"transfer-limit": "per-stat"}
    assert not broken(built(wisdom=-4, agility=-4), rulings=rulings)
    assert "lowered by 5" in broken(built(wisdom=-5), rulings=rulings)
    assert "charm: cannot go below 0" in broken(built(charm=-1))


@covers("creation.stat-cap")
def test_thirty_is_the_most_at_creation_with_the_race_and_no_limit_later():
    assert sheet(built(strength=30, wisdom=-4))["strength"] == 30
    assert "comes to 31" in broken(built(endurance=31, wisdom=-4))
    assert "comes to 31" in broken(built("Troll", strength=28, wisdom=-4))
    later = {"2": {"stats": {"strength": 3}}}
    assert sheet(built(strength=30, wisdom=-4, levels=later))["strength"] == 33


@covers("creation.minimum-endurance")
def test_endurance_has_to_end_at_one_whatever_lowered_it():
    frail = {"Frail": {"stats": {"endurance": -3}}}
    assert "comes to -1" in broken(built("Elf"))
    assert "comes to 0" in broken(built(endurance=0))
    assert "comes to -2" in broken(built(fail_skills="Frail"), fail_skills=frail)
    assert sheet(built("Elf", endurance=3))["stat points left"] == 24


def test_the_raise_can_be_free_but_gives_no_points():
    rulings = {"endurance-floor": "free"}
    values = sheet(built("Elf"), rulings=rulings)
    assert (values["endurance"], values["stat points left"]) == (1, 26)
    assert "creation.minimum-endurance" in broken(built("Elf", endurance=-1), rulings=rulings)


@covers("progression.stat-points")
def test_level_points_can_be_saved_but_not_borrowed_or_moved():
    assert sheet(built(level=4, levels={"3": {"stats": {"wisdom": 5}}}))["level points left"] == 4
    early = built(level=4, levels={"2": {"stats": {"wisdom": 4}}})
    assert "levels > 2 > stats: takes 4 level points by level 2, of 3" in broken(early)
    assert "only a new character" in broken(built(levels={"2": {"stats": {"wisdom": -1}}}))
    assert "`levels` goes up to 3" in broken(built(level=2, levels={"3": {}}))
    assert sheet(built(), rulings={"level-points": "from-the-first"})["stat points left"] == 29


@covers("stat.skill-talent-points", "core.talent-ranks")
def test_talent_points_follow_skill_as_it_stood_at_each_level():
    keys = built("Troll", skill=9, levels={"3": {"stats": {"skill": 1}}})
    assert sheet(keys)["talent points left"] == 5 + 5 + 6
    assert sheet(keys, rulings={"talent-points-retroactive": "yes"})["talent points left"] == 18
    assert sheet(keys, rulings={"talent-points": 0})["talent points left"] == 1 + 1 + 2
    assert sheet(built(skill=12))["talent points left"] == 4 + 2 + 2  # a human's two
    assert sheet(unbound("Troll", skill=-25))["talent points left"] == 1


def test_bought_ranks_are_capped_by_the_level_at_which_they_were_bought():
    assert "level 1 allows 5" in broken(built(level=2, talents={"hide": 6}))
    assert sheet(built(talents={"hide": 5}, levels={"2": {"talents": {"hide": 1}}}))["hide"] == 6
    assert not broken(built(talents={"hide": 6}), rulings={"rank-cap": 5})


@covers("stat.skill-starting-skills", "stat.skill-starting-skills-cap")
@pytest.mark.parametrize(("skill", "skills"), [(-3, 0), (1, 0), (5, 2), (10, 5), (12, 5)])
def test_skill_buys_up_to_five_skills_at_first(skill, skills):
    assert sheet(built(skill=skill))["skills left"] == skills


def test_later_levels_give_a_skill_each_whatever_skill_has_become():
    keys = built(levels={"2": {"stats": {"skill": 3}, "skills": ["Guard", "Second Wind"]}})
    assert "takes 2 skills, of 1" in broken(keys)
    assert not broken(keys, rulings={"skills-per-level": 2})
    assert "already knows Guard" in broken(built(skill=4, skills=["Guard", "guard"]))


@covers("creation.talent-bonus-applies", "core.equipment")
def test_starting_gold_counts_the_job_as_it_was_at_creation():
    keys = built(intelligence=10, talents={"job": 2}, levels={"2": {"talents": {"job": 3}}})
    assert sheet(keys)["starting gold"] == 50 + 10 * (2 + 2)
    assert sheet(keys, rulings={"starting-gold": 7, "gold-per-job": 2})["starting gold"] == 15
    assert sheet(unbound(intelligence=-30))["starting gold"] == 10
    rich = built(weapons="sword", armor="chain")
    assert "takes 55 gold, of 50" in broken(rich)
    assert not broken(rich | {"gold": 5})
    assert not broken(rich | {"level": 2})


@covers("core.class")
def test_every_violation_is_listed_at_once_and_the_game_master_can_allow_them():
    keys = built("Elf", "Rogue", strength=31, luck=1, shield=True, armor="chain", spells="Mend")
    message = broken(keys)
    for part in ("of 26", "over 30", "at least 1", "level 2", "chain", "shield", "cast Mend"):
        assert part in message
    assert "over 30" in broken(keys | {"weapons": "swrod"})
    assert "Left: stat points -6 of 26" in message
    assert sheet(keys | {"allow": True, "hp": 5})["allowed"] == 7 + 1  # and its hp


@covers("luck.race-access", "luck.class-access")
def test_who_can_buy_luck_and_when():
    later = {"2": {"stats": {"luck": 3}}}
    for race in ("Halfling", "Gnome", "Goblin"):
        assert sheet(built(race, luck=5))["luck"] == 5
    for class_ in ("Rogue", "Bard", "Sorcerer"):
        assert "luck.race-access" in broken(built(class_=class_, luck=1))
        assert not broken(built(class_=class_, luck=1), rulings={"luck-at-creation": "yes"})
        assert sheet(built(class_=class_, levels=later))["luck"] == 3
    assert "luck.class-access" in broken(built(levels=later))


@covers("luck.racial-cap", "luck.cap-raise")
def test_luck_from_a_race_stops_at_ten_unless_something_raises_that():
    assert not broken(built("Gnome", luck=10))
    assert "over 10" in broken(built("Gnome", "Rogue", luck=11))
    assert not broken(built("Gnome", "Rogue", luck=11), rulings={"luck-both-sources": "no-cap"})
    level, feats = {"stats": {"luck": 2}}, {"Blessed": {"gives": {"luck_cap": 2}}}
    assert "comes to 12" in broken(built("Gnome", luck=10, levels={"2": level}))
    blessed = built("Gnome", luck=10, levels={"2": level | {"feats": "Blessed"}})
    assert not broken(blessed, feats=feats)
    assert "over 10" in broken(blessed | {"stats": {"luck": 11}}, feats=feats)


def test_luck_from_a_class_has_no_cap():
    keys = built(class_="Bard", levels={"5": {"stats": {"luck": 12}}})
    assert not broken(keys)
    assert "over 10" in broken(keys, rulings={"class-luck-cap": "ten"})


@covers("charm.access", "charm.cap", "charm.cap-change", "charm.sorcerer")
def test_charm_stops_at_twenty_and_for_a_sorcerer_at_twenty_five():
    assert not broken(built("Troll", charm=20))
    assert "over 20" in broken(built(charm=20, levels={"2": {"stats": {"charm": 1}}}))
    assert "over 18" in broken(built(charm=20), classes={"Warrior": {"charm_cap": -2}})
    sorcerer = built(class_="Sorcerer", charm=25)
    assert not broken(sorcerer)
    assert "over 25" in broken(built(class_="Sorcerer", charm=26))
    assert "over 20" in broken(sorcerer, rulings={"sorcerer-charm": "nothing"})


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"name": "Blob"}, "hp: must be given"),
        (hero(stats={"might": 1}), "might"),
        (hero(stats={"endurance": 1, "Endurence": 2}), "Endurence"),
        (hero(talents={"flying": 1}), "talents: "),
        (hero(weaknesses={"fyre": 1}), "fire"),
        (hero(weapons=["sword", "Sword"]), "one name"),
        (hero(weapons={"name": "sling", "kind": "ranged", "damage": "1d4"}), "needs a `range`"),
        (hero(levels={"1": {}}), "levels"),
        (unbound(endurance=-1), "no hp"),
        (built(weapons={"name": "sword", "to_hit": 99}), "final numbers"),
    ],
)
def test_a_mistake_is_named(keys, message):
    assert message in broken(keys)


@pytest.mark.parametrize(
    ("section", "row", "message"),
    [
        ("skills", {"cost": 1, "condition": "dazed"}, "condition: unknown condition 'dazed'"),
        ("spells", {"cost": 1, "element": "mud"}, "element: unknown element 'mud'"),
        ("feats", {"gives": {"luck_talents": {"hyde": 1}}}, "luck_talents: unknown talent"),
        ("classes", {"spells": "Zap"}, "spells: unknown spell 'Zap'"),
        ("power_levels", {"points": 60, "transfer": 0}, "unknown power level"),
    ],
)
def test_a_mistake_in_a_row_is_named_before_anyone_uses_it(section, row, message):
    assert f"{section} > Odd: {message}" in broken(hero(), **{section: {"Odd": row}})


def test_all_that_is_misspelt_is_named_at_once_and_breaks_no_rule():
    slips = {"armor": "lether", "weapons": "swrd", "skills": "Gard", "talents": {"hyde": 1}}
    keys = built("Hafling", luck=3, levels={"2": {"feats": "Luky"}}, **slips)
    lines = [each for each in broken(keys).splitlines() if "'Side 0'" in each]
    expected = ["Hafling", "levels > 2: feats", "lether", "swrd", "Gard", "hyde"]
    assert [each in line for each, line in zip(expected, lines, strict=True)] == [True] * 6


@pytest.mark.parametrize(
    ("keys", "gift"),
    [
        (built("Halfling", luck=12), {"luck_cap": 2}),
        (built(charm=22), {"charm_cap": 2}),
        (built(luck=1), {"luck": "innate"}),
        (built(talents={"hide": 4, "jump": 4}), {"talent_points": 2}),
    ],
)
def test_an_item_can_change_what_may_be_bought(keys, gift):
    assert broken(keys)
    assert not broken(keys | {"items": "ring"}, items={"ring": gift})


@pytest.mark.parametrize(
    ("keys", "to_hit"),
    [
        (hero(stats={"luck": 16}), 75 + 2),
        (unbound(class_="Warrior", luck=16, weapons="sword"), 80 + 2),
        (built(weapons="sword", items="clover"), 80),
    ],
)
def test_luck_that_the_game_master_gives_is_of_use(keys, to_hit):
    assert sheet(keys, items={"clover": {"stats": {"luck": 16}}})["sword to hit %"] == to_hit


def test_the_ready_rogue_suits_either_reading_of_thief_craft():
    assert not broken({"like": "Rogue"}, rulings={"thief-craft": "family"})


def test_final_numbers_need_the_game_masters_leave():
    assert "(creation.own-numbers)" in broken(built(hp=300))
    assert sheet(built(hp=300, allow="creation.own-numbers"))["hp"] == 300
