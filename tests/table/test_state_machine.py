"""Any commands, in any order, in every system. Undo is exact, and the save is the whole fight."""

import shutil
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import pytest
import tomlkit
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from rulewright import RulewrightError, Table
from rulewright.cli.live.screen import question, reply_text, screen
from rulewright.files.kinds import system_named
from rulewright.files.random_encounters import random_encounter
from rulewright.table.commands.registry import COMMANDS
from tests.conftest import IS_COMPILED, OWN_GAMES, SYSTEMS
from tests.table.random_commands import any_answer, forms
from tests.table.staging import duel, log, state
from tools.random_house_rules import with_house_rules

SEEDS = st.integers(0, 10**6)


class LiveFight(RuleBasedStateMachine):
    system = ""

    def __init__(self):
        super().__init__()
        self.folder, self.table = Path(mkdtemp()), None

    @initialize(seed=SEEDS)
    def start(self, seed):
        random = Random(seed)
        document = random_encounter(system_named(self.system), random) | {"time_limit": 150}
        if self.system == "segment" and seed % 2:
            document = with_house_rules(document, random)
        files = {"encounter.toml": document}
        if party := [each for each in document["side"][0]["member"] if "count" not in each][1:]:
            del document["side"][0]["member"][1:]
            document["side"][0]["campaign"] = "party.toml"
            rules = {"rules": document.pop("rules")} if "rules" in document else {}
            files["party.toml"] = rules | {"member": party}
        for copy in ("twin", "steady"):
            (self.folder / copy).mkdir()
            for name, content in files.items():
                (self.folder / copy / name).write_text(tomlkit.dumps(content), "utf-8")
        Table.start(self.folder / "twin/encounter.toml", self.folder / "twin/save", seed).close()
        self.table = Table.start(
            self.folder / "steady/encounter.toml", self.folder / "steady/save", seed
        )
        self.states = [state(self.table)]

    def teardown(self):
        if self.table is not None:
            self.table.close()
        shutil.rmtree(self.folder)

    @rule(seed=SEEDS)
    def answer_a_few_times(self, seed):
        random = Random(seed)
        for _ in range(3):
            self.do(any_answer(self.table, random))

    @rule(seed=SEEDS)
    def give_a_few_commands(self, seed):
        random = Random(seed)
        for name in random.sample(sorted(COMMANDS), 3):
            self.do(f"{name} {forms(self.table, random, self.folder)[name]()}")

    @rule()
    def end_and_record(self):
        for command in ("end", "record", "resume"):
            self.do(command)

    def do(self, command):
        table, head = self.table, self.table.save.head
        table.complete(command[: len(command) // 2])
        with suppress(RulewrightError):
            reply_text(table, table.do(command))
        assert screen(table)
        assert question(table)
        now = state(table)
        if table.save.head != head and not command.startswith(("undo", "redo")):
            self.states[head + 1 :] = [now]
            table.do("undo")
            assert state(table) == self.states[head], command
            table.do("redo")
        assert now == state(table) == self.states[table.save.head], command
        with Table.open(self.folder / "twin/save") as twin:
            with suppress(RulewrightError):
                twin.do(command)
            assert (state(twin), log(twin)) == (now, log(table)), command


@pytest.mark.parametrize("system", SYSTEMS)
def test_undo_is_exact_and_a_twin_that_is_reloaded_for_each_command_stays_the_same(system):
    run_state_machine_as_test(
        type("Machine", (LiveFight,), {"system": SYSTEMS[system]}),
        settings=settings(
            max_examples=1 if system in OWN_GAMES else 5 if IS_COMPILED else 2,
            stateful_step_count=10 if system in OWN_GAMES else 20,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_the_machine_knows_every_command(start, tmp_path):
    assert forms(start(duel()), Random(0), tmp_path).keys() == COMMANDS.keys()
