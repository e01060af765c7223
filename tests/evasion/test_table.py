"""At the live table, and from one fight to the next."""

import tomllib

import pytest
import tomlkit

from rulewright import Table
from rulewright.testing import encounter
from tests.evasion.staging import (
    DAY,
    STEWARD,
    ailments,
    counts,
    covers,
    dummy,
    fate,
    hero,
    points,
    stage,
)
from tests.table.staging import asked, do, log, refused

QUICK = hero(weapons="dagger", suture_kit=True, first_aid=18)


@pytest.fixture
def table(tmp_path):
    fight = encounter(
        "evasion",
        [QUICK, dummy(name="Pal", dexterity=3)],
        dummy(evasion=10, dexterity=3, weapons="dagger"),
    )
    with Table.start(fight, tmp_path / "save", seed=1) as started:
        yield started


def one(table, name):
    return next(each for each in table.play.fight.combatants if each.name == name)


def test_the_screen_has_counts_and_two_pools(table):
    view = table.view()
    assert [each.what for each in view.agenda if each.who == 0] == ["count 15", "count 5"]
    assert [each.name for each in view.combatants[0].pools] == ["evasion", "hit points"]
    assert view.time_unit == "melee"


def test_someone_who_is_added_has_only_the_counts_that_are_left(table):
    do(table, "control Pal, Dummy tactic", "wait", "wait")
    do(table, "wait")
    assert "count 5" in asked(table)
    do(table, "dice Hero typed", "attack Dummy", "19", "add Giant rat")
    assert "for damage" in asked(table)
    do(table, "1")
    attacks = [line for line in log(table) if line.startswith("Giant rat attacks")]
    assert "on count 5:" in attacks[0]


def test_damage_is_aimed_and_a_location_is_set_healed_and_cured(table):
    foe = one(table, "Dummy")
    do(table, "damage Dummy 19 left leg")
    assert (points(foe), points(foe, "left leg"), ailments(foe)) == (15, -1, ["left leg bleeding"])
    do(table, "set Dummy off arm -6", "cure Dummy left leg bleeding")
    assert ailments(foe) == ["off arm lost", "off arm bleeding", "left leg sutured"]
    assert "heal Dummy 1 left leg" in refused(table, "cure Dummy left leg sutured")
    do(table, "set Dummy off arm 6", "heal Dummy 3 left leg")
    foe = one(table, "Dummy")
    assert (points(foe), points(foe, "left leg"), ailments(foe)) == (18, 2, [])


@pytest.mark.parametrize(
    ("amount", "expected"),
    [(4, (6, 24, 8, "standing")), (19, (0, 15, -1, "standing")), (34, (0, 0, -16, "down"))],
)
def test_correcting_a_killing_blow_reaches_evasion_and_the_location(table, amount, expected):
    do(table, "damage Dummy 40 left leg", f"correct Dummy {amount}")
    foe = one(table, "Dummy")
    assert (points(foe, "evasion"), points(foe), points(foe, "left leg"), fate(foe)) == expected
    assert ("left leg bleeding" in ailments(foe)) == (amount > 18)


def test_after_the_fight_bleeding_goes_on_until_it_is_sutured(table):
    do(table, "damage Pal 9 left leg", "end", "pass 1 minute")
    assert points(one(table, "Pal")) == 14
    assert "left leg" in refused(table, "order Hero tourniquet Pal")
    do(table, "order Hero first aid Pal", "pass 300 days")
    assert (points(one(table, "Pal")), ailments(one(table, "Pal"))) == (14, ["left leg sutured"])


def test_a_long_bleeding_is_told_in_one_line(table):
    do(table, "set Pal max hit points 9000", "damage Pal 3001 left leg", "end", "pass 2 hours")
    assert log(table)[-1] == f"Pal bleeds for {719 // 3}, leaving hit points {5999 - 719 // 3}"
    do(table, "pass 100 days")
    assert fate(one(table, "Pal")) == "dead"


def test_checks_roll_under_a_score(table):
    do(table, "dice all typed", "end", "check Hero health +2", "12")
    assert "passes" in log(table)[-1]
    do(table, "opposed Hero dexterity Pal dexterity", "11", "3")
    assert log(table)[-1] == "Hero gives way to Pal"


@covers("core.rest")
@pytest.mark.parametrize(
    ("rulings", "melees", "expected"),
    [
        ({}, 59, (0, 14, 1)),
        ({}, 60, (8, 14, 1)),
        ({"evasion-rest": 11}, 60, (0, 14, 1)),
        ({}, 2 * DAY, (9, 16, 3)),
        ({"daily-healing": 3}, 2 * DAY, (10, 20, 7)),
    ],
)
def test_rest_restores_evasion_soon_and_hit_points_slowly(rulings, melees, expected):
    lost = {"evasion": 10, "hit points": 6, "left leg": 6}
    who, _ = stage(hero(lost=lost), dummy(), **rulings)
    STEWARD.rest(who, melees, 0)
    assert (points(who, "evasion"), points(who), points(who, "left leg")) == expected


def test_wounds_go_through_a_campaign_into_the_next_fight(tmp_path):
    tough = {"hit_points": 24, "evasion": 0, "resistance": 30}
    members = [hero(first_aid=25), *(hero(name=name, **tough) for name in ("Ann", "Bo", "Cy"))]
    party = tmp_path / "party.toml"
    party.write_text(tomlkit.dumps({"system": "evasion", "member": members}))
    with Table.start(party, tmp_path / "first", seed=1) as table:
        do(table, "damage Ann 16 left leg", "order Hero tourniquet Ann")
        do(table, "damage Bo 12 off arm", "order Hero reattach Bo")
        do(table, "damage Cy 24 torso", "pass 8 melees", "record")
    ann = tomllib.loads(party.read_text())["member"][1]
    wound = {"care": "tourniquet", "next_blood": 173, "tourniquet_tried": True, "severed": True}
    assert ann["wounds"] == {"left leg": wound}
    with Table.start(party, tmp_path / "second", seed=1) as table:
        ann, bo, cy = table.play.fight.combatants[1:]
        assert ailments(ann) == ["left leg lost", "left leg tied"]
        assert (points(cy), fate(cy)) == (-2, "down")
        do(table, "pass 2 melees")
        assert points(cy) == -3
        do(table, "pass 170 melees")
        assert points(ann) == 8
        do(table, "pass 1 melee")
        assert points(ann) == 7
        do(table, "rest Bo 19 days")
        assert ailments(bo) == ["off arm reattached"]
        do(table, "pass 1 day")
        assert ailments(bo) == []


@pytest.mark.parametrize("rests", [["rest Pal 5 days"], ["rest Pal 1 day"] * 5])
def test_a_long_rest_closes_a_wound_on_the_day_that_it_heals(table, rests):
    do(table, "set Pal max hit points 300", "damage Pal 102 left leg", "end")
    do(table, "set Hero first_aid 25", "set Hero suture_kit false")
    do(table, "order Hero tourniquet Pal", *rests)
    pal = one(table, "Pal")
    # The leg is at -2. The 96th half hour ends just after the second day has closed it.
    assert (points(pal), points(pal, "left leg"), ailments(pal)) == (198 - 95 + 5, 3, [])


def test_initiative_is_set_or_rolled_again_with_real_dice(table):
    do(table, "initiative Hero 12")
    assert counts(one(table, "Hero")) == [12, 2]
    do(table, "cure Pal surprised", "dice Pal typed", "initiative Pal", "20")
    assert counts(one(table, "Pal")) == [18, 8]
    do(table, "end")
    assert "the fight is over" in refused(table, "initiative Hero")


def test_a_new_initiative_gives_no_count_that_is_past(table):
    do(table, "cure Pal surprised", "initiative Pal 14", "attack Dummy")
    do(table, "initiative Hero 15", "initiative Pal 20")
    assert (counts(one(table, "Hero")), counts(one(table, "Pal"))) == ([5], [10])


def test_one_whose_last_turns_are_lost_can_give_first_aid_in_the_next_melee(table):
    do(table, "control Pal, Dummy tactic", "damage Pal 9 left leg", "attack Dummy")
    do(table, "initiative Hero 30", "first aid Pal")
    assert "Hero gives First Aid to Pal's left leg on count 15" in log(table)


def test_a_check_takes_a_score_or_a_number_but_not_both(table):
    assert "under its own strength" in refused(table, "check Hero strength 15")


def test_a_coma_is_only_for_one_who_has_no_hit_points(table):
    assert "ends above 0 hit points" in refused(table, "condition Pal coma")
    do(table, "set Pal hit points 0", "condition Pal coma")
    assert "Pal is in a coma" in log(table)


@pytest.mark.parametrize(("melees", "left"), [(DAY // 3 - 1, 1), (DAY // 3, 3)])
def test_a_nights_rest_fills_a_pool_of_the_house_rules(melees, left):
    who, _ = stage(hero(lost={"grit": 2}), dummy(), tables={"pools": {"grit": {"size": 3}}})
    STEWARD.rest(who, melees, 0)
    assert points(who, "grit") == left
