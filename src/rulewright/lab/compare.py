"""What a change does: two encounters, played over the same dice."""

from typing import Unpack

from rulewright.errors import InputError
from rulewright.files.encounters import Encounter
from rulewright.lab.cautions import is_lopsided, warn_if_lopsided, warn_if_undecided
from rulewright.lab.changes.applying import Changes, change
from rulewright.lab.findings import Cell, Chart, Figure, Finding, Series, Table
from rulewright.lab.formats.wording import interval, number
from rulewright.lab.measures import LENGTH, NO_WINNER, Measure, dealt, death, win
from rulewright.lab.sample import Sample
from rulewright.lab.study import Options, Study
from rulewright.lab.trials import Fights, side_named
from rulewright.names import spelling_in


def compare(
    before: Encounter,
    after: Encounter | Changes,
    *,
    side: str | None = None,
    **options: Unpack[Options],
) -> Finding:
    """`after` is another encounter, or changes to the first. The headline is about `side`.

    The answer has `difference`, which is after less before in each side's chance to win; those
    chances as `before` and `after`; `within_noise`; and how many `fights` each played.
    """
    if not isinstance(after, Encounter):
        after = change(before, after)
    side, sides = side_named(before, side), before.lineup.sides
    trials = [Fights(before), Fights(after, _matching_sides(before, after))]
    with Study("compare", [before, after], {"side": side}, options) as study:
        sample = study.run(trials, [(0, 1)], watch=[win(each) for each in sides])
        if is_lopsided(sample.figure(1, win(side))):
            warn_if_lopsided(study, side, sample.figure(0, win(side)))
        warn_if_undecided(study, sample, [0, 1])
        for ours, theirs in zip(trials[1].sides, after.lineup.sides, strict=True):
            if ours != theirs:
                study.warn(f"In the second encounter, the side {theirs} is taken for {ours}.")
        chances = [*map(win, sides), NO_WINNER, *map(death, sides)]
        labels = {each: each.label for each in [*chances, *map(dealt, sides)]}
        if before.system.time_unit == after.system.time_unit:
            labels[LENGTH] = f"Length in {before.system.time_unit}s"
        difference = {each: sample.difference(0, 1, win(each)) for each in sides}
        return study.finding(
            _title(before, after),
            _headline(sample, side),
            [_table(sample, labels)],
            _charts(sample, chances, sides),
            difference=difference,
            before={each: sample.figure(0, win(each)) for each in sides},
            after={each: sample.figure(1, win(each)) for each in sides},
            within_noise=difference[side].is_noise,
            fights=sample.fights[0],
        )


def _matching_sides(before: Encounter, after: Encounter) -> list[str]:
    """The first's names for the second's sides: by name, and else in order."""
    ours, theirs = before.lineup.sides, after.lineup.sides
    if len(ours) != len(theirs):
        raise InputError(
            f"{before.name} has {len(ours)} sides and {after.name} has {len(theirs)},"
            " so they cannot be compared side for side"
        )
    spare = [name for name in ours if name not in theirs]
    matched = {name: name for name in theirs if name in ours}
    for name in theirs:
        if name not in matched and (same := spelling_in(spare, name)) in spare:
            matched[name] = spare.pop(spare.index(same))
    return [matched.get(name) or spare.pop(0) for name in theirs]


def _title(before: Encounter, after: Encounter) -> str:
    title = before.name if before.name == after.name else f"From {before.name} to {after.name}"
    changes = [each for each in after.changes if each not in before.changes]
    return f"{title}, with {' and '.join(changes)}" if changes else title


def _headline(sample: Sample, side: str) -> str:
    shift = sample.difference(0, 1, win(side))
    old, new = (number(sample.figure(trial, win(side))) for trial in (0, 1))
    unmoved = f"The win rate of {side} is {old}."
    if shift.low == shift.high:
        return f"The two are the same, so the difference is exactly zero. {unmoved}"
    if sample.never_differ(0, 1):
        return (
            f"No difference: all {sample.fights[0]:,} fights came out the same, so the change"
            f" never came into play, or is within noise. {unmoved}"
        )
    figures = f"from {old} to {new}, a difference of {number(shift)} points"
    figures += f" (95% interval {interval(shift)})"
    if shift.is_noise:
        return f"The difference is within noise: the win rate of {side} goes {figures}."
    return f"The win rate of {side} {'rises' if shift.value > 0 else 'falls'} {figures}."


def _table(sample: Sample, labels: dict[Measure, str]) -> Table:
    rows: list[list[Cell]] = []
    for measure, label in labels.items():
        old, new = sample.figure(0, measure), sample.figure(1, measure)
        if measure != NO_WINNER or old.value or new.value:
            shift = sample.difference(0, 1, measure)
            rows.append([label, old, new, shift, verdict(shift)])
    note = f"Each played {sample.fights[0]:,} fights, over the same dice."
    return Table(
        "Before and after", ["Measure", "Before", "After", "Difference", "Verdict"], rows, note
    )


def verdict(shift: Figure) -> str:
    if shift.is_noise:
        return "the same" if shift.low == shift.high else "within noise"
    return "higher" if shift.value > 0 else "lower"


def _charts(sample: Sample, chances: list[Measure], sides: list[str]) -> list[Chart]:
    shifts = Series("Difference", [sample.difference(0, 1, each) for each in chances])
    rates = [
        Series(name, [sample.figure(trial, win(side)) for side in sides])
        for trial, name in enumerate(["Before", "After"])
    ]
    names = [each.label for each in chances]
    return [
        Chart("bars", "What changes", names, [shifts], figures_label="Percentage points"),
        Chart("bars", "Chance to win", sides, rates),
    ]
