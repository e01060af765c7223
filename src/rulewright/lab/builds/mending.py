"""Finding the changes that rid a character of its faults.

A fault is known only by its words. They say where to look first, and the builder says what works.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rulewright.files.choices import Verdict, Workshop, gist
from rulewright.lab.builds.steps import Step, steps_from
from rulewright.names import fold

_MOST_FAULTS = 10
_MOST_RANKS = 20
_MOST_TRIES = 150  # of gains, for one fault in one way
_RULE_ID = re.compile(r" \([\w-]+\.[\w.-]+\)$")


@dataclass(frozen=True)
class Mender:
    workshop: Workshop
    faults: Callable[[Verdict], list[str]]
    may_use: Callable[[Step], bool]
    worth: Callable[[Step], float] = field(default=lambda _: 0)  # of what would do, the most first
    _hopeless: set[str] = field(default_factory=set)

    def mended(self, verdict: Verdict, for_the_sake_of: Step | None = None) -> Verdict | None:
        for _ in range(_MOST_FAULTS):
            if not (faults := self.faults(verdict)):
                return verdict
            if self._hopeless.intersection(faults):
                return None
            if (better := self._without(faults[0], verdict, for_the_sake_of)) is None:
                self._hopeless.add(faults[0])
                return None
            verdict = better
        return None

    def _without(self, fault: str, verdict: Verdict, kept: Step | None) -> Verdict | None:
        place, _, text = _RULE_ID.sub("", fault).partition(": ")
        key = place.partition(" > ")[0]
        steps = [each for each in steps_from(self.workshop, verdict) if self.may_use(each)]
        if kept is not None:
            steps = [each for each in steps if not _clash(each, kept)]
            text = text.replace(_bare(kept), "", 1)
        steps.sort(key=self.worth, reverse=True)

        def is_named(step: Step) -> bool:
            return fold(_bare(step)) in fold(f"{place.removeprefix(key)} {text}")

        def is_cured(after: Verdict) -> bool:
            is_judged = after.draft.character is not None or verdict.draft.character is None
            return is_judged and gist(fault) not in map(gist, self.faults(after))

        gains = [e for e in steps if e.is_a_gain and (e.move.rule or e.is_of_a_number)]
        own = [each for each in steps if each.move.key == key]
        is_its_own_need = kept is not None and kept.is_a_gain and kept.move.key == key
        others = [] if is_its_own_need else sorted(own, key=is_named, reverse=True)
        attempts: list[Callable[[], Verdict | None]] = [
            lambda: self._by_one([each for each in others if is_named(each)], verdict, is_cured),
            lambda: self._by_gains(list(filter(is_named, gains)), verdict, is_cured),
            lambda: self._by_one(others, verdict, is_cured),
            lambda: self._by_gains(
                [each for each in gains if fold(each.move.kind) in fold(text)],
                verdict,
                is_cured,
                True,
            ),
            lambda: self._by_gains([e for e in others if e.is_a_gain], verdict, is_cured, True),
        ]
        return next(filter(None, (attempt() for attempt in attempts)), None)

    def _by_one(
        self, steps: Sequence[Step], verdict: Verdict, is_cured: Callable[[Verdict], bool]
    ) -> Verdict | None:
        """By giving up or replacing one thing."""
        for step in steps:
            for after in _over_and_over(step, verdict):
                if is_cured(after) and len(self.faults(after)) < len(self.faults(verdict)):
                    return after
        return None

    def _by_gains(
        self,
        steps: Sequence[Step],
        verdict: Verdict,
        is_cured: Callable[[Verdict], bool],
        is_choosy: bool = False,
    ) -> Verdict | None:
        """Takes these until it is cured, and then gives back all that it can.

        If it `is_choosy`, it takes none that bring faults of their own.
        """
        taken: list[Step] = []
        waiting = list(steps)
        for step in islice(waiting, _MOST_TRIES):  # which grows meanwhile
            after = step.made(verdict)
            if after is None or after.draft.file is None:
                continue
            if is_choosy and len(self.faults(after)) > len(self.faults(verdict)):
                continue
            if is_cured(verdict := after):
                return _trimmed(verdict, taken, is_cured)
            taken.append(step)
            if step.is_of_a_number and taken.count(step) < _MOST_RANKS:
                waiting.append(step)
        return None


def _trimmed(verdict: Verdict, taken: list[Step], is_cured: Callable[[Verdict], bool]) -> Verdict:
    for step in reversed(taken):
        if (less := step.undone(verdict)) is not None and is_cured(less):
            verdict = less
    return verdict


def _over_and_over(step: Step, verdict: Verdict) -> Iterator[Verdict]:
    for _ in range(_MOST_RANKS if step.is_of_a_number and step.is_a_loss else 1):
        if (after := step.made(verdict)) is None:
            return
        yield (verdict := after)


def _bare(step: Step) -> str:
    return re.sub(r" \(.*", "", step.move.name)


def _clash(step: Step, kept: Step) -> bool:
    if kept.move.rule is not None:
        return step.move.rule == kept.move.rule
    is_its_place = not kept.is_of_a_number and step.move.key == kept.move.key
    return step.thing == kept.thing or is_its_place
