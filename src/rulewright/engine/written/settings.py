"""What a written rule can see at a stage of play."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.combatant import Combatant
from rulewright.engine.rule import Rule
from rulewright.engine.stages import Stage

# Roles are the things that formulas read from, one bit each. A system adds its own.
SELF: Final[i64] = 1
FOE: Final[i64] = 2
FIRST_FREE_ROLE: Final[i64] = 4


@final
@mypyc_attr(acyclic=True)
class Mark:
    """A note on an attack that a rule has fired, with more to do later in it. Notes are linked."""

    def __init__(self, cue: object, rolled: float, earlier: Mark | None) -> None:
        self.cue: Final = cue
        self.rolled: Final = rolled
        self.earlier: Final = earlier


@mypyc_attr(allow_interpreted_subclasses=True)
class Setting:
    """A stage as one party to it sees it. A system defines one for each type of subject."""

    def __init__(self, stage: Stage[Any] | None, roles: i64) -> None:
        self.stage: Final = stage
        self.roles: Final = roles

    def find(self, subject: object, role: i64) -> object:
        return self.who(subject) if role == SELF else self.foe(subject)

    def who(self, subject: object) -> Combatant:
        raise NotImplementedError

    def foe(self, subject: object) -> Combatant:
        raise NotImplementedError

    def patient(self, subject: object) -> Combatant:
        """Whom a rule's deeds for oneself are done to."""
        return self.who(subject)

    def marks(self, subject: object) -> Mark | None:
        """Needed only where one moment spans several stages, as is `mark`."""
        raise NotImplementedError

    def mark(self, subject: object, mark: Mark) -> None:
        raise NotImplementedError

    def has_room_for(self, subject: object, rule: Rule) -> bool:
        """Whether the system lets one more chosen rule in here."""
        return True

    def admit(self, subject: object, rule: Rule) -> None:
        """Notes that the rule was chosen."""
