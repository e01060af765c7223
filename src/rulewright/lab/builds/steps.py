"""A move that can be made again, after the character has changed in other ways."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright.engine.picks import (
    DROP,
    LOWER,
    RAISE,
    RETRAIN,
    SWAP,
    TAKE,
    Move,
    Number,
    Pick,
    Ranks,
)
from rulewright.files.choices import Verdict, Workshop

GAINS, LOSSES, SWAPS = (TAKE, RAISE), (LOWER, DROP), (RETRAIN, SWAP)


@dataclass(frozen=True, eq=False)
class Step:
    workshop: Workshop
    pick: Pick
    move: Move
    times: int = 1

    @property
    def thing(self) -> tuple[str, str]:
        return self.move.kind, self.move.name

    @property
    def is_a_gain(self) -> bool:
        return self.move.verb in GAINS

    @property
    def is_a_loss(self) -> bool:
        return self.move.verb in LOSSES

    @property
    def is_of_a_number(self) -> bool:
        return isinstance(self.pick, Ranks | Number)

    def made(self, verdict: Verdict) -> Verdict | None:
        """None if it no longer can be."""
        verb = self.move.verb
        verbs = GAINS if self.is_a_gain else LOSSES if self.is_a_loss else (verb, SWAP)
        return self._repeated(verbs, verdict)

    def undone(self, verdict: Verdict) -> Verdict | None:
        """For a gain or a loss."""
        return self._repeated(LOSSES if self.is_a_gain else GAINS, verdict)

    def found(self, verbs: tuple[str, ...], verdict: Verdict) -> Move | None:
        """What a rule is learned with is part of its name, and may have changed."""
        pick, rule = self.pick, self.move.rule
        if rule is not None:
            pick = replace(pick, things=[each for each in pick.things if each.rule == rule])
        elif isinstance(pick, Ranks):
            own = [each for each in pick.things if each.name + pick.suffix == self.move.name]
            pick = replace(pick, things=own)
        moves = self.workshop.moves(verdict, pick) if verdict.draft.file else []
        named = [each for each in moves if each.name == self.move.name]
        alike = named or [each for each in moves if rule is not None and each.rule == rule]
        return next((each for verb in verbs for each in alike if each.verb == verb), None)

    def _repeated(self, verbs: tuple[str, ...], verdict: Verdict) -> Verdict | None:
        for _ in range(self.times):
            if (move := self.found(verbs, verdict)) is None:
                return None
            verdict = self.workshop.judge(move.made_to(verdict.draft.keys))
        return verdict


def steps_from(workshop: Workshop, verdict: Verdict) -> Iterator[Step]:
    for pick in workshop.picks(verdict):
        for move in workshop.moves(verdict, pick):
            yield Step(workshop, pick, move)
