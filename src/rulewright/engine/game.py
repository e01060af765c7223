"""A system as one table plays it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from rulewright.engine.requests import Purpose
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.rulings import Rulings
from rulewright.engine.state import Layout, Slot
from rulewright.errors import InputError

if TYPE_CHECKING:
    from rulewright.engine.written.limits import Reserve


@final
class Game:
    """A rulebook with its rulings and house rules. It changes nothing in the book."""

    def __init__(self, book: Rulebook) -> None:
        self.book: Final = book
        self.rulings: Final = Rulings(book.rulings, book.obeyed)
        self.state: Final = Layout(book.state)
        self.rules: Final = book.rules.copy()
        self.by_code: Final = book.by_code.copy()
        self.off: Final[set[str]] = set()  # the ids of rules that are switched off
        self.tables: object = None  # the system's own
        self.lexicon: Any = None  # a `Lexicon`, if the system has formulas
        self.tags: Final[list[str]] = []
        self.reserves: Final[list[Reserve]] = []
        self.nesting_slots: Final[dict[Rule | None, Slot]] = {}
        self.slot_owners: Final[dict[Slot, Rule]] = {}  # where only that rule uses a slot
        self.house_rules: Final[list[str]] = []  # their names, for reports
        self.written_in: Final[dict[str, str]] = {}  # the file of each rule that is data, by id
        self.marks: Final[list[Rule]] = []  # unlisted rules, which only stand in effects
        self._purposes: Final = book.purposes.copy()

    def add(self, rule: Rule, written_in: str) -> None:
        """It takes the place of any rule with the same id."""
        rival = self.by_code.get(rule.code, rule)
        if rival.id != rule.id:
            raise InputError(f"its name cannot be told from {rival.name!r}; change either")
        rule.index = len(self.book.rules) + len(self.written_in)
        self.written_in[rule.id] = written_in
        self.rules[rule.id] = rule
        self.by_code[rule.code] = rule

    def rules_of_effects(self) -> dict[str, Rule]:
        """Whatever an effect can be of, by id."""
        timers: list[Rule] = [timer for rule in self.rules.values() for timer in rule.timers]
        return {rule.id: rule.in_effects() for rule in [*self.rules.values(), *timers, *self.marks]}

    def under_way(self, rule: Rule | None) -> Slot:
        """Counts how deep a combatant is in what this rule, or any, has set off."""
        if rule not in self.nesting_slots:
            name = "any rule" if rule is None else rule.id
            self.nesting_slots[rule] = self.state.statistic(f"{name} under way")
        return self.nesting_slots[rule]

    def purpose(self, name: str) -> Purpose:
        if name not in self._purposes:
            self._purposes[name] = Purpose(name, self.state)
        return self._purposes[name]
