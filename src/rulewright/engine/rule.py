"""A rule: its id, its wording and its hooks, in one place."""

import zlib
from collections.abc import Callable, Iterable
from typing import Final, TypeVar

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.stages import Hook, Hooks, Stage

T = TypeVar("T")


def stable_code(name: str) -> i64:
    """A number for a name that no release, plug-in or import order changes."""
    return zlib.crc32(name.encode())


def name_from_id(rule_id: str) -> str:
    return rule_id.rpartition(".")[2].replace("-", " ")


@mypyc_attr(allow_interpreted_subclasses=True)
class Rule:
    """`asked` marks a rule that leaves a judgement to the game master."""

    def __init__(self, id: str, text: str, name: str = "", asked: bool = False) -> None:
        self.id: Final = id
        self.text: Final = text
        self.name: Final = name or name_from_id(id)
        self.asked: Final = asked
        self.code: Final = stable_code(id)  # how a slot holds a rule
        self.hooks = Hooks([])

    def __repr__(self) -> str:
        return f"<{self.id}>"

    def on(
        self, stage: Stage[T], priority: int = 0
    ) -> Callable[[Callable[[T], None]], Callable[[T], None]]:
        """Decorates a function to run at a stage. Hooks run by priority, then by rule id."""

        def attach(function: Callable[[T], None]) -> Callable[[T], None]:
            self.hooks = Hooks([*self.hooks.all, Hook(self.id, stage, priority, function)])
            return function

        return attach


def hooks_of(rules: Iterable[Rule]) -> Hooks:
    """The hooks of all these rules. A rule that is listed twice still applies once."""
    return Hooks([hook for rule in dict.fromkeys(rules) for hook in rule.hooks.all])
