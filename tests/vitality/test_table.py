"""At the live table, and between fights."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import tomlkit

from rulewright import Table
from rulewright.files.encounters import load_party
from rulewright.testing import encounter
from tests.vitality.staging import built, covers, dummy, hero, mana, pools


@contextmanager
def table_for(*sides, **keys):
    with (
        tempfile.TemporaryDirectory() as folder,
        Table.start(encounter("vitality", *sides, **keys), Path(folder) / "save", seed=1) as table,
    ):
        yield table


def do(table, *commands):
    for command in commands:
        table.do(command)
    return table.play.fight.combatants


QUICK = hero(skills={"initiative": 50})


@covers("xp.encounter-award", "xp.simple", "xp.challenging", "xp.difficult", "xp.extreme")
@covers("xp.roleplay-bonus")
@pytest.mark.parametrize(
    ("award", "experience"),
    [("simple", 1), ("challenging", 2), ("difficult", 3), ("extreme", 4), ("6", 6)],
)
def test_everyone_gains_the_whole_award_and_it_reaches_their_level(tmp_path, award, experience):
    party = [built(experience=20 - experience), built(name="Ann")]
    (tmp_path / "party.toml").write_text(tomlkit.dumps({"system": "vitality", "member": party}))
    with Table.start(tmp_path / "party.toml", tmp_path / "save") as table:
        do(table, f"award party {award}", "record")
    sheets = load_party(tmp_path / "party.toml").sheets()
    found = [(each.values["experience"], each.values["level"]) for each in sheets]
    assert found == [(20, 2), (experience, 1)]


@covers("core.rest")
@pytest.mark.parametrize(
    ("length", "left"),
    [("9 minutes", (0, 90, 0)), ("10 minutes", (9, 90, 0)), ("2 nights", (9, 96, 5))],
)
def test_rest_restores_vitality_and_then_wounds_and_mana(length, left):
    lost = {"vitality": 9, "wounds": 10, "mana": 5}
    with table_for(hero(level=3, vitality=9, mana=5, lost=lost), dummy()) as table:
        who, _ = do(table, "end", f"rest hero {length}")
        assert tuple(pool.value for pool in who.pools()) == left


@covers("condition.dying-loss", "core.round")
def test_after_the_fight_the_dying_have_a_minute_unless_they_are_tended():
    fallen = [hero(name=name, lost={"wounds": 90}) for name in ("Ann", "Bo")]
    with table_for([hero(), *fallen], dummy()) as table:
        do(table, "end", "dice hero typed", "order hero stabilize ann", "15", "pass 9")
        _, ann, bo, _ = do(table, "pass 1")
        assert (pools(ann)[1], pools(bo)[1]) == (10, 0)


@pytest.mark.parametrize("commands", [("attack dummy", "3 14 5"), ("attack dummy 3 14 5",)])
def test_with_advantage_both_dice_can_be_read_out(commands):
    with table_for(QUICK | {"conditions": "advantage"}, dummy()) as table:
        _, foe = do(table, "dice hero typed", *commands)
        assert pools(foe) == (50 - 9, 100)


def test_damage_can_be_critical_or_unreduced_and_a_hit_can_be_corrected():
    with table_for(QUICK, dummy(fortitude=3)) as table:
        _, foe = do(table, "damage dummy 10", "damage dummy 10 critical unreduced")
        assert pools(foe) == (43, 90)
        _, foe = do(table, "attack dummy critical 8", "correct dummy 5")
        assert pools(foe) == (43, 88)


def test_one_order_makes_a_whole_full_attack():
    with table_for(QUICK, dummy(reflex=50, wounds=1000)) as table:
        do(table, "order hero full attack dummy")
        assert table.play.fight.attacks == 4
        assert table.play.whose_turn.name == "Dummy"


@pytest.mark.parametrize(("outcome", "left"), [("miss", 5), ("near miss", 4)])
def test_a_spell_that_is_called_a_miss_keeps_its_mana(outcome, left):
    with table_for(QUICK | {"mana": 5, "spells": "Bolt"}, dummy()) as table:
        who, _ = do(table, "dice hero typed", "cast bolt dummy", outcome)
        assert mana(who) == left


def test_while_time_passes_one_is_stable_only_for_as_long_as_that_lasts():
    with table_for([hero(), hero(name="Ann", lost={"wounds": 90})], dummy()) as table:
        _, ann, _ = do(table, "end", "condition ann stable for 2", "pass 5")
        assert pools(ann)[1] == 7


def test_a_ready_character_sits_down_and_the_game_master_can_set_anything():
    with table_for({"like": "Fighter"}, {"name": "Ann", "like": "Rogue"}) as table:
        _, ann = do(table, "set ann max wounds 99", "set ann class Ranger")
        assert pools(ann) == (6 + 2, 99)
