"""The other rule that a feat gains the most from, beyond what the two give apart."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rulewright.engine.picks import TAKE
from rulewright.errors import InputError
from rulewright.lab.builds.bench import Bench
from rulewright.lab.builds.bouts import OTHER_ADDS, SYNERGY, WIN, Synergy
from rulewright.lab.builds.contrasts import Contrast, contrast
from rulewright.lab.builds.steps import GAINS
from rulewright.lab.builds.ways import Ways
from rulewright.lab.findings import Figure
from rulewright.lab.sample import Sample
from rulewright.lab.study import Study

# How many are left in each heat, and how many fights each of them then plays.
_HEATS = ((1_000, 100), (12, 600), (3, 2_500))
_FINAL = 8_000


@dataclass(frozen=True)
class Pairing:
    """Its figures are changes in the chance to win, from dice that had no part in choosing it."""

    build: str
    partner: str
    tried: int
    alone: Figure
    partner_alone: Figure
    together: Figure
    synergy: Figure  # together, less the two alone

    @property
    def is_confirmed(self) -> bool:
        return self.synergy.low > 0 and self.together.value > self.alone.value


def strongest_pairing(study: Study, bench: Bench, feat: Contrast) -> Pairing | None:
    trials = dict(_pairs(bench, feat))
    names = list(trials)
    for heat, (kept, fights) in enumerate(_HEATS, start=1):
        if len(names := names[:kept]) > 1:
            sample = study.run(
                [trials[each] for each in names],
                fights=min(fights, study.fights),
                seed=study.fresh_seed(heat),
                stage="Trying pairs",
            )
            scores = {name: _promise(sample, i) for i, name in enumerate(names)}
            names.sort(key=scores.__getitem__, reverse=True)
    if not names:
        return None
    best = trials[names[0]]
    final = study.run(
        [best.neither, best.one, best.other, best.both, best],
        [(0, 1), (0, 2), (0, 3)],
        fights=min(_FINAL, study.fights),
        seed=study.fresh_seed(len(_HEATS) + 1),
        stage="Confirming the pair",
    )
    alone, partner_alone, together = (final.difference(0, each, WIN) for each in (1, 2, 3))
    synergy = replace(final.figure(4, SYNERGY), unit="points")
    if not synergy.margin:  # no fight showed any, which bounds it by the rule of three
        synergy = replace(synergy, low=-3 / final.fights[4], high=3 / final.fights[4])
    return Pairing(bench.name, names[0], len(trials), alone, partner_alone, together, synergy)


def _promise(sample: Sample, trial: int) -> float:
    """A partner that only does less harm beside the feat is no good pairing."""
    return min(sample.figure(trial, each).value for each in (SYNERGY, OTHER_ADDS))


def _pairs(bench: Bench, feat: Contrast) -> Iterator[tuple[str, Synergy]]:
    ways, rule = Ways(bench, feat.without), feat.step.move.rule
    gain = replace(feat.step, move=replace(feat.step.move, verb=TAKE, wielding=None))
    first = gain.found(GAINS, feat.without)
    for partner in ways.to_each([each for each in ways.steps if each != rule]).values():
        move = gain.found(GAINS, partner.without)
        if move and first and move.rank == first.rank:  # or else the partner brought it along
            with suppress(InputError):
                alone, beside = contrast(gain, partner.without), contrast(gain, partner.having)
                arms = (alone.without, alone.having, beside.without, beside.having)
                yield partner.name, Synergy(*(bench.bouts(each.draft.keys) for each in arms))
