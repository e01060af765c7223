import pytest

import rulewright
from tests.lab.staging import ann_wins, example, one_blow

QUICKLY = {"seed": 1, "workers": 1, "resume": False}


def test_it_finds_the_one_ruling_that_matters_and_sums_up_the_rest():
    """Who goes first wins two times in three. In a duel, no tactic has a choice to make."""
    finding = rulewright.sensitivity(one_blow(), fights=400, **QUICKLY)
    (effect,) = finding.answer["effects"]
    assert (effect["factor"], effect["setting"], effect["within_noise"]) == (
        "ties",
        "last-side",
        False,
    )
    assert effect["difference"].low < 1 - 2 * ann_wins() < effect["difference"].high
    assert {"ties = first-side", "tactic of Bo = look-ahead"} < set(finding.answer["idle"])
    assert "7 more changed none of 400 fights" in finding.tables[0].note
    assert finding.charts[0].steps == ["ties: last-side"]


def test_intervals_are_wider_than_those_of_a_single_comparison():
    (effect,) = rulewright.sensitivity(one_blow(), fights=100, **QUICKLY).answer["effects"]
    alone = rulewright.compare(one_blow(), "ties=last-side", fights=100, **QUICKLY)
    single, widened = alone.answer["difference"]["Ann"], effect["difference"]
    assert widened.low < single.low < single.value == widened.value < single.high < widened.high


@pytest.mark.parametrize("system", ["evasion", "plain"])
def test_each_invented_ruling_is_tried_and_no_other(system):
    duel = example(f"{system}/duel")
    answer = rulewright.sensitivity(duel, only="rulings", fights=2, **QUICKLY).answer
    tried = [*answer["idle"], *answer["refused"], *(each["factor"] for each in answer["effects"])]
    invented = {
        id
        for id, ruling in duel.lineup.game.book.rulings.items()
        if ruling.source == "invented" and not ruling.is_switch and len(ruling.choices) != 1
    }
    assert {each.split(" = ")[0] for each in tried} == invented


def test_what_cannot_be_tried_is_named():
    crowd = rulewright.change(one_blow(), "Bo.count=40")
    finding = rulewright.sensitivity(crowd, only="tactics", fights=2, **QUICKLY)
    assert "more than 40" in finding.answer["refused"]["tactic of Ann = look-ahead"]
    assert "tactic of Ann = look-ahead" in finding.warnings[-1]


def test_looking_ahead_gets_fewer_fights_in_a_crowd():
    told = []
    crowd = rulewright.change(one_blow(20, 20), "Bo.count=7")
    rulewright.sensitivity(crowd, only="tactics", progress=told.append, **QUICKLY)
    assert (told[-1].stage, told[-1].total) == ("Looking ahead", 3 * 250)
