"""The live table, and what tactics do."""

from pathlib import Path

import pytest

import rulewright
from rulewright.engine.combatant import DEAD, DOWN
from rulewright.errors import InputError
from rulewright.testing import encounter, play
from tests.combo.staging import (
    act,
    covers,
    dummy,
    hero,
    log,
    placed,
    stage,
    using,
)

EXAMPLES = Path(__file__).parents[2] / "examples" / "combo"


def test_a_combo_is_used_by_name_and_its_kill_can_be_corrected(tmp_path):
    keys = using("Attack", "Extra Attack", abilities={"dexterity": 30})
    setup = encounter("combo", keys, [dummy(), dummy("Other")])
    with rulewright.Table.start(setup, tmp_path / "save", 1) as table:
        for command in ["dice hero typed", "never hero split", "go dummy", "4", "8", "1"]:
            table.do(command)
        assert table.play.fight.combatants[1].is_dying
        table.do("correct dummy 5")
        foe = table.play.fight.combatants[1]
        assert (foe.wounds, foe.is_standing) == (1, True)
        for command in ["damage dummy 8 nonlethal", "end", "rest all 8 hours"]:
            table.do(command)
        foe = table.play.fight.combatants[1]
        assert (foe.wounds, foe.is_standing) == (1, True)


def test_the_dead_stay_dead_in_a_campaign(tmp_path):
    file = tmp_path / "campaign.toml"
    file.write_text('system = "combo"\n[[member]]\nname = "Ada"\nlike = "Archer"\n')
    with rulewright.Table.start(file, tmp_path / "first", 1) as table:
        for command in ["dice ada typed", "damage ada 9", "pass 1 minute", *"1111", "record"]:
            table.do(command)
    with rulewright.Table.start(file, tmp_path / "second", 1) as table:
        table.do("rest ada 2 days")
        assert table.play.fight.combatants[0].fate == DEAD
        table.do("set ada consciousness 1")
        table.do("damage ada 8")
        assert table.play.fight.combatants[0].is_dying


@covers("condition.dead")
def test_one_who_is_recorded_as_dead_starts_so():
    _, foe, _ = stage(hero(), [dummy(lost={"Consciousness": 1}, conditions="dead"), dummy("Other")])
    assert foe.fate == DEAD


@pytest.mark.parametrize(("condition", "fate"), [("dead", DEAD), ("stable", DOWN)])
def test_a_condition_of_the_unconscious_fells(tmp_path, condition, fate):
    with rulewright.Table.start(encounter("combo", hero(), dummy()), tmp_path / "save", 1) as table:
        table.do(f"condition dummy {condition}")
        assert table.play.fight.combatants[1].fate == fate


def test_wounds_are_set_as_toughness_lost(tmp_path):
    with rulewright.Table.start(encounter("combo", hero(), dummy()), tmp_path / "save", 1) as table:
        with pytest.raises(InputError):
            table.do("set dummy wounds 2")
        table.do("set dummy toughness lost 2")
        assert table.play.fight.combatants[1].wounds == 2


def test_a_jump_with_no_map_needs_nobody_to_jump_at(tmp_path):
    with rulewright.Table.start(encounter("combo", hero(), dummy()), tmp_path / "save", 1) as table:
        for command in ["end", "dice hero typed", "order hero jump", "yes", "5"]:
            table.do(command)
        assert table.play.fight.combatants[0].leapt == 2_500


def test_a_tactic_takes_the_first_combo_that_it_can_use():
    combos = {"Onset": ["Charge", "Attack"], "Twice": ["Attack", "Extra Attack"]}
    who, _ = placed(hero("Extra Attack", combos=combos), dummy(speed=0), 7)
    play(who, 2, initiative=[6, 1], to_hit=[1, 1, 1])
    assert [each for each in log(who).splitlines() if " uses " in each] == [
        "Hero uses Onset on Dummy",
        "Hero uses Twice on Dummy",
    ]


def test_a_house_rule_works_within_a_combo():
    rules = {"feats": {"Keen": {"damage": 2}}}
    who, foe = stage(using("Punch", "Attack", feats="Keen"), dummy(), rules=rules)
    act(who, "Go", foe, to_hit=[4, 4], damage=[1, 1])
    assert log(who).count("+2 Keen") == 2


def test_the_examples_are_legal():
    assert [problem for each in EXAMPLES.glob("*.toml") for problem in rulewright.check(each)] == []
