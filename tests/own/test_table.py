"""A user's game at the live table."""

import tomllib

from rulewright import Table
from tests.own.staging import POOL, UNDER, duel, game
from tests.own.test_files import in_folder, write
from tests.table.staging import do, log, pools, refused, turn

FIRST = 'turn.initiative = "skill"\n'
ANN = {"skill": 6}


def test_a_save_keeps_its_game_until_it_is_reloaded(tmp_path, start):
    table = start(in_folder(tmp_path), "damage Bob 5")
    in_folder(tmp_path, "health.hp = 30")
    do(table, "damage Bob 1")
    assert pools(table, "Bob") == (14,)
    do(table, f"reload {tmp_path / 'game.toml'}")
    assert pools(table, "Bob") == (24,)
    in_folder(tmp_path, 'health.hp = "skil"')
    assert "unknown name 'skil'" in refused(table, "reload")
    (tmp_path / "game.toml").unlink()
    table.close()
    with Table.open(table.save.path) as again:
        assert pools(again, "Bob") == (24,)
        do(again, "undo")
        assert pools(again, "Bob") == (14,)


def test_rolls_can_be_called_by_their_dice_or_their_outcome(start):
    text = FIRST + UNDER + 'defense = { roll = "3d6", at_most = 9 }\ncritical.natural = 4'
    table = start(duel(text, ANN), "dice all typed", "attack Bob")
    do(table, "4 4 3", "fail", "7")
    assert pools(table, "Bob") == (13,)
    do(table, "attack Ann", "critical", "10", "2")
    assert any("3d6 [4] against 10" in line and "critical hit" in line for line in log(table))
    do(table, "attack Bob", "miss")
    assert (pools(table, "Ann"), turn(table)) == ((18,), ("Bob", 2))


def test_a_pool_is_called_by_all_its_dice_or_by_its_successes(start):
    table = start(duel(FIRST + POOL, ANN), "dice all typed", "attack Bob")
    assert "is not 2 dice" in refused(table, "5 6")
    assert "a d6 cannot show 7" in refused(table, "1 2 3 4 5 7")
    assert "6d6cs>=5 [1]" in do(table, "4 2 3 1 5 1")
    do(table, "attack Ann 1 5 6 2 2 7", "attack Bob", "2", "3")
    assert (pools(table, "Ann"), pools(table, "Bob")) == ((13,), (17,))


def test_damage_from_nowhere_goes_through_armor_and_into_the_pool_that_is_named(start):
    text = 'health = { shield = 4, body = 9 }\ndefense.armor = "2 - foe.skill"'
    table = start(duel(text), "damage Bob 5")
    assert pools(table, "Bob") == (1, 9)
    do(table, "damage Bob 3 body unreduced")
    assert pools(table, "Bob") == (1, 6)


def test_a_check_is_the_games_own(start):
    text = POOL + 'check = { roll = "(stat)d6cs>=5", at_least = "difficulty", difficulty = 1 }'
    table = start(duel(text), "dice all typed")
    assert "passes a check of skill: 6d6cs>=5 [3]" in do(table, "check Ann skill +1 3", "3")
    assert "Ann gives way to Bob" in do(table, "opposed Ann skill Bob guard", "2", "2")


def test_the_game_master_can_move_a_turn_on_the_clock_of_ticks(start):
    table = start(duel(FIRST + "ticks.attack = 4", ANN), "attack Bob")
    do(table, "set Ann due 2", "attack Ann")
    assert turn(table) == ("Ann", 2)


def test_a_campaign_keeps_wounds_and_a_night_heals_by_the_games_rule(tmp_path, start):
    text = """
        stats = { skill = 5, guard = 15, experience = 0 }
        health = { stun = 5, hp = { size = "20 + experience // 10", rest = 3 } }
    """
    write(tmp_path / "game.toml", game(text))
    party = write(tmp_path / "party.toml", 'system = "game.toml"\n[[member]]\nname = "Ann"\n')
    start(party, "damage Ann 15", "rest 8 hours", "award Ann 20 xp", "record")
    assert tomllib.loads(party.read_text("utf-8"))["member"][0]["lost"] == {"hp": 7}
    assert pools(start(party), "Ann") == (5, 15)


def test_damage_that_was_called_for_a_hit_that_is_parried_is_forgotten(start):
    text = FIRST + 'defense = { roll = "3d6", at_most = 9 }'
    table = start(duel(text, ANN), "dice all typed", "attack Bob hit 5", "pass", "wait")
    do(table, "attack Bob hit", "fail", "2")
    assert pools(table, "Bob") == (18,)
