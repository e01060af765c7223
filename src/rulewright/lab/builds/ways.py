"""One way for a character to have each rule, where there may be several."""

from contextlib import suppress

from rulewright.errors import InputError
from rulewright.files.choices import Verdict
from rulewright.lab.builds.bench import Bench
from rulewright.lab.builds.bouts import Firing
from rulewright.lab.builds.contrasts import Contrast, candidates, contrast
from rulewright.lab.builds.effects import Arms
from rulewright.lab.builds.steps import Step

_A_GLANCE = range(10)


class Ways:
    def __init__(self, bench: Bench, now: Verdict | None = None) -> None:
        self.bench, self.now = bench, now or bench.workshop.judge(bench.keys)
        self.steps: dict[str, list[Step]] = {}  # by the rule's id
        for step in candidates(bench.workshop, self.now):
            if step.move.rule is not None:
                self.steps.setdefault(step.move.rule, []).append(step)

    def to(self, rule: str) -> Contrast:
        """As it has the rule already, or else with the first weapon that makes it fire."""
        steps = self.steps.get(rule, [])
        found, refusal = [], InputError("it is not among its choices")
        for step in [each for each in steps if each.is_a_loss] or steps:
            try:
                found.append(contrast(step, self.now))
            except InputError as error:
                refusal = error
        if not found:
            raise refusal
        return next((each for each in found if len(found) > 1 and self._fires(each)), found[0])

    def to_each(self, rules: list[str]) -> dict[str, Contrast]:
        """Less any that it cannot have."""
        found = {}
        for rule in rules:
            with suppress(InputError):
                found[rule] = self.to(rule)
        return found

    def _fires(self, one: Contrast) -> bool:
        arms = Arms.of(self.bench, one)
        return any(Firing(arms.without, arms.having).prepare(0)(_A_GLANCE)[0])
