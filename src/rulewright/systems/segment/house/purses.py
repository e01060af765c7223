"""What a written rule can cost or restore, besides the pools that house rules add."""

from typing import Final, cast, final

from mypy_extensions import i64

from rulewright.engine.combatant import DEAD, Combatant
from rulewright.engine.state import NEVER
from rulewright.engine.written.limits import Purse
from rulewright.systems.segment.fighter import Fighter


@final
class Body(Purse):
    """Nobody pays with the last of it, and healing wakes nobody."""

    def spare(self, who: Combatant) -> i64:
        fighter = cast(Fighter, who)
        return fighter.body - fighter.subdued - 1

    def spend(self, who: Combatant, amount: i64) -> None:
        cast(Fighter, who).body_lost += amount

    def has_room(self, who: Combatant) -> bool:
        return cast(Fighter, who).body_lost > 0

    def restore(self, who: Combatant, amount: i64) -> i64:
        fighter = cast(Fighter, who)
        regained = i64(0) if fighter.fate == DEAD else min(amount, fighter.body_lost)
        fighter.body_lost -= regained
        return regained


@final
class Dodge(Purse):
    def spare(self, who: Combatant) -> i64:
        return cast(Fighter, who).dodge

    def spend(self, who: Combatant, amount: i64) -> None:
        cast(Fighter, who).dodge_lost += amount

    def has_room(self, who: Combatant) -> bool:
        return cast(Fighter, who).dodge_lost > 0

    def restore(self, who: Combatant, amount: i64) -> i64:
        fighter = cast(Fighter, who)
        regained = min(amount, fighter.sheet.max_dodge.value - fighter.dodge)
        fighter.dodge_lost = fighter.sheet.max_dodge.value - fighter.dodge - regained
        return regained


@final
class Time(Purse):
    """It puts back the fighter's next action."""

    def spare(self, who: Combatant) -> i64:
        return NEVER

    def spend(self, who: Combatant, amount: i64) -> None:
        cast(Fighter, who).primary.put_back(amount)


TIME: Final = Time("segments", can_be_restored=False)
PURSES: Final[list[Purse]] = [Body("Body"), Dodge("Dodge"), TIME]
