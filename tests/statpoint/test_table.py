"""At the live table, and between fights."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import tomlkit

from rulewright import Table
from rulewright.files.encounters import load_party
from rulewright.testing import encounter
from tests.statpoint.staging import built, covers, dummy, hero, left
from tests.table.staging import asked, conditions, refused
from tests.table.staging import do as told


@contextmanager
def table_for(*sides, **house_rules):
    setup = encounter("statpoint", *sides, rules=house_rules)
    with (
        tempfile.TemporaryDirectory() as folder,
        Table.start(setup, Path(folder) / "save", seed=1) as table,
    ):
        yield table


def do(table, *commands):
    told(table, *commands)
    return table.play.fight.combatants


@pytest.mark.parametrize(
    ("rolls", "lost"),
    [
        (["75 4", "11", "6"], 4),
        (["76"], 0),
        (["00"], 0),
        (["miss"], 0),
        (["hit", "pass"], 0),
        (["hit 7", "fail", "fail"], 7),
        (["1", "fail", "5", "4"], 8),
        (["critical", "fail", "4"], 8),
    ],
)
def test_people_type_each_d100_or_call_its_outcome(rolls, lost):
    with table_for(hero(critical=5), dummy(dodge=10)) as table:
        _, foe = do(table, "dice all typed", "attack dummy", *rolls)
        assert (left(foe), table.play.whose_turn) == (100 - lost, foe)


def test_a_ready_character_keeps_its_class_at_the_table():
    with table_for({"like": "Warrior"}, dummy()) as table:
        assert "+5 Warrior" in told(table, "sheet warrior")


def test_a_hit_is_corrected_with_its_weakness_and_defense():
    with table_for(hero(), dummy(defense=2, weaknesses={"fire": 50})) as table:
        assert left(do(table, "damage dummy 10 fire")[1]) == 87
        assert left(do(table, "correct dummy 4")[1]) == 96
        assert left(do(table, "damage dummy 3 unreduced")[1]) == 93


@covers("charm.gm-veto")
@pytest.mark.parametrize("commands", [["woo dummy"], ["end", "opposed hero charm dummy focus"]])
def test_the_game_master_is_asked_before_anyone_is_wooed(commands):
    with table_for(hero(stats={"charm": 30, "agility": 400}), dummy()) as table:
        do(table, *commands)
        assert "Can that one be charmed?" in asked(table)
        assert "Hero woos Dummy" in told(table, "yes")


def test_the_game_master_can_let_a_beast_be_wooed_and_end_it():
    charmer, beast = hero(stats={"charm": 30, "agility": 400}), dummy(intelligent=False)
    with table_for(charmer, beast, rulings={"charm-effect": "spares"}) as table:
        assert "not intelligent" in refused(table, "woo dummy")
        do(table, "force woo dummy", "yes")
        assert conditions(table, "Dummy") == {"wooed": None}
        do(table, "cure dummy wooed")
        assert conditions(table, "Dummy") == {}


def test_a_check_can_be_percentile_and_have_another_usual_difficulty():
    rulings = {"check-die": "d100", "usual-difficulty": 10}
    with table_for(hero(stats={"wisdom": 8}), dummy(), rulings=rulings) as table:
        do(table, "end", "dice hero typed")
        assert "passes" in told(table, "check hero wisdom", "48")
        assert "fails" in told(table, "check hero wisdom", "47")


@covers("core.recovery")
@pytest.mark.parametrize(
    ("commands", "pools", "fallen"),
    [
        (["rest 9 minutes"], (50, 0, 0), 0),
        (["pass 5 minutes", "pass 5 minutes"], (52, 9, 1), 0),
        (["rest 1 hour +3"], (65, 9, 6), 3),
        (["rest 1 night"], (100, 9, 90), 100),
    ],
)
def test_time_brings_regeneration_and_a_night_everything(commands, pools, fallen):
    keys = {"regeneration": 2, "magic_regeneration": 1, "special": 9, "magic": 90}
    party = [hero(**keys, lost={"hp": 50, "special": 9, "magic": 90})]
    with table_for([*party, hero(name="Ann", **keys, lost={"hp": 100})], dummy()) as table:
        who, ann, _ = do(table, "end", *commands)
        assert (tuple(pool.value for pool in who.pools()), left(ann)) == (pools, fallen)


def test_whoever_ends_a_fight_can_act_again_after_it():
    healer = hero(at=[0, 0], special=9, skills="Second Wind", lost={"hp": 1})
    with table_for(healer, dummy(at=[1, 0], hp=1)) as table:
        assert left(do(table, "attack dummy hit 5", "order hero use second wind")[0]) == 100


def test_a_new_level_is_recorded_with_the_wounds(tmp_path):
    party = {"system": "statpoint", "member": [built(endurance=5)]}
    (tmp_path / "party.toml").write_text(tomlkit.dumps(party))
    with Table.start(tmp_path / "party.toml", tmp_path / "save") as table:
        do(table, "damage hero 4", "set hero levels.2.stats.endurance 2", "dice hero typed")
        do(table, "check hero focus")
        assert "still waiting" in refused(table, "record")
        do(table, "10", "record")
    setup = load_party(tmp_path / "party.toml")
    values = setup.sheets()[0].values
    assert (values["level"], values["hp"], values["level points left"]) == (2, 21, 1)
    assert left(setup.start().combatants[0]) == 17


def test_the_players_learn_of_a_correction_but_of_no_pool(tmp_path):
    with table_for(hero(), dummy(defense=2)) as table:
        do(table, "attack dummy hit 9", "correct dummy 4", f"export players {tmp_path / 'log.md'}")
    log = (tmp_path / "log.md").read_text()
    assert "Dummy is hurt\n- An earlier hit on Dummy is corrected to 4 damage" in log
    assert "93" not in log


def test_a_spell_with_no_damage_has_no_critical():
    spells = {"Hex": {"cost": 0, "attacks": 1, "condition": "hexed"}}
    witch = hero(spells="Hex", critical=50)
    with table_for(witch, dummy(), spells=spells, conditions={"hexed": {"to_hit": -9}}) as table:
        assert "Hex damage" not in told(table, "sheet hero")
        _, foe = do(table, "dice hero typed", "cast hex dummy", "75")
        assert (left(foe), conditions(table, "Dummy")) == (100, {"hexed": None})
