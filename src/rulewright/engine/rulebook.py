"""Everything that one system declares: rules, rulings, stages, state and purposes for dice."""

import tomllib
from importlib.resources import files
from typing import Any, Final, TypeVar, final

from rulewright.engine.requests import COMMON_SLOTS, Purpose
from rulewright.engine.rule import Rule
from rulewright.engine.rulings import Choice, Ruling
from rulewright.engine.stages import Stage
from rulewright.engine.state import Layout

R = TypeVar("R", bound=Rule)


@final
class Rulebook:
    """`package` holds the system's source, and its tables under `data/`."""

    def __init__(self, package: str) -> None:
        self.package: Final = package
        self.rules: Final[dict[str, Rule]] = {}
        self.by_code: Final[dict[int, Rule]] = {}
        self.rulings: Final[dict[str, Ruling]] = {}
        self.state: Final = Layout(COMMON_SLOTS)
        self.fight_state: Final = Layout()
        self._stages = 0
        for id, entry in self.table("rulings").items():
            self.rulings[id] = Ruling(id, len(self.rulings), entry)

    def table(self, name: str) -> dict[str, Any]:
        """The contents of `data/NAME.toml`. A table that a system does not have is empty."""
        file = files(self.package) / "data" / f"{name}.toml"
        return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}

    def add(self, rule: R) -> R:
        if rule.code in self.by_code:
            raise ValueError(f"{rule.id} clashes with {self.by_code[rule.code].id}")
        self.rules[rule.id] = rule
        self.by_code[rule.code] = rule
        return rule

    def rule(self, id: str, text: str, name: str = "", asked: bool = False) -> Rule:
        return self.add(Rule(id, text, name, asked))

    def stage(self, name: str) -> Stage[Any]:
        self._stages += 1
        return Stage(name, self._stages - 1)

    def purpose(self, name: str) -> Purpose:
        return Purpose(name, self.state)

    def choice(self, ruling_id: str, name: str) -> Choice:
        return Choice(self.rulings[ruling_id], name)

    def number(self, ruling_id: str) -> Ruling:
        return self.rulings[ruling_id]
