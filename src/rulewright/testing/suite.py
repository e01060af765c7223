"""What must hold for every system, tried on seeded random fights."""

import json
from collections.abc import Iterator
from itertools import pairwise
from math import sqrt
from pathlib import Path
from random import Random
from typing import Any, ClassVar, TypeVar

from rulewright.analysis.simulation import simulate
from rulewright.engine.answerers.relay import Relay
from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.combatant import ABSENT, Combatant
from rulewright.engine.fight import DRAW, Fight
from rulewright.engine.requests import Question
from rulewright.engine.terrain import WALL
from rulewright.files.documents import Document
from rulewright.files.encounters import Encounter, parse_encounter
from rulewright.files.listing import list_rules
from rulewright.files.random_encounters import random_encounter
from rulewright.systems import load_system
from rulewright.table.table import Table

S = TypeVar("S")
A = TypeVar("A")


class SystemSuite:
    """For pytest: subclass it as `TestSomething`, and set `system`. A failure names its seed."""

    system: ClassVar[str]
    fights_to_sample: ClassVar[int] = 300

    def document(self, random: Random) -> Document:
        """A random encounter. Override it to bring in house rules, say."""
        return random_encounter(load_system(self.system), random)

    def test_a_random_fight_keeps_its_invariants_and_ends(self) -> None:
        for seed, setup in self._encounters(range(60)):
            fight = _started(setup, seed)
            while not fight.is_over:
                before = fight.now
                fight.step()
                assert before <= fight.now, f"seed {seed}: the clock ran back"
                assert fight.now <= setup.time_limit, f"seed {seed}: the fight does not end"
                _check_invariants(fight, seed)
            if all(plan.is_empty for plan in setup.lineup.plans):
                left = {each.side for each in fight.combatants if each.fate <= ABSENT}
                assert left == {fight.winner} - {DRAW}, f"seed {seed}: the wrong side won"

    def test_a_copy_taken_at_any_step_continues_like_its_original(self) -> None:
        for seed, setup in self._encounters(range(100, 120)):
            original, copy = _started(setup, seed), _started(setup, seed)
            while not original.is_over and original.now < 150:
                copy.restore(original.snapshot())
                original.step()
                copy.step()
                assert copy.snapshot() == original.snapshot(), f"seed {seed}: undeclared state"
            assert copy.events == original.events, f"seed {seed}: the logs differ"
            saved = json.loads(json.dumps(copy.snapshot().by_name()))
            assert saved == original.snapshot().by_name(), f"seed {seed}: not fit for JSON"

    def test_listening_changes_nothing(self) -> None:
        for seed, setup in self._encounters(range(200, 210)):
            heard, silent = _started(setup, seed), _started(setup, seed)
            silent.listening = False
            heard.play(150)
            silent.play(150)
            assert heard.events or heard.now == 0, f"seed {seed}: nothing was logged"
            assert not silent.events, f"seed {seed}: logged with nobody listening"
            assert silent.snapshot() == heard.snapshot(), f"seed {seed}: the fights differ"

    def test_people_who_answer_at_random_break_nothing(self) -> None:
        """They reach the choices that no tactic picks. Every option offered has to be legal."""
        for seed, setup in self._encounters(range(300, 320)):
            fight = _started(setup, seed)
            fight.answerer = _Whimsical(seed)
            for _ in range(120):
                if fight.is_over or fight.now > setup.time_limit:
                    break
                fight.step()
                _check_invariants(fight, seed)

    def test_a_live_table_resumes_from_its_save_and_undoes_to_its_start(
        self, tmp_path: Path
    ) -> None:
        for seed, setup in self._encounters(range(400, 405)):
            with Table.start(setup, tmp_path / str(seed), seed) as table:
                start = table.do("state")
                table.do("auto 2")
                assert table.do("state") != start, f"seed {seed}: there was nothing left to play"
                table.do("dice all typed")
                table.do("auto 20")
                with Table.open(table.save.path) as resumed:
                    assert resumed.do("state") == table.do("state"), f"seed {seed}: it differs"
                steward, anyone = setup.system.steward, table.play.fight.combatants[0]
                assert {*steward.lasting(anyone)} == {*steward.lasting_keys}
                table.do("undo 3")
                assert table.do("state") == start, f"seed {seed}: undo left something behind"

    def test_swapping_mirrored_sides_swaps_the_result(self) -> None:
        """Seats decide nothing but what the rules give them, which is the same in both orders."""
        sample, fights = load_system(self.system).sample, self.fights_to_sample
        placings: list[list[Document]] = [[{}, {}], [{"at": [0, 0]}, {"at": [6, 0]}]]
        for seed, placing in enumerate(placings * 2):
            random = Random(seed // 2)
            team = [sample(random) | {"name": f"Fighter {seat}"} for seat in range(2)]
            sides = [
                {"name": name, "member": team} | at for name, at in zip("AB", placing, strict=True)
            ]
            forward, backward = (
                simulate(
                    parse_encounter({"system": self.system, "side": order, "time_limit": 300}),
                    fights,
                    seed=run,
                )
                for run, order in enumerate([sides, sides[::-1]])
            )
            gap = abs(forward.wins["A"] - backward.wins["B"])
            assert gap < 4 * sqrt(fights / 2), f"seed {seed}: a side is favoured"

    def test_every_rule_that_is_not_missing_points_to_its_definition(self) -> None:
        for rule in list_rules(self.system).rules:
            assert (rule.source is None) == (rule.status == "missing"), rule.id
            if rule.source is not None:
                path, _, line = rule.source.rpartition(":")
                assert rule.id in Path(path).read_text("utf-8").splitlines()[int(line) - 1], rule.id

    def _encounters(self, seeds: range) -> Iterator[tuple[int, Encounter]]:
        for seed in seeds:
            yield seed, parse_encounter(self.document(Random(seed)))


def _started(setup: Encounter, seed: int) -> Fight[Any]:
    fight = setup.start()
    fight.answerer = Seeded(seed)
    fight.listening = True
    return fight


class _Whimsical(Relay):
    def __init__(self, seed: int) -> None:
        super().__init__(Seeded(seed))
        self._random = Random(seed)

    def decide(self, who: Combatant, question: Question[S, A], subject: S) -> A:
        """By its first word first, so that one action's many forms do not crowd out the rest."""
        options = question.options(subject)
        verb = self._random.choice(sorted({each.split()[0] for each in options}))
        return options[self._random.choice([each for each in options if each.split()[0] == verb])]


def _check_invariants(fight: Fight[Any], seed: int) -> None:
    for each in fight.combatants:
        who = f"seed {seed}, {each.name}"
        for pool in each.pools():
            assert pool.value <= pool.highest, f"{who}: {pool}"
            assert pool.lowest is None or pool.value >= pool.lowest, f"{who}: {pool}"
        assert (each in fight.standing[each.side]) == each.is_standing, f"{who}: wrongly listed"
        assert not fight.terrain or not fight.terrain.has(each.hex, WALL), f"{who}: in a wall"
        assert not any(b.precedes(a) for a, b in pairwise(each.effects)), f"{who}: effects unsorted"
    dealt = sum(each.dealt for each in fight.combatants)
    assert dealt <= sum(each.taken for each in fight.combatants), (
        f"seed {seed}: damage went nowhere"
    )
