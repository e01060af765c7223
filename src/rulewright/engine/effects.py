"""Conditions, and marks between two combatants, each with its duration."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.rule import Rule
from rulewright.engine.state import NEVER, NOBODY


@final
@mypyc_attr(acyclic=True)
class Effect:
    """Immutable, so that copies of a fight share it. A `pending` effect has yet to take hold."""

    def __init__(
        self,
        rule: Rule,
        other: i64 = NOBODY,
        value: i64 = 0,
        expires: i64 = NEVER,
        pending: bool = False,
    ) -> None:
        self.rule: Final = rule
        self.other: Final = other
        self.value: Final = value
        self.expires: Final = expires
        self.pending: Final = pending

    def precedes(self, other: "Effect") -> bool:
        """Effects are kept in this order, so that how a state was reached leaves no trace."""
        if self.rule is not other.rule:
            return self.rule.code < other.rule.code
        if self.other != other.other:
            return self.other < other.other
        if self.value != other.value:
            return self.value < other.value
        if self.expires != other.expires:
            return self.expires < other.expires
        return other.pending and not self.pending
