"""Everything that is open to a character, by what it adds to the chance to win."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from rulewright.errors import InputError
from rulewright.files.choices import cost_in_words
from rulewright.files.house_rules import Named
from rulewright.lab.builds import effects
from rulewright.lab.builds.bench import Bench, listed, set_up
from rulewright.lab.builds.bouts import WIN
from rulewright.lab.builds.contrasts import Contrast, candidates, contrast
from rulewright.lab.builds.effects import HELPS, HURTS, IDLE, NEVER_FIRED, Arms, Effect
from rulewright.lab.builds.heroes import Source, hero_of
from rulewright.lab.cautions import warn_if_lopsided, warn_if_undecided
from rulewright.lab.changes.applying import Changes
from rulewright.lab.findings import Cell, Chart, Figure, Finding, Table
from rulewright.lab.formats.wording import in_full, number
from rulewright.lab.study import Options, Study

MAX_RANKED = 500

_FIGHTS_TOLD = 200
_BARS = 30


@dataclass(frozen=True)
class Ranked:
    name: str
    kind: str
    rule: str | None
    gain: Figure  # in the chance to win
    cost: dict[str, int]
    per_point: Figure | None
    fired: Figure  # the share of fights
    verdict: str
    held: bool  # it has this already, and is set against itself without it
    added: list[str]
    waived: list[str]


def rank(
    character: Source,
    against: Sequence[Source] | Source = (),
    *,
    name: str | None = None,
    kinds: Sequence[str] = (),
    rules: Named = (),
    changes: Changes = (),
    **options: Unpack[Options],
) -> Finding:
    """`character` is a file, an encounter or a system, in which `name` picks one. Each foe is a
    file, an encounter or a ready creature's name. `kinds` are such as "feat" and "weapon".

    The answer has the `ranking`, best first; the `baseline` chance to win; and `unranked`, which
    says why anything could not be tried.
    """
    bench = set_up(hero_of(character, name, rules), against, rules, changes)
    contrasts, unranked = _contrasts(bench, [kinds] if isinstance(kinds, str) else kinds)
    kind = listed(list(dict.fromkeys(each.step.move.kind for each in contrasts)))
    settings = {"character": bench.name, "kinds": kind}
    with Study("rank", bench.encounters, settings, options) as study:
        own = bench.bouts(bench.keys)
        arms = [Arms.of(bench, each) for each in contrasts]
        found = effects.measure_effects(study, arms, _FIGHTS_TOLD, "Ranking")
        sample = study.run([own], fights=min(study.fights, 10_000), stage="Baseline")
        baseline = sample.figure(0, WIN)
        warn_if_lopsided(study, bench.name, baseline)
        warn_if_undecided(study, sample, [0])
        effects.warn_of_unspent_points(study, bench)
        for thing, reason in unranked.items():
            study.warn(f"{thing} is not ranked: {reason}.")
        rows = sorted(zip(map(_ranked, contrasts, found), found, strict=True), key=_order)
        ranking = [each for each, _ in rows]
        return study.finding(
            f"Each {kind} for {bench.name}, against {bench.foes}",
            _headline(ranking, bench.name, baseline),
            _tables(rows),
            _charts(ranking),
            ranking=ranking,
            baseline=baseline,
            unranked=unranked,
        )


def _contrasts(bench: Bench, kinds: Sequence[str]) -> tuple[list[Contrast], dict[str, str]]:
    now, contrasts, unranked = bench.workshop.judge(bench.keys), [], {}
    steps = candidates(bench.workshop, now, kinds)
    if len(steps) > MAX_RANKED:
        raise InputError(f"{len(steps):,} things to rank are more than the limit of {MAX_RANKED}")
    for step in steps:
        try:
            contrasts.append(contrast(step, now))
        except InputError as error:
            unranked[step.move.name] = str(error)
    if not contrasts:
        raise InputError(f"nothing of that kind is open to {bench.name}")
    return contrasts, unranked


def _ranked(one: Contrast, effect: Effect) -> Ranked:
    return Ranked(
        *(one.name, one.step.move.kind, one.step.move.rule, effect.gain, one.cost),
        *(effects.per_point(effect.gain, one.cost), effect.fired, effect.verdict),
        *(one.is_held, one.added, one.waived),
    )


def _order(row: tuple[Ranked, Effect]) -> tuple[object, ...]:
    return row[0].verdict in (NEVER_FIRED, IDLE), -row[0].gain.value, row[0].name


def _headline(ranking: list[Ranked], name: str, baseline: Figure) -> str:
    helping = [each for each in ranking if each.verdict == HELPS]
    hurting = [each.name for each in ranking if each.verdict == HURTS]
    unfired = sum(each.verdict == NEVER_FIRED for each in ranking)
    parts = [f"{name} wins {number(baseline)}."]
    if helping:
        parts.append(f"{helping[0].name} adds the most: {in_full(helping[0].gain)}.")
    if priced := {each.name: each.per_point.value for each in helping if each.per_point}:
        parts.append(f"{max(priced, key=priced.__getitem__)} adds the most for its cost.")
    parts.append(
        f"Of {len(ranking)}, {len(helping)} help, {len(hurting)} hurt and {unfired} never fired."
    )
    return " ".join(parts)


def _tables(rows: list[tuple[Ranked, Effect]]) -> list[Table]:
    """A screen only names those that came to nothing."""
    idle = [each for each, _ in rows if each.verdict in (NEVER_FIRED, IDLE)]
    active = rows[: len(rows) - len(idle)]
    cells: list[list[Cell]] = [
        [
            each.name + " (has it)" * each.held,
            each.gain,
            cost_in_words(each.cost),
            each.per_point and round(100 * each.per_point.value, 2) + 0.0,  # and never -0
            effect.fired_in_words,
            each.verdict + " *" * bool(each.added or each.waived),
        ]
        for each, effect in active
    ]
    notes = [effects.on_many_comparisons(len(rows))]
    for verdict in (NEVER_FIRED, IDLE):
        if names := [each.name for each in idle if each.verdict == verdict]:
            notes.append(f"{verdict.capitalize()}: {'; '.join(names)}.")
    headings = ["Choice", "Adds to the win rate", "Cost", "Per point", "Fired in", "Verdict"]
    helped = [[each.name, *_help(each)] for each, _ in active if each.added or each.waived]
    unused = [[e.name, cost_in_words(e.cost), e.verdict, *_help(e)] for e in idle]
    ranking = Table("Ranking", headings, cells, " ".join(notes))
    note = "A prerequisite that is added is on both sides, so it is no part of the figure."
    others = [
        Table("* Not open as it stands", ["Choice", "Added", "Waived"], helped, note),
        Table(
            "No effect", ["Choice", "Cost", "Verdict", "Added", "Waived"], unused, is_detail=True
        ),
    ]
    return [ranking, *(each for each in others if each.rows)]


def _help(one: Ranked) -> tuple[str, str]:
    return ", ".join(one.added), "; ".join(one.waived).replace(f"{one.name} ", "")


def _charts(ranking: list[Ranked]) -> list[Chart]:
    strongest = sorted(ranking, key=lambda each: -abs(each.gain.value))[:_BARS]
    shown = [each for each in ranking if each in strongest]
    priced = [(each.name, each.per_point) for each in shown if each.per_point]
    priced.sort(key=lambda each: -each[1].value)
    charts = [effects.bars("What each adds to the win rate", [(e.name, e.gain) for e in shown])]
    return charts + [effects.bars("The same for each point of its cost", priced)] * bool(priced)
