"""Tests of a system's tests: that each rule has one, and that it would notice the rule's absence.

A test names the rules that it is about with `@covers("feat.cleave")`. It tries a ruling by giving
it to an encounter, with the ruling's id and the choice in quotes in its source or its decorators.
To count here, it takes no fixtures and builds its fight or its sheet as it runs.
"""

import inspect
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest

import rulewright
from rulewright.engine import system as system_module
from rulewright.engine.rounds.book import BASE
from rulewright.engine.written.house_rules import apply_rulings
from rulewright.engine.written.schema import HouseRulesFile
from rulewright.errors import Problems
from rulewright.systems import load_system

ROOT = Path(__file__).parent.parent
SWITCHED = ("feat.", "talent.", "technique.", "condition.")


class Fidelity:
    """Subclass it as `TestSomething`, and set these four."""

    system = ""
    rows = 0  # in the inventory of the author's text
    left_to_the_game_master = frozenset()  # the rows that may be `asked`
    files = ()  # patterns under tests/; by default, the system's folder

    def pytest_generate_tests(self, metafunc):
        listed = rulewright.list_rules(self.system)
        if "switched" in metafunc.fixturenames:
            ids = [each.id for each in listed.rules if self.must_switch_off(each)]
            metafunc.parametrize("switched", ids)
        if "alternative" in metafunc.fixturenames:
            pairs = [
                (ruling.id, "" if isinstance(ruling.default, int) else other.name)
                for ruling in listed.rulings
                for other in ruling.alternatives
                if not ruling.rule.startswith("field.")
            ]
            metafunc.parametrize("alternative", pairs, ids="=".join)

    def must_switch_off(self, rule):
        return rule.id.startswith(SWITCHED)

    def candidates(self):
        return _tests_in(self.files or (f"{self.system}/test_*.py",))

    def test_every_row_of_the_inventory_is_there_and_only_judgements_are_asked(self):
        rows = [each for each in rulewright.list_rules(self.system).rules if each.text_line]
        assert len(rows) == self.rows
        assert [each.id for each in rows if each.status == "missing"] == []
        assert {each.id for each in rows if each.status == "asked"} <= self.left_to_the_game_master

    def test_every_rule_has_a_test_that_names_it(self):
        ids = {each.id for each in rulewright.list_rules(self.system).rules}
        covered = {id for test in self.candidates() for id in _covered_by(test)}
        assert covered - ids == set()
        own = {id for id in ids - BASE.rules.keys() if not id.startswith("field.")}
        assert own - covered == set()

    def test_a_test_fails_when_its_rule_is_switched_off(self, switched, monkeypatch):
        usual = system_module.System.game

        def without_it(system, house_rules, problems):
            game = usual(system, house_rules, problems)
            apply_rulings(game, HouseRulesFile(off=[switched]))
            return game

        monkeypatch.setattr(system_module.System, "game", without_it)
        with Problems() as problems:
            assert switched in load_system(self.system).game([], problems).off
        assert _any_fails(each for each in self.candidates() if switched in _covered_by(each))

    def test_a_test_fails_when_its_ruling_is_ignored(self, alternative, monkeypatch):
        id, choice = alternative

        def ignoring_it(game, file):
            kept = {
                name: value
                for name, value in file.rulings.items()
                if name != id or choice not in ("", value)
            }
            apply_rulings(game, file.model_copy(update={"rulings": kept}))

        monkeypatch.setattr(system_module, "apply_rulings", ignoring_it)
        quoted = [f'"{word}"' for word in alternative if word]
        tests = self.candidates()
        assert _any_fails(each for each in tests if all(word in _source(each) for word in quoted))


@cache
def _tests_in(patterns):
    paths = [path for pattern in patterns for path in sorted(ROOT.glob(f"tests/{pattern}"))]
    modules = [
        import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in paths
    ]
    return [
        each for module in modules for name, each in vars(module).items() if name[:5] == "test_"
    ]


_source = cache(inspect.getsource)


def _marks(test, name):
    return [mark.args for mark in getattr(test, "pytestmark", []) if mark.name == name]


def _covered_by(test):
    return {id for ids in _marks(test, "covers") for id in ids}


def _cases(test):
    """The arguments of each of its runs. There are none if it needs a fixture."""
    tables = []
    for names, rows in _marks(test, "parametrize"):
        if isinstance(names, str):
            tables.append([{names: row} for row in rows])
        else:
            tables.append([dict(zip(names, row, strict=True)) for row in rows])
    cases = [{k: v for part in parts for k, v in part.items()} for parts in product(*tables)]
    return [case for case in cases if case.keys() == inspect.signature(test).parameters.keys()]


def _any_fails(tests):
    """By an assertion, a script that no longer fits, or a refusal. A crash is no such failure."""
    for test in tests:
        for case in _cases(test):
            try:
                test(**case)
            except (AssertionError, pytest.fail.Exception, rulewright.RulewrightError):
                return True
    return False
