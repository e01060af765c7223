"""Checking a character against the rules of its creation, so that all that it breaks is listed."""

from collections.abc import Sequence
from typing import Self

from rulewright.engine.game import Game
from rulewright.engine.rounds.book import OWN_NUMBERS
from rulewright.engine.rule import Rule
from rulewright.engine.schema import Schema
from rulewright.engine.sheet_lines import SheetLine
from rulewright.errors import InputError, Problems, about
from rulewright.names import look_up


class Audit:
    """`allow` is the game master's word: the ids of rules that may be broken, or True for all.

    As a block, it adds what it has found so far to any other problem that ends the block.
    """

    def __init__(self, allow: bool | Sequence[str], game: Game) -> None:
        with about("allow"):
            named = [] if isinstance(allow, bool) else allow
            self._allowed = {look_up("rule", id, game.rules).id for id in named}
        self._allows_all = allow is True
        self._violations: list[tuple[Rule, str]] = []
        self._budgets: list[tuple[str, int, int]] = []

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
            self._violations.append((rule, f"{field}: {otherwise}"))

    def forbid_final_numbers(self, file: Schema, *keys: str) -> None:
        for key in keys:
            self.require(key not in file.model_fields_set, OWN_NUMBERS, key, "is a monster's key")

    def budget(self, rule: Rule, field: str, what: str, spent: int, available: int) -> None:
        self._budgets.append((what, available - spent, available))
        self.require(spent <= available, rule, field, f"takes {spent} {what}, of {available}")

    def close(self) -> list[SheetLine]:
        """Raises all that is not allowed. Otherwise, gives what a sheet should say."""
        refused = [(rule, text) for rule, text in self._violations if not self.allows(rule)]
        if refused:
            left = ", ".join(f"{what} {left} of {most}" for what, left, most in self._budgets)
            ids = ", ".join(dict.fromkeys(f'"{rule.id}"' for rule, _ in refused))
            lines = [f"{text} ({rule.id})" for rule, text in refused]
            lines[-1] += f". Left: {left}" * bool(left)
            lines[-1] += f". The game master can accept all this with: allow = [{ids}]"
            raise InputError("\n".join(lines))
        budgets = [
            SheetLine(f"{w} left", left, note=f"of {most}") for w, left, most in self._budgets
        ]
        allowed = [f"{text} ({rule.id})" for rule, text in self._violations]
        if allowed:
            budgets.append(SheetLine("allowed", len(allowed), note="; ".join(allowed)))
        return budgets
