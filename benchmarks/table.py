"""Times the live table with 40 combatants and a long history: python benchmarks/table.py

A command's time is by the wall clock, from its text to the whole screen's, with its save on disk.
"""

import sqlite3
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles

import rulewright
from rulewright.cli.live.screen import question, reply_text, screen

SKIRMISH = Path(__file__).parent.parent / "examples/segment/skirmish.toml"
COMMAND = Path(sys.executable).parent / "rulewright"
HISTORY, TIMED = 5_000, 1_000


def battle():
    """The example skirmish, with five of everyone."""
    document = tomllib.loads(SKIRMISH.read_text("utf-8"))
    for side in document["side"]:
        side["at"] = side["member"][0]["at"]
        for member in side["member"]:
            del member["at"]
            member["count"] = 5
    return rulewright.parse_encounter(document)


def next_command(table, random):
    """Mostly play, with the healing that keeps the fight going, and some of all else."""
    view = table.view()
    prompt, anyone = view.waiting_for, random.choice(view.combatants).name
    fallen = [each.name for each in view.combatants if each.fate != "standing"]
    if len(fallen) > 4 or prompt is None:
        return f"set {random.choice(fallen)} Body 10"
    if random.random() < 0.2:
        return random.choice(
            [
                *(f"damage {anyone} 1d6", f"heal {anyone} 5", f"condition {anyone} pained for 9"),
                *(f"why {anyone} armor class", f"correct {anyone} 2", f"check {anyone} listen"),
                *("undo", "why", "options", "state", "log", "rule cleave"),
            ]
        )
    if random.random() < 0.01:
        return random.choice([f"modify {anyone} Blessed to_hit 1 for 9", f"set {anyone} move 25"])
    if prompt.kind == "roll":
        return str(random.randint(table.play.request.roll.low, table.play.request.roll.high))
    if prompt.kind == "question":
        return random.choice(prompt.options)
    side = view.combatants[prompt.who].side
    foes = [each.name for each in view.combatants if each.side != side and each.fate == "standing"]
    return random.choice(["auto", "auto", f"attack {random.choice(foes)}"])


def seconds_for(table, command):
    started = time.perf_counter()
    with suppress(rulewright.RulewrightError):
        reply_text(table, table.do(command))
    screen(table)
    question(table)
    return time.perf_counter() - started


def bare_commit(folder):
    """What the disk alone takes, for a row of the same size."""
    times = []
    with closing(sqlite3.connect(folder / "bare", isolation_level=None)) as database:
        database.execute("CREATE TABLE rows (body)")
        for _ in range(200):
            started = time.perf_counter()
            database.execute("INSERT INTO rows VALUES (?)", (bytes(4_000),))
            times.append(time.perf_counter() - started)
    return median(times)


def seconds_to_open(save):
    started = time.perf_counter()
    subprocess.run([COMMAND, "table", save], input=b"show", capture_output=True, check=True)
    return time.perf_counter() - started


def main(folder):
    random, save, times = Random(1), folder / "battle.fight", defaultdict(list)
    with rulewright.Table.start(battle(), save, seed=1) as table:
        slow = {each: seconds_for(table, each) for each in ("odds Chief 1 Duellist 1", "forecast")}
        table.do("dice Wardens typed")
        while table.save.head < HISTORY:
            with suppress(rulewright.RulewrightError):
                table.do(next_command(table, random))
        for _ in range(TIMED):
            command = next_command(table, random)
            verb = command.split()[0]
            times["a roll" if verb.isdecimal() else verb].append(seconds_for(table, command))
    every = [each for kind in times.values() for each in kind]
    print(f"A command: median {median(every) * 1e3:.1f} ms,", end=" ")
    print(f"95th percentile {quantiles(every, n=20)[-1] * 1e3:.1f} ms")
    print(f"  of which a bare SQLite commit: {bare_commit(folder) * 1e3:.1f} ms")
    for kind, each in sorted(times.items(), key=lambda pair: -median(pair[1]))[:6]:
        print(f"  {kind}: median {median(each) * 1e3:.1f} ms")
    for command, seconds in slow.items():
        print(f"{command}: {seconds:.2f} s")
    print(f"Opening it as a process: {min(seconds_to_open(save) for _ in range(5)):.2f} s")
    print(f"Its size: {save.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as scratch:
        main(Path(scratch))
