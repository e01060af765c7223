"""`why`, `rule`, `odds` and `forecast`."""

import pytest

from rulewright import Table
from rulewright.table import outlook
from tests.segment.staging import weapon
from tests.table.staging import SKIRMISH, TO_THE_ROLL, do, duel, log, plain, refused, soldier, state


def test_why_gives_the_parts_of_a_number_as_it_is_now(start):
    said = do(start(duel(), "condition hero pained"), "why hero armor")
    assert said.splitlines()[:4] == [
        "Hero, armor class: 13",
        ">Part | From | Rule",
        "+14 | given | character.armor-class",
        "-1 | pained | condition.pained",
    ]


def test_why_gives_the_hits_behind_a_pool(start):
    said = do(start(duel(), *TO_THE_ROLL, "12 4"), "why dummy body")
    assert said.startswith("Dummy, body: 94 of 100")
    assert said.endswith("Dummy loses 6 Body, leaving Dodge 0, Body 94")


def test_why_explains_a_past_roll_even_after_a_restart(start):
    table = start(duel(), *TO_THE_ROLL, "=17 4", "attack", "miss")
    number = next(line.number for line in table.lines_backwards() if "[12]" in line.text)
    with Table.open(table.save.path) as reopened:
        assert do(reopened, f"why {number}").splitlines()[1:3] == [
            "  Hero, 1d20 to hit (+5 against Dummy, AC 14): 12, worked back from a total",
            "  core.to-hit: " + table.play.fight.game.rules["core.to-hit"].text,
        ]
    assert refused(table, "why 999") == "there is no line 999"


@pytest.mark.parametrize("name", ["critical hit", "core.critical-hit", "crit-effect"])
def test_rule_shows_the_rulings_that_touch_it_as_they_stand(start, name):
    said = do(start(duel(), "ruling crit-effect rolled"), f"rule {name}")
    assert said.startswith("critical hit (core.critical-hit): A natural 20")
    assert "Ruling crit-effect (invented), now rolled." in said


def test_the_odds_of_an_attack_are_exact_and_from_the_present_state(start):
    table = start(plain(soldier("Ann"), soldier("Orc")), "set orc hit points 7")
    # It hits on 11 faces in 20, for a mean of 6.5, and half of its hits do 7 or more.
    assert do(table, "odds").splitlines()[1:] == [
        "attack | 55.0% | 0.0% | 3.58 | 27.5% | 0.0% | ",
        "These are exact.",
    ]


def test_odds_list_combinations_only_on_request(start):
    table = start(duel({"feats": "Kia"}))
    assert ["sword, Kia, called shot" in do(table, each) for each in ("odds", "odds all")] == [
        False,
        True,
    ]


def test_odds_past_the_budget_are_sampled_and_marked(start):
    orc = soldier("Orc", hit_points=99_999)
    table = start(plain(soldier("Ann", damage=f"1d{2 * outlook.MOST_PATHS}"), orc))
    grid, note = table.do("odds").parts
    assert grid.rows[0][1].startswith("~")
    assert float(grid.rows[0][1].strip("~%")) == pytest.approx(55, abs=4)
    assert note.startswith("~ marks what is sampled")


def test_the_odds_of_each_answer_count_the_dice_that_have_been_rolled(start):
    table = start(duel({"feats": "Kia"}, {"body": 9}), *TO_THE_ROLL, "15")
    # Kia does 10. Without it 1d8+2 drops the dummy on 7 or 8, and takes at most its 9 Body.
    assert do(table, "odds").splitlines()[1:3] == [
        "yes | Dummy | 9.00 | 100.0%",
        "no | Dummy | 6.38 | 25.0%",
    ]


def test_a_forecast_starts_from_the_middle_of_an_action(start):
    ann, orc = soldier("Ann", hit_points=1), soldier("Orc", hit_points=1, to_hit=20)
    table = start(plain(ann, orc), "dice ann typed", "attack")
    share = float(table.do("forecast 2000").parts[0].rows[0][1].split("%")[0])
    assert share == pytest.approx(55, abs=4)  # Ann has one attack
    assert do(table, "10", "forecast 50").splitlines()[1].startswith("Side 0 wins | 100.0%")


def test_odds_and_forecasts_do_not_disturb_the_dice(start):
    quiet, curious = start(SKIRMISH), start(SKIRMISH)
    for _ in range(3):
        do(quiet, "auto 15")
        do(curious, "auto 15", "forecast 3", "odds sella poacher", "options")
    assert (state(curious), log(curious)) == (state(quiet), log(quiet))


def test_a_forecast_of_one_fight_does_not_foretell_the_real_one(start):
    coin = {"body": 1, "armor_class": 16, "weapon": weapon()}
    agreements = 0
    for seed in range(40):
        table = start(duel(coin, coin | {"weapon": weapon(initiative=9)}), seed=seed)
        foretold = table.do("forecast 1").parts[0].rows[0][1].startswith("100")
        do(table, "auto end")
        agreements += foretold == (table.view().winner == "Side 0")
    assert agreements < 35
