"""Legal builds that should beat the present one, going by what each step from it is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from rulewright.files.choices import Verdict, Workshop
from rulewright.lab.builds.limits import Limits
from rulewright.lab.builds.mending import Mender
from rulewright.lab.builds.steps import Step

_FIRST_STEPS, _CHAINS, _CHAIN_LENGTH = 16, 6, 14
_MOST_PAYMENTS = 60


@dataclass(frozen=True)
class Valued:
    step: Step
    worth: float  # in merit
    error: float
    frees: dict[str, int]  # by budget: how much more it leaves to spend, or less

    @property
    def is_promising(self) -> bool:
        return self.worth > self.error

    @property
    def price(self) -> int:
        return max(1, -sum(each for each in self.frees.values() if each < 0))

    @property
    def place(self) -> object:
        """Two steps in one place were valued apart, and cannot both be counted on."""
        step = self.step
        return step.thing if step.move.rule or step.is_of_a_number else step.move.key


@dataclass(frozen=True)
class Plan:
    verdict: Verdict
    promise: float = 0
    used: frozenset[object] = frozenset()

    def then(self, valued: Valued) -> "Plan | None":
        after = None if valued.place in self.used else valued.step.made(self.verdict)
        if after is None:
            return None
        return Plan(after, self.promise + valued.worth, self.used | {valued.place})


class Proposer:
    def __init__(
        self, workshop: Workshop, limits: Limits, survey: Sequence[Valued], random: Random
    ) -> None:
        self._limits, self._survey, self._random = limits, survey, random
        self._gains = sorted((e for e in survey if e.is_promising), key=lambda e: -e.worth)
        worths = {(e.step.thing, e.step.is_a_loss): e.worth for e in survey if e.step.times == 1}
        self._mender = Mender(
            workshop,
            limits.faults,
            limits.may_use,
            lambda step: worths.get((step.thing, step.is_a_loss), 0),
        )

    def proposals(self, now: Verdict) -> Iterator[Verdict]:
        """Some make one change and pay for it, and some make as many as seem to pay."""
        thrifty = sorted(self._gains, key=lambda each: -each.worth / each.price)
        starts = [self._settled(Plan(now), None, doubt) for doubt in (0, 1, 1)]
        for start in filter(None, starts[: 1 if self._limits.is_legal(now) else None]):
            yield self._filled(start, thrifty).verdict
            for chain in range(_CHAINS):
                yield self._filled(self._chained(start, chain), thrifty).verdict
            for valued in self._first_steps(thrifty):
                for doubt in (0, 1):
                    if plan := self._with(start, valued, doubt):
                        yield self._filled(plan, thrifty).verdict

    def topped_up(self, now: Verdict) -> Verdict:
        """What is left to spend is better spent on something that only may help."""
        hopes = [e for e in self._survey if e.worth > 0 and min(e.frees.values(), default=0) < 0]
        return self._filled(Plan(now), sorted(hopes, key=lambda e: -e.worth / e.price)).verdict

    def _first_steps(self, thrifty: list[Valued]) -> list[Valued]:
        """A new race or class is tried even if it does not pay until the rest is made to suit."""
        gains = [each for pair in zip(self._gains, thrifty, strict=True) for each in pair]
        firsts = list({id(each): each for each in gains}.values())[:_FIRST_STEPS]
        foundations = [each for each in self._survey if each.step.pick.is_a_foundation]
        return firsts + self._random.sample(foundations, min(2, len(foundations)))

    def _chained(self, plan: Plan, chain: int) -> Plan:
        doubt = int(chain > 1)
        worths = [self._guess(e, doubt) / (e.price if chain % 2 else 1) for e in self._gains]
        order = sorted(range(len(worths)), key=worths.__getitem__, reverse=True)
        for place in order[:_CHAIN_LENGTH]:
            longer = self._with(plan, self._gains[place], doubt)
            if longer and longer.promise > plan.promise:
                plan = longer
        return plan

    def _filled(self, plan: Plan, gains: list[Valued]) -> Plan:
        """With whatever else it can afford."""
        for valued in gains:
            left = self._limits.left(plan.verdict)
            if all(left.get(name, 0) + freed >= 0 for name, freed in valued.frees.items()):
                longer = plan.then(valued)
                if longer and self._limits.is_legal(longer.verdict):
                    plan = longer
        return plan

    def _with(self, plan: Plan, valued: Valued, doubt: int) -> Plan | None:
        longer = plan.then(valued)
        return longer and self._settled(longer, valued.step, doubt)

    def _settled(self, plan: Plan, last: Step | None, doubt: int) -> Plan | None:
        """With its prerequisites met, and its debts paid by what will be missed the least."""
        mended = self._mender.mended(plan.verdict, last)
        paying = None if mended is None else Plan(mended, plan.promise, plan.used)
        guesses = {id(each): self._guess(each, doubt) for each in self._survey}
        for _ in range(_MOST_PAYMENTS):
            if paying is None or not (debts := self._limits.debts(paying.verdict)):
                return paying
            paying = self._paid(paying, debts, guesses)
        return None

    def _paid(self, plan: Plan, debts: dict[str, int], guesses: dict[int, float]) -> Plan | None:
        budget, owed = next(iter(debts.items()))
        left = self._limits.left(plan.verdict)

        def dearness(each: Valued) -> tuple[bool, float, int]:
            borrows = any(freed < 0 <= left.get(n, 0) < -freed for n, freed in each.frees.items())
            loss = max(-guesses[id(each)], 0)
            return borrows, loss / min(each.frees[budget], owed), each.frees[budget]

        payers = [each for each in self._survey if each.frees.get(budget, 0) > 0]
        for valued in sorted(payers, key=dearness):
            paid = plan.then(valued)
            if paid is None or self._limits.faults(paid.verdict):
                continue
            if self._limits.debts(paid.verdict).get(budget, 0) < owed:
                # What is given up once can be given up further, at much the same loss.
                return Plan(
                    paid.verdict, paid.promise, plan.used if valued.step.is_a_loss else paid.used
                )
        return None

    def _guess(self, valued: Valued, doubt: int) -> float:
        """With `doubt`, any worth that it may well have: values do not quite add up."""
        spread = valued.error + abs(valued.worth) / 3
        return valued.worth + doubt * self._random.gauss(0, spread)
