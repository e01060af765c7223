"""What makes a build legal, in a search for the best."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rulewright.engine.picks import Pick
from rulewright.files.choices import Verdict
from rulewright.lab.builds.steps import Step


@dataclass(frozen=True)
class Limits:
    kept: Collection[Pick] = ()  # which stay as they are
    caps: dict[str, int] = field(default_factory=dict)  # on budgets, below what the rules give

    def may_use(self, step: Step) -> bool:
        """A character with no class is a monster, whom no rule would bind."""
        is_a_way_out = step.pick.is_a_foundation and step.is_a_loss
        taken_along = step.move.changes.keys() - {step.move.key}  # as training is, to a new weapon
        is_kept = any(e.kind == step.move.kind or e.key in taken_along for e in self.kept)
        return not (step.pick.is_given or is_a_way_out or is_kept)

    def left(self, verdict: Verdict) -> dict[str, int]:
        return {
            each.name: self.caps[each.name] - each.spent if each.name in self.caps else each.left
            for each in verdict.budgets
            if each.left is not None
        }

    def debts(self, verdict: Verdict) -> dict[str, int]:
        return {name: -left for name, left in self.left(verdict).items() if left < 0}

    def faults(self, verdict: Verdict) -> list[str]:
        """Besides its debts."""
        return [*verdict.errors, *(str(each) for each in verdict.breaches if each.budget is None)]

    def is_legal(self, verdict: Verdict) -> bool:
        return not self.faults(verdict) and not self.debts(verdict)
