"""A day's attrition, against arithmetic and against the live table's own way through a campaign."""

import json
import shutil
import tomllib

import pytest
from click.testing import CliRunner

import rulewright
from rulewright import RulewrightError, Table
from rulewright.cli.main import main
from tests.lab.staging import EXAMPLES, SYSTEMS, example, one_blow

QUICKLY = {"seed": 1, "workers": 1, "resume": False}


def toll(hits=20, name="Rat", party=("Hero",), **keys):
    """The foe strikes first, once, for 1 of the hero's 2 hit points. Then the hero drops it."""
    hero = {"hit_points": 2, "armor_class": 21, "to_hit": 20, "damage": "1"}
    foe = {"name": name, "hit_points": 1, "armor_class": 1, "to_hit": hits, "damage": "1"}
    sides = [
        {"name": "Party", "member": [{"name": each} | hero for each in party]},
        {"name": "Foes", "member": foe | {"initiative": 1}},
    ]
    return rulewright.parse_encounter({"system": "plain", "side": sides} | keys, name)


def through(finding):
    return [each["through"].value for each in finding.answer["encounters"]]


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ([], 0),
        (["rest 7 hours"], 0),
        (["pass 8 hours"], 0),
        (["8 hours"], 1),
        (["Rest 1 night"], 1),
    ],
)
def test_wounds_carry_over_unless_a_rest_heals_them(between, expected):
    assert through(rulewright.day([toll(), *between, toll()], fights=3, **QUICKLY)) == [1, expected]


def test_its_figures_cover_the_arithmetic():
    """Each foe wounds half of the time, and the second wound ends the day."""
    answer = rulewright.day([toll(10)] * 3, fights=600, **QUICKLY).answer
    _, second, third = answer["encounters"]
    for figure, truth in [
        (second["through"], 3 / 4),
        (answer["through"], 1 / 2),
        (third["won_if_reached"], 2 / 3),
        (second["left"]["Health"], 3 / 2),
        (third["left"]["Hero: hit points"], 4 / 3),
    ]:
        assert abs(figure.value - truth) < 1.5 * figure.margin < 0.1


def test_one_who_sits_out_a_fight_keeps_its_wounds_and_rests_all_the_same():
    both, alone = toll(party=["Hero", "Page"]), toll(0, party=["Page"])
    for pause, left in [("pass 1 hour", 1), ("rest 8 hours", 2)]:
        last = rulewright.day([both, alone, pause, both], fights=2, **QUICKLY).answer["encounters"][
            2
        ]
        assert last["left"]["Hero: hit points"].value == left


def test_a_day_is_compared_with_and_without_rest_and_with_itself():
    def versus(**other):
        steps = [toll(), toll(name="Bat")]
        return rulewright.day(steps, rest="8 hours", fights=9, **other, **QUICKLY).answer[
            "difference"
        ]

    assert versus(versus_rest="none").value == -1
    assert versus(versus="Bat.damage=2").value == -1
    same = versus(versus_rest="8 hours")
    assert (same.low, same.value, same.high) == (0, 0, 0)


def test_a_condition_that_only_the_first_fight_defines_goes_along():
    rules = {"conditions": {"cursed": {"armor_class": -20}}}
    first = rulewright.change(toll(-20, rules=rules), "Hero.conditions=cursed")
    second = rulewright.change(toll(0), "Rat.damage=2")
    assert through(rulewright.day([first, second], fights=3, **QUICKLY)) == [1, 0]


@pytest.mark.parametrize("system", [*SYSTEMS, "duelist", "ironhold", "neon"])
def test_the_first_fights_are_those_of_simulate_and_the_party_is_the_worse_for_them(system):
    duel = example(f"{system}/duel")
    first, second = rulewright.day([duel, duel], fights=20, **QUICKLY).answer["encounters"]
    assert second["reached"] == rulewright.simulate(duel, 20, seed=1).wins[duel.lineup.sides[0]]
    assert second["left"]["Health"].value < first["left"]["Health"].value


def test_the_party_starts_as_it_would_after_rest_and_record_at_the_table(tmp_path):
    """With foes that can do no harm, so that the table's other dice change nothing."""
    shutil.copytree(EXAMPLES / "campaign", tmp_path / "campaign")
    shutil.copytree(EXAMPLES / "segment", tmp_path / "segment")
    party, wolves = (tmp_path / "campaign" / name for name in ("party.toml", "wolves.toml"))
    party.write_text(party.read_text().replace("body_lost = 3", "body_lost = 9\ndodge_lost = 14"))
    wolves.write_text(wolves.read_text() + 'conditions = ["unconscious"]\n')
    fight = rulewright.load_encounter(wolves)
    left = rulewright.day([fight, "rest 2 nights", fight], fights=2, **QUICKLY).answer["encounters"]
    with Table.start(fight, tmp_path / "a.fight", 1) as table:
        for command in ["auto end"] * (not table.play.fight.is_over) + ["rest 2 nights", "record"]:
            table.do(command)
    pools = rulewright.load_encounter(wolves).start().combatants[0].pools()
    assert [left[1]["left"][f"Orthus: {x.name}"].value for x in pools] == [x.value for x in pools]
    assert left[1]["left"]["Orthus: Body"].value > left[0]["left"]["Orthus: Body"].value


def test_daily_uses_stay_spent_until_a_night_has_passed():
    wolves = example("campaign/wolves")
    uses = [
        rulewright.day([wolves, rest, wolves], fights=6, **QUICKLY)
        .answer["encounters"][1]["left"]["Orthus: Kia uses"]
        .value
        for rest in ("1 hour", "1 night")
    ]
    assert uses[0] < 0.5 < uses[1]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["rest 1 hour", toll()], "starts with an encounter"),
        ([toll(), "rest a while"], "such as `rest 1 hour`"),
        ([toll(), "rest 1 fortnight"], "unknown unit 'fortnight'"),
        ([toll(), "rest 9999 days"], "too long"),
        ([toll(), toll(party=["Stranger"])], "nobody of the party .Hero."),
        ([toll(), example("segment/duel")], "is for segment, and the day began in plain"),
        ([toll()] * 31, "from 1 to 30"),
    ],
)
def test_a_day_that_makes_no_sense_is_refused(steps, message):
    with pytest.raises(RulewrightError, match=message):
        rulewright.day(steps, fights=2, **QUICKLY)


def test_the_command_takes_times_without_quotes():
    duel = str(EXAMPLES / "plain/duel.toml")
    words = ["day", duel, "pass", "1", "minute", "rest", "8", "hours", duel, "--days", "20"]
    document = json.loads(CliRunner().invoke(main, [*words, "--json"]).stdout)
    assert "then pass 1 minute, then rest 8 hours, then" in document["record"]["settings"]["day"]
    assert document["days"] == 20
    assert document["encounters"][1]["left"]["Health"]["value"] == 20


def test_the_party_is_the_campaign_s_even_if_it_is_second_and_there_are_changes():
    folder = EXAMPLES / "campaign"
    wolves = tomllib.loads((folder / "wolves.toml").read_text())
    swapped = rulewright.parse_encounter(wolves | {"side": wolves["side"][::-1]}, folder=folder)
    finding = rulewright.day([swapped], changes="time_limit=500", fights=2, seed=1, workers=1)
    assert finding.record.settings["side"] == "Party"


def test_another_rest_leaves_the_time_after_the_last_fight():
    steps = [one_blow(), "rest 1 hour", one_blow(), "pass 2 hours"]
    finding = rulewright.day(steps, versus_rest="none", fights=2, seed=1, workers=1)
    assert finding.record.settings["versus"] == "One blow, then One blow, then pass 2 hours"
