"""One feat, from all sides."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from statistics import fmean
from typing import Unpack

from rulewright.files.house_rules import Named
from rulewright.lab.builds import effects
from rulewright.lab.builds import review_words as words
from rulewright.lab.builds.bench import Bench, listed
from rulewright.lab.builds.contrasts import Contrast
from rulewright.lab.builds.effects import IDLE, NEVER_FIRED, Arms, Effect
from rulewright.lab.builds.heroes import Source
from rulewright.lab.builds.pairing import strongest_pairing
from rulewright.lab.builds.panel import Panel, panel_for
from rulewright.lab.builds.review_words import MEASURES, Matchup, Peer
from rulewright.lab.cautions import is_lopsided
from rulewright.lab.changes.applying import Changes
from rulewright.lab.findings import Figure, Finding
from rulewright.lab.formats.wording import number
from rulewright.lab.study import Options, Study

_FIGHTS_TOLD, _PEER_FIGHTS_TOLD = 200, 20


def review(
    source: str | PathLike[str],
    feat: str | None = None,
    *,
    builds: Sequence[Source] = (),
    against: Sequence[Source] | Source = (),
    rules: Named = (),
    changes: Changes = (),
    **options: Unpack[Options],
) -> Finding:
    """`source` is a house-rules file, or a system's name. `feat` is by default the file's only one.

    `builds` are files or ready characters' names, and by default the system's ready party. Each
    meets the two ready foes that are its closest match, unless some are given `against` it.
    The answer has `effects` by measure, `fired`, `cost`, `matchups`, `peers` and `pairing`.
    """
    panel = panel_for(source, feat, builds, against, rules, changes)
    cells = [
        (Bench([match], ways.bench.keys), one)
        for ways, one in panel.builds
        for match in ways.bench.matches
    ]
    inputs = [bench.encounters[0] for bench, _ in cells]
    peers = panel.peers()
    with Study("review", inputs, {"feat": panel.name}, options, precision=0.02) as study:
        arms = [Arms.of(bench, one) for bench, one in cells]
        apart = effects.measure_effects(study, arms, _FIGHTS_TOLD, "Each build and foe")
        arms = [panel.arms(), *(each for _, each in peers.values())]
        whole, *beside = effects.measure_effects(study, arms, _PEER_FIGHTS_TOLD, "Its peers")
        whole = replace(whole, fired=_mean([each.fired for each in apart]))
        matchups = [_matchup(bench, e) for (bench, _), e in zip(cells, apart, strict=True)]
        rivals = [
            Peer(name, cost, each.gain, each.verdict)
            for (name, (cost, _)), each in zip(peers.items(), beside, strict=True)
        ]
        own = Peer(panel.name, panel.cost, whole.gain, whole.verdict)
        ladder = sorted([own, *rivals], key=lambda each: -each.gain.value)
        has_fired = whole.verdict not in (NEVER_FIRED, IDLE)
        pairing = strongest_pairing(study, *_best_build(panel, matchups)) if has_fired else None
        _warn(study, panel, matchups)
        tables = [
            words.effects_table(whole, inputs[0].system.time_unit),
            words.matchups_table(cells, apart),
        ]
        tables += [words.peers_table(ladder, own)] if rivals else []
        tables += [words.pairing_table(panel.name, pairing)] if pairing else []
        return study.finding(
            f"{panel.name}: {panel.text}".removesuffix(": "),
            " ".join(
                [words.headline(panel, whole), *words.beside(own, rivals), *words.paired(pairing)]
            ),
            tables,
            words.charts(matchups, ladder),
            feat=panel.name,
            cost=panel.cost,
            fired=whole.fired,
            verdict=whole.verdict,
            effects={key: words.shift_in(each, whole) for key, each in MEASURES.items()},
            matchups=matchups,
            peers=[each for each in ladder if each is not own],
            pairing=pairing,
        )


def _mean(figures: list[Figure]) -> Figure:
    """The mean of the ends is an interval for the mean, if a wide one."""
    value, low, high = (fmean(getattr(e, end) for e in figures) for end in ("value", "low", "high"))
    return Figure(value, low, high, figures[0].unit)


def _matchup(bench: Bench, effect: Effect) -> Matchup:
    return Matchup(
        *(bench.name, bench.foes, effect.before(), effect.gain, effect.fired, effect.verdict),
        hidden=is_lopsided(effect.before()),
    )


def _best_build(panel: Panel, matchups: list[Matchup]) -> tuple[Bench, Contrast]:
    def promise(build: str) -> tuple[bool, float]:
        own = [each for each in matchups if each.build == build]
        return any(each.fired.value for each in own), sum(each.gain.value for each in own)

    ways, one = max(panel.builds, key=lambda each: promise(each[0].bench.name))
    return ways.bench, one


def _warn(study: Study, panel: Panel, matchups: list[Matchup]) -> None:
    if hidden := [
        f"{e.build} against {e.foes} ({number(e.baseline)})" for e in matchups if e.hidden
    ]:
        study.warn(
            f"A win rate so near to 0% or 100% hides much of any effect: {listed(hidden)}."
            " Go by the damage there, or try closer foes."
        )
    for build, reason in panel.left_out.items():
        study.warn(f"{build} is left out: {reason}.")
    for ways, _ in panel.builds:
        effects.warn_of_unspent_points(study, ways.bench)
