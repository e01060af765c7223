"""Faults that users of other trackers have met. Those about dice are in tests/dice."""

import pytest

from rulewright import Table, parse_encounter, simulate
from tests.segment.staging import hero
from tests.table.staging import body, conditions, do, duel, plain, soldier, state, turn

BLINDNESS = {"conditions": {"blinded": {"to_hit": -4}}}


def three(**keys):
    """A, B and C, who go in that order and never hit."""
    a, b, c = (soldier(name, initiative=9 - i, to_hit=-20) for i, name in enumerate("ABC"))
    return plain(a, [b, c], rules=BLINDNESS, **keys)


def turns(table, count):
    order = []
    for _ in range(count):
        order.append(turn(table))
        do(table, "auto")
    return order


@pytest.mark.parametrize(("ties", "first"), [("last-side", "Monster"), ("first-side", "Hero")])
def test_an_edited_initiative_obeys_the_rule_for_ties(start, ties, first):
    sides = soldier("Hero", initiative=3), soldier("Monster", initiative=15)
    table = start(plain(*sides, rulings={"ties": ties}), "set hero initiative 15")
    assert turn(table) == (first, 1)


def test_no_change_of_initiative_gives_a_second_turn_or_takes_one_away(start):
    table = start(three(), "auto", "set a initiative 0", "set c initiative 20")
    assert turns(table, 5) == [("C", 1), ("B", 1), ("C", 2), ("B", 2), ("A", 2)]


@pytest.mark.parametrize("leaving", ["remove c", "damage c 99"])
def test_when_the_last_in_the_order_goes_on_its_turn_the_next_round_begins(start, leaving):
    table = start(three(), "auto 2", leaving)
    assert turns(table, 3) == [("A", 2), ("B", 2), ("A", 3)]


def test_removing_someone_who_has_acted_skips_nobody(start):
    table = start(three(), "add a", "auto 3", "remove b")
    assert turns(table, 2) == [("C", 1), ("A", 2)]


def blinded_at_each_turn(table, count):
    seen = []
    for _ in range(count):
        seen.append(
            (*turn(table), [each.name for each in table.view().combatants if each.conditions])
        )
        do(table, "auto")
    return seen


def test_a_condition_ends_as_the_named_turn_begins_and_not_with_the_round(start):
    table = start(three(), "auto", "condition c blinded until c 2", "auto 2")
    assert blinded_at_each_turn(table, 3) == [("A", 2, ["C"]), ("B", 2, ["C"]), ("C", 2, [])]


def test_each_of_two_with_one_initiative_keeps_its_effect_until_its_own_turn(start):
    table = start(three(), "set a, b initiative 14", "condition a blinded until a", "auto")
    do(table, "condition b blinded until b", "auto 2")
    assert blinded_at_each_turn(table, 2) == [("A", 2, ["B"]), ("B", 2, [])]


def test_a_condition_still_ends_if_the_one_whose_turn_it_waits_for_is_gone(start):
    table = start(three(), "condition a blinded until b 2", "remove b", "auto 2")
    assert blinded_at_each_turn(table, 2) == [("A", 2, ["A"]), ("C", 2, [])]


def test_undo_brings_back_a_condition_that_ran_out_with_the_time_that_it_had(start):
    table = start(duel(), "control dummy tactic", "condition hero pained for 7", "wait 9")
    assert conditions(table, "Hero") == {}
    do(table, "undo")
    assert conditions(table, "Hero") == {"pained": 7}


def test_every_creature_that_was_made_and_edited_is_there_after_a_restart(start):
    table = start(three())
    for number in range(1, 31):
        do(table, f"add b as Beast{number}x", f"set Beast{number}x max hit points {number}")
    with Table.open(table.save.path) as reopened:
        beasts = reopened.view().combatants[3:]
    assert [(each.name, each.pools[0].highest) for each in beasts] == [
        (f"Beast{number}x", number) for number in range(1, 31)
    ]


def test_a_fraction_is_the_same_after_a_restart(start):
    table = start(duel({"move": 40}), "modify hero Fleet multiply_move 1.25")
    with Table.open(table.save.path) as reopened:
        assert state(reopened)["modifiers"]["Fleet"]["multiply_move"] == 1.25
        assert do(reopened, "why hero move").startswith("Hero, move: 50")


def test_copies_of_one_creature_each_have_their_own_state(start):
    table = start(plain(soldier("Ann"), soldier("Goblin", count=5), rules=BLINDNESS))
    do(table, "damage gob 2, gob 4 5", "condition gob 3 blinded", "set gob 5 max hit points 9")
    names = [f"Goblin {number}" for number in range(1, 6)]
    assert [body(table, name) for name in names] == [20, 15, 20, 15, 9]
    assert [len(conditions(table, name)) for name in names] == [0, 0, 1, 0, 0]


def test_play_changes_only_the_copy_in_the_fight(start):
    rules = {"creatures": {"Wolf": soldier("Wolf")}}
    table = start(plain(soldier("Ann"), soldier("Orc"), rules=rules), "add wolf")
    do(table, "set wolf max hit points 50", "damage wolf 45", "add wolf")
    assert (body(table, "Wolf"), body(table, "Wolf 2")) == (5, 20)


@pytest.mark.parametrize("tactic", ["nearest", "weakest"])
@pytest.mark.parametrize("names", [("Party", "Foes"), ("Foes", "Party")])
def test_identical_teams_win_equally_often_and_the_report_names_their_tactics(
    fights_to_sample, tactic, names
):
    sides = [{"name": name, "tactic": tactic, "member": hero(body=10, count=2)} for name in names]
    twins = parse_encounter({"system": "segment", "side": sides})
    report = simulate(twins, fights_to_sample // 2, seed=1 + names.index("Party"))
    decided = sum(report.wins.values())
    assert abs(report.wins["Party"] - decided / 2) < 2 * decided**0.5
    assert report.tactics == {"Party": tactic, "Foes": tactic}
