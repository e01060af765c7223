"""Everything that one system declares: rules, rulings, stages, state and purposes for dice."""

import sys
import tomllib
from pathlib import Path
from typing import Any, Final, TypeVar, final

from rulewright.engine.requests import COMMON_SLOTS, LOT, Purpose
from rulewright.engine.rule import Rule
from rulewright.engine.rulings import Choice, Ruling
from rulewright.engine.stages import Stage
from rulewright.engine.state import Layout, Slot

R = TypeVar("R", bound=Rule)


@final
class Rulebook:
    """`module` names the system's package or its one file. Its tables are in `data/` there.

    It starts with all that its `base` has declared so far.
    """

    def __init__(self, module: str, base: "Rulebook | None" = None) -> None:
        self.source: Final = Path(str(sys.modules[module].__file__))
        self.folder: Final = self.source.parent
        self.base: Final = base
        self.rules: Final[dict[str, Rule]] = base.rules.copy() if base else {}
        self.by_code: Final[dict[int, Rule]] = base.by_code.copy() if base else {}
        self.rulings: Final[dict[str, Ruling]] = base.rulings.copy() if base else {}
        self.obeyed: Final[list[Choice]] = base.obeyed.copy() if base else []
        self.purposes: Final[dict[str, Purpose]] = base.purposes.copy() if base else {LOT.name: LOT}
        self.state: Final[Layout] = Layout(base.state if base else COMMON_SLOTS)
        self.fight_state: Final[Layout] = Layout(base.fight_state if base else None)
        self.nesting: Final[Slot] = (
            base.nesting if base else self.fight_state.statistic("rules under way")
        )
        self._stages: int = base._stages if base else 0
        for id, entry in self.table("rulings").items():
            self.rulings[id] = Ruling(id, len(self.rulings), entry)

    def table(self, name: str) -> dict[str, Any]:
        """The contents of `data/NAME.toml`. A table that a system does not have is empty."""
        file = self.folder / "data" / f"{name}.toml"
        return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}

    def add(self, rule: R) -> R:
        if rule.code in self.by_code:
            raise ValueError(f"{rule.id} clashes with {self.by_code[rule.code].id}")
        rule.index = len(self.rules)
        self.rules[rule.id] = rule
        self.by_code[rule.code] = rule
        return rule

    def rule(self, id: str, text: str, name: str = "", asked: bool = False) -> Rule:
        return self.add(Rule(id, text, name, asked))

    def stage(self, name: str) -> Stage[Any]:
        self._stages += 1
        return Stage(name, self._stages - 1)

    def purpose(self, name: str) -> Purpose:
        self.purposes[name] = Purpose(name, self.state)
        return self.purposes[name]

    def choice(self, ruling_id: str, name: str) -> Choice:
        self.obeyed.append(Choice(self.rulings[ruling_id], name))
        return self.obeyed[-1]

    def off(self, rule: Rule) -> Choice:
        """Lets house rules switch a core rule off. Its code must test for the result."""
        entry = {"rule": rule.id, "question": "", "source": "", "choices": {"on": "", "off": ""}}
        self.rulings[rule.id] = Ruling(rule.id, len(self.rulings), entry)
        return self.choice(rule.id, "off")

    def number(self, ruling_id: str) -> Ruling:
        return self.rulings[ruling_id]
