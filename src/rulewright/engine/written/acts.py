"""The nodes that a written rule's deeds become."""

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import mypyc_attr

from rulewright.engine.rule import Rule
from rulewright.engine.written.limits import Purse
from rulewright.engine.written.settings import Setting
from rulewright.engine.written.terms import Formula


@mypyc_attr(allow_interpreted_subclasses=True)
class Act:
    def do(self, subject: object, rolled: float) -> None:
        raise NotImplementedError

    def is_possible(self, subject: object) -> bool:
        """If none of a rule's acts is, the rule is not offered, and so is not paid for."""
        return True


@final
class ByAmount(Act):
    """Calls a system's function with a whole number, unless that is 0."""

    def __init__(
        self, function: Callable[[Any, int, Rule], None], amount: Formula, rule: Rule
    ) -> None:
        self._function: Final = function
        self._amount: Final = amount
        self._rule: Final = rule

    def do(self, subject: object, rolled: float) -> None:
        amount = self._amount.amount(subject, rolled)
        if amount != 0:
            self._function(subject, amount, self._rule)


@final
class ByTruth(Act):
    """Calls a system's function if a formula holds."""

    def __init__(self, function: Callable[[Any, Rule], None], truth: Formula, rule: Rule) -> None:
        self._function: Final = function
        self._truth: Final = truth
        self._rule: Final = rule

    def do(self, subject: object, rolled: float) -> None:
        if self._truth.holds(subject, rolled):
            self._function(subject, self._rule)


@final
class ByFactor(Act):
    """Calls a system's function with a multiplier, which is never below 0, unless that is 1."""

    def __init__(
        self, function: Callable[[Any, float, Rule], None], factor: Formula, rule: Rule
    ) -> None:
        self._function: Final = function
        self._factor: Final = factor
        self._rule: Final = rule

    def do(self, subject: object, rolled: float) -> None:
        factor = self._factor.bounded(subject, rolled)
        if factor != 1.0:
            self._function(subject, max(factor, 0.0), self._rule)


@final
class Restore(Act):
    def __init__(self, setting: Setting, purse: Purse, amount: Formula, rule: Rule) -> None:
        self._setting: Final = setting
        self._purse: Final = purse
        self._amount: Final = amount
        self._rule: Final = rule

    def is_possible(self, subject: object) -> bool:
        return self._purse.has_room(self._setting.patient(subject))

    def do(self, subject: object, rolled: float) -> None:
        who, amount = self._setting.patient(subject), self._amount.amount(subject, rolled)
        regained = self._purse.restore(who, amount) if amount > 0 else 0
        if regained and who.fight.listening:
            who.report(self._rule, f"regains {regained} {self._purse.name} ({self._rule.name})")


@final
class Several(Act):
    def __init__(self, acts: list[Act]) -> None:
        self._acts: Final = vec[Act](acts)

    def do(self, subject: object, rolled: float) -> None:
        for act in self._acts:
            act.do(subject, rolled)

    def is_possible(self, subject: object) -> bool:
        for act in self._acts:
            if act.is_possible(subject):
                return True
        return len(self._acts) == 0


def in_turn(acts: list[Act]) -> Act:
    return acts[0] if len(acts) == 1 else Several(acts)
