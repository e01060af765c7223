"""Nothing that was acknowledged is lost, and no file is harmed."""

import multiprocessing
import resource
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from rulewright import RulewrightError, Table
from rulewright.table.saves import FORMAT
from tests.table.player import play_until_killed
from tests.table.staging import (
    COMMAND,
    EXAMPLES,
    SKIRMISH,
    TO_THE_ROLL,
    asked,
    body,
    conditions,
    do,
    duel,
    log,
    plain,
    refused,
    run,
    soldier,
    state,
)

SAVES = Path(__file__).parent / "saves"


def test_undo_and_redo_cross_restarts_and_the_middle_of_a_question(start):
    table = start(duel({"feats": "Deathblow"}))
    states = [state(table)]
    for command in [*TO_THE_ROLL, "12", "yes", "3", "5"]:
        do(table, command)
        states.append(state(table))
    for command, expected in [
        *(("undo", s) for s in states[-2::-1]),
        *(("redo", s) for s in states[1:]),
    ]:
        with Table.open(table.save.path) as reopened:
            do(reopened, command)
            assert state(reopened) == expected


def test_a_change_after_an_undo_takes_the_place_of_what_was_undone(start):
    table = start(duel(), "note one", "set hero move 5", "note two", "undo 2", "note three")
    assert (log(table), do(table, "redo")) == (["one", "three"], "There is nothing to redo.")
    assert do(table, "undo 99", "undo") == "There is nothing to undo."


def test_undo_cannot_fish_for_a_better_roll(start):
    table = start(duel(), "attack", "auto")
    first = log(table)[2:]
    do(table, "undo", "check hero", "roll 1d20", "auto")
    assert log(table)[-len(first) :] == first


def test_a_save_needs_none_of_the_files_that_it_came_from(start, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    table = start(tmp_path / "examples/house-rules/crypt.toml", "auto 30")
    shutil.rmtree(tmp_path / "examples")
    with Table.open(table.save.path) as reopened:
        assert state(reopened) == state(table)


def test_200_kills_at_random_moments_lose_nothing_that_was_acknowledged(start):
    fight = plain(*(soldier(name, hit_points=100_000) for name in ("Ann", "Orc")))
    twin, save = start(fight), start(fight).save.path
    context, random = multiprocessing.get_context("forkserver"), Random(0)
    context.set_forkserver_preload([play_until_killed.__module__])
    for _ in range(200):
        acknowledgements, sending = context.Pipe(duplex=False)
        player = context.Process(target=play_until_killed, args=(save, sending))
        player.start()
        sending.close()
        acknowledgements.recv()
        started = time.perf_counter()
        last = acknowledgements.recv()
        time.sleep(random.uniform(0, 1.5 * (time.perf_counter() - started)))  # on any disk
        player.kill()
        player.join()
        with acknowledgements, pytest.raises(EOFError):  # noqa: PT012
            while True:
                last = acknowledgements.recv()
        with Table.open(save) as survivor:
            assert survivor.save.head in (last, last + 1)
            while twin.save.head < survivor.save.head:
                twin.do("auto")
            assert state(survivor) == state(twin)
    assert twin.save.head >= 200


def test_a_full_disk_refuses_the_command_and_keeps_all_before_it(start):
    save = start(SKIRMISH).save.path
    room = save.stat().st_size + 20_000
    commands = "".join(f"note number {number}\n" for number in range(200))
    result = run(
        save,
        commands=commands,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "so that command was not done" in result.stderr
    with Table.open(save) as table:
        assert 0 < len(log(table)) == result.stdout.count("number")


def test_a_command_that_cannot_be_saved_is_not_done(start):
    table = start(duel())
    with closing(sqlite3.connect(table.save.path)) as other:
        other.execute(
            "CREATE TRIGGER full BEFORE INSERT ON fight BEGIN SELECT RAISE(FAIL, 'x'); END"
        )
    assert "so that command was not done" in refused(table, "damage hero 5")
    assert body(table, "Hero") == 100


def test_a_table_that_is_behind_catches_up_before_it_changes_anything(start):
    first = start(duel())
    with Table.open(first.save.path) as second:
        do(first, "damage hero 5")
        with pytest.raises(RulewrightError, match="changed by another table"):
            second.do("damage dummy 7")
        do(second, "damage dummy 7")
    assert (state(first) and body(first, "Hero"), body(first)) == (95, 93)


def test_two_processes_on_one_save_each_keep_all_that_they_acknowledged(start):
    save = start(duel()).save.path
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    racers = {name: subprocess.Popen([*COMMAND, save], text=True, **pipes) for name in "ab"}
    for racer in racers.values():
        racer.stdout.readline()
    for name, racer in racers.items():
        racer.stdin.write("".join(f"note {name}{number}!\n" for number in range(150)))
        racer.stdin.flush()
    said = "".join(racer.communicate()[0] for racer in racers.values())
    with Table.open(save) as table:
        assert sorted(log(table)) == sorted(word for word in said.split() if word.endswith("!"))


def test_starting_on_a_file_that_exists_is_refused(start, tmp_path):
    (tmp_path / "notes.txt").write_text("precious")
    for path in (start(duel(), "auto").save.path, tmp_path / "notes.txt"):
        before = path.read_bytes()
        result = run(SKIRMISH, "--save", path)
        assert (result.returncode, path.read_bytes()) == (2, before)
        assert "exists already" in result.stderr


def complaint_about(path):
    before = path.read_bytes()
    with pytest.raises(RulewrightError) as caught:
        Table.open(path)
    assert path.read_bytes() == before
    assert str(caught.value).startswith(str(path))
    return str(caught.value)


def test_damage_anywhere_is_noticed_or_else_harmless(start, tmp_path):
    table = start(SKIRMISH, *["auto 2"] * 8)
    whole, random, copy = table.save.path.read_bytes(), Random(0), tmp_path / "copy"
    noticed = 0
    for place in [*range(0, 120, 4), *random.sample(range(len(whole)), 120)]:
        copy.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            with Table.open(copy) as opened:
                assert (state(opened), log(opened)) == (state(table), log(table))
        except RulewrightError:
            noticed += bool(complaint_about(copy))
    assert noticed > 40
    for length in (0, 10, len(whole) // 2, len(whole) - 100):
        copy.write_bytes(whole[:length])
        assert "damaged" in complaint_about(copy) or "not a saved fight" in complaint_about(copy)


def test_a_newer_file_is_refused(start):
    path = start(duel()).save.path
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    assert "from a newer rulewright" in complaint_about(path)


def test_a_save_whose_plug_in_is_absent_says_which(tmp_path):
    plugin, save = EXAMPLES / "plugins/vengeance.py", tmp_path / "save"
    assert run(SKIRMISH, "--save", save, "--plugin", plugin, commands="auto").returncode == 0
    before, result = save.read_bytes(), run(save, commands="auto")
    assert (result.returncode, save.read_bytes()) == (2, before)
    assert "it needs the plug-in 'vengeance.py'; give it with --plugin" in result.stderr
    assert run(save, "--plugin", plugin, commands="auto").returncode == 0


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_save_in_each_format_opens_whole(version, tmp_path):
    """Each was made by saves/commands.txt on saves/encounter.toml, and is never made again."""
    shutil.copy(SAVES / f"format-{version}.fight", tmp_path)
    with Table.open(tmp_path / f"format-{version}.fight") as table:
        assert asked(table) == "Ada: Roll 1d8 for damage (+2 to Orc)"
        assert [each.name for each in table.view().combatants] == ["Ada", "Orc", "Grub"]
        assert (body(table, "Orc"), conditions(table, "Ada")) == (15, {"Blessed": 14})
        do(table, "redo")
        assert body(table, "Orc") == 8
        do(table, "undo 99")
        assert (body(table, "Orc"), asked(table)) == (20, "Ada: What do you declare?")
