"""Checking a character against the rules of its creation, so that all that it breaks is listed."""

from collections.abc import Sequence
from typing import Self

from rulewright.engine.game import Game
from rulewright.engine.inspection import Breach, Budget, Inspection, current_inspection
from rulewright.engine.rounds.book import OWN_NUMBERS
from rulewright.engine.rule import Rule
from rulewright.engine.schema import Schema
from rulewright.engine.sheet_lines import SheetLine
from rulewright.errors import InputError, Problems, about
from rulewright.names import look_up


class Audit:
    """`allow` is the game master's word: the ids of rules that may be broken, or True for all.

    As a block, it adds what it has found so far to any other problem that ends the block.
    During an inspection it reports to that, and refuses nothing.
    """

    def __init__(self, allow: bool | Sequence[str], game: Game) -> None:
        with about("allow"):
            named = [] if isinstance(allow, bool) else allow
            self._allowed = {look_up("rule", id, game.rules).id for id in named}
        self._allows_all = allow is True
        self._inspection = current_inspection()
        self._found = self._inspection or Inspection()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, InputError):
            with Problems() as problems:
                problems.note(error)
                self.close()

    def allows(self, rule: Rule) -> bool:
        return self._allows_all or rule.id in self._allowed

    def require(self, holds: object, rule: Rule, field: str, otherwise: str) -> None:
        if not holds:
            self._found.breaches.append(Breach(rule.id, field, otherwise, self.allows(rule)))

    def forbid_final_numbers(self, file: Schema, *keys: str) -> None:
        for key in keys:
            self.require(key not in file.model_fields_set, OWN_NUMBERS, key, "is a monster's key")

    def budget(self, rule: Rule, field: str, what: str, spent: int, available: int) -> None:
        self._found.budgets.append(Budget(what, spent, available - spent))
        if spent > available:
            text = f"takes {spent} {what}, of {available}"
            self._found.breaches.append(Breach(rule.id, field, text, self.allows(rule), what))

    def close(self) -> list[SheetLine]:
        """Raises all that is not allowed. Otherwise, gives what a sheet should say."""
        breaches = self._found.breaches
        budgets = [
            (e.name, e.left, e.spent + e.left) for e in self._found.budgets if e.left is not None
        ]
        refused = [each for each in breaches if not each.allowed]
        if refused and self._inspection is None:
            left = ", ".join(f"{what} {left} of {most}" for what, left, most in budgets)
            ids = ", ".join(dict.fromkeys(f'"{each.rule}"' for each in refused))
            causes = list(map(str, refused))
            causes[-1] += f". Left: {left}" * bool(left)
            causes[-1] += f". The game master can accept all this with: allow = [{ids}]"
            raise InputError("\n".join(causes))
        lines = [SheetLine(f"{what} left", left, note=f"of {most}") for what, left, most in budgets]
        if allowed := [str(each) for each in breaches if each.allowed]:
            lines.append(SheetLine("allowed", len(allowed), note="; ".join(allowed)))
        return lines
