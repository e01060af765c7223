"""Which invented rulings, and which tactics, change an answer most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Unpack

from rulewright.engine.rulings import Ruling
from rulewright.errors import InputError
from rulewright.files.encounters import Encounter
from rulewright.lab.cautions import warn_if_lopsided, warn_if_undecided
from rulewright.lab.changes.applying import change
from rulewright.lab.changes.syntax import Change
from rulewright.lab.compare import verdict
from rulewright.lab.findings import Cell, Chart, Figure, Finding, Series, Table
from rulewright.lab.formats.wording import in_full, number
from rulewright.lab.measures import Measure, death, win
from rulewright.lab.sample import Sample
from rulewright.lab.study import Options, Progress, Study
from rulewright.lab.trials import Fights, side_named
from rulewright.names import look_up

SCREENING_FIGHTS = 1_000
# Unless the options say how many: 1,000 for a duel, and fewer as each combatant adds to their time.
FIGHTS_LOOKING_AHEAD_TIMES_COMBATANTS = 2_000
MOST_BARS = 20


@dataclass(frozen=True)
class Alternative:
    """Another `setting` for one `factor`: a ruling, or a side's tactic."""

    kind: Literal["ruling", "tactic"]
    factor: str
    setting: str | int
    usual: str | int
    change: Change
    is_slow: bool = False

    def __str__(self) -> str:
        return f"{self.factor} = {self.setting}"


@dataclass(frozen=True)
class _Effect:
    of: Alternative
    shift: Figure
    fights: int


def sensitivity(
    encounter: Encounter,
    *,
    side: str | None = None,
    of: str = "win",
    only: str | None = None,
    **options: Unpack[Options],
) -> Finding:
    """The answer in question is the chance `of` a "win" for `side`, or of a "death" on it.

    It tries `only` "rulings" or "tactics", or both. The answer has the `baseline`; `effects`, the
    largest first; how many `comparisons` their intervals allow for; the changes that were `idle`,
    altering no fight; and those that the rules `refused`, with why.
    """
    side = side_named(encounter, side)
    measure = look_up("answer", of, {"win": win, "death": death})(side)
    families = {"rulings": _other_rulings, "tactics": _other_tactics}
    chosen = [look_up("kind", only, families)] if only else families.values()
    alternatives = [each for family in chosen for each in family(encounter)]
    if not alternatives:
        raise InputError(f"{encounter.system.name} has no {only or 'rulings or tactics'} to vary")
    settings = {"side": side, "of": of, "only": only}
    with Study("sensitivity", [encounter], settings, options, precision=0.02) as study:
        inquiry = _Inquiry(study, encounter, measure)
        inquiry.build(alternatives)
        is_exact = options.get("fights") is not None or options.get("precision") is not None
        few = FIGHTS_LOOKING_AHEAD_TIMES_COMBATANTS // len(encounter.lineup.entrants)
        baseline = inquiry.weigh(None if is_exact else few)
        if measure == win(side):
            warn_if_lopsided(study, side, baseline)
        return inquiry.finding(baseline)


def _other_rulings(encounter: Encounter) -> Iterator[Alternative]:
    game = encounter.lineup.game
    for id, ruling in game.book.rulings.items():
        if ruling.source == "invented" and not ruling.is_switch:
            value = game.rulings[ruling]
            names = list(ruling.choices)
            usual = value if ruling.bounds else names[value]
            offered = [x for at, x in enumerate(names) if game.rulings.offers(ruling, at)]
            for setting in _a_step_either_way(ruling, value) if ruling.bounds else offered:
                if setting != usual:
                    edit = Change(("rules", "rulings", id), "=", setting)
                    yield Alternative("ruling", id, setting, usual, edit)


def _a_step_either_way(ruling: Ruling, value: int) -> list[int]:
    """A tenth of it, and at least 1."""
    step, (lowest, highest) = max(abs(value) // 10, 1), ruling.bounds
    return [max(value - step, lowest), min(value + step, highest)]


def _other_tactics(encounter: Encounter) -> Iterator[Alternative]:
    for index, side in enumerate(encounter.lineup.sides):
        own = [each.tactic.name for each in encounter.lineup.entrants if each.side == index]
        usual = ", ".join(dict.fromkeys(own))
        for tactic in encounter.system.tactics:
            if tactic.name != usual:
                edit, factor = (
                    Change(("side", side, "tactic"), "=", tactic.name),
                    f"tactic of {side}",
                )
                yield Alternative("tactic", factor, tactic.name, usual, edit, tactic.looks_ahead)


class _Inquiry:
    def __init__(self, study: Study, encounter: Encounter, measure: Measure) -> None:
        self._study, self._encounter, self._measure = study, encounter, measure
        self._trials: dict[Alternative, Fights] = {}
        self._refused: dict[Alternative, str] = {}
        self._idle: list[Alternative] = []
        self._effects: list[_Effect] = []
        self._comparisons = 0
        self._is_hurried = False
        self._fewest = min(SCREENING_FIGHTS, study.fights)  # that an idle one has played

    def build(self, alternatives: Sequence[Alternative]) -> None:
        for done, each in enumerate(alternatives):
            self._study.tell(Progress("Building", done, len(alternatives), "variants"))
            try:
                self._trials[each] = Fights(change(self._encounter, each.change))
            except InputError as error:
                self._refused[each] = str(error).splitlines()[0]

    def weigh(self, fights_if_slow: int | None) -> Figure:
        """Gives the baseline.

        Most rulings never come up in a given fight. Other dice sort those out first, so they cost
        little, and neither widen nor bias the intervals of the rest.
        """
        study, measure = self._study, self._measure
        self._is_hurried = fights_if_slow is not None
        quick = [each for each in self._trials if not each.is_slow]
        slow = [each for each in self._trials if each.is_slow]
        screen = self._run(quick, "Screening", self._fewest, study.fresh_seed())
        self._idle = [each for at, each in enumerate(quick, 1) if screen.never_differ(0, at)]
        quick = [each for each in quick if each not in self._idle]
        self._comparisons = len(quick) + len(slow)
        sample = self._run(quick, "Playing")
        self._note(quick, sample)
        if slow:
            self._note(slow, self._run(slow, "Looking ahead", fights_if_slow))
        self._effects.sort(key=lambda each: (each.shift.is_noise, -abs(each.shift.value)))
        warn_if_undecided(study, sample, [0])
        return sample.figure(0, measure)

    def _run(
        self,
        tried: list[Alternative],
        stage: str,
        fights: int | None = None,
        seed: int | None = None,
    ) -> Sample:
        return self._study.run(
            [Fights(self._encounter), *(self._trials[each] for each in tried)],
            [(0, at) for at in range(1, len(tried) + 1)],
            watch=[self._measure],
            comparisons=self._comparisons,
            fights=fights,
            seed=seed,
            stage=stage,
        )

    def _note(self, tried: list[Alternative], sample: Sample) -> None:
        for at, each in enumerate(tried, start=1):
            if sample.never_differ(0, at):
                self._idle.append(each)
                self._fewest = min(self._fewest, sample.fights[at])
            else:
                shift = sample.difference(0, at, self._measure, self._comparisons)
                self._effects.append(_Effect(each, shift, sample.fights[at]))

    def finding(self, baseline: Figure) -> Finding:
        if refused := ", ".join(map(str, self._refused)):
            self._study.warn(f"Not tried, since the encounter would not be legal: {refused}.")
        return self._study.finding(
            f"What sways {self._encounter.name}",
            self._headline(baseline),
            self._tables(),
            [_tornado(self._effects, self._measure)] if self._effects else [],
            baseline=baseline,
            comparisons=self._comparisons,
            effects=[
                {"kind": x.of.kind, "factor": x.of.factor, "setting": x.of.setting}
                | {"usual": x.of.usual, "difference": x.shift, "within_noise": x.shift.is_noise}
                | {"fights": x.fights}
                for x in self._effects
            ],
            idle=[str(each) for each in self._idle],
            refused={str(each): reason for each, reason in self._refused.items()},
        )

    def _headline(self, baseline: Figure) -> str:
        real = [each for each in self._effects if not each.shift.is_noise]
        start = f"{self._measure.label}: {number(baseline)}. Of {len(self._trials):,} alternatives,"
        if not self._effects:
            return f"{start} none changed any of {self._fewest:,} fights."
        if not real:
            return f"{start} none moves that by more than noise."
        verb, top = "moves" if len(real) == 1 else "move", real[0]
        return (
            f"{start} {len(real):,} {verb} that by more than noise."
            f" The largest is {top.of}: {in_full(top.shift)}."
        )

    def _tables(self) -> list[Table]:
        rows: list[list[Cell]] = [
            [x.of.factor, str(x.of.usual), str(x.of.setting), x.shift, verdict(x.shift), x.fights]
            for x in self._effects
        ]
        notes = []
        if self._comparisons > 1:
            notes.append(f"Intervals are widened so that the {self._comparisons:,} hold together.")
        if self._is_hurried and any(each.of.is_slow for each in self._effects):
            notes.append(
                "Looking ahead is slow, so it got fewer fights; a precision gives it more."
            )
        if self._idle:
            notes.append(f"{len(self._idle):,} more changed none of {self._fewest:,} fights.")
        headings = ["Ruling or tactic", "From", "To", "Difference", "Verdict", "Fights"]
        idle: list[list[Cell]] = [[x.factor, str(x.usual), str(x.setting)] for x in self._idle]
        tables = [
            Table(self._measure.label, headings, rows, " ".join(notes)),
            Table("Those that changed no fight", headings[:3], idle, is_detail=True),
        ]
        return [table for table in tables if table.rows]


def _tornado(effects: list[_Effect], measure: Measure) -> Chart:
    """A row for each factor, from its lowest setting to its highest, and the widest on top."""
    ends: dict[str, list[_Effect | None]] = {}
    for effect in sorted(effects, key=lambda each: abs(each.shift.value)):
        ends.setdefault(effect.of.factor, [None, None])[effect.shift.value >= 0] = effect
    widths = {name: sum(abs(x.shift.value) for x in pair if x) for name, pair in ends.items()}
    factors = sorted(ends, key=widths.__getitem__, reverse=True)[:MOST_BARS]
    steps = [f"{x}: {' | '.join(str(end.of.setting) for end in ends[x] if end)}" for x in factors]
    series = [
        Series(name, [end.shift if (end := ends[factor][at]) else None for factor in factors])
        for at, name in enumerate(["Lowers it", "Raises it"])
    ]
    title = measure.label + f": the largest {MOST_BARS} of {len(ends)}" * (len(ends) > MOST_BARS)
    return Chart("bars", title, steps, series, figures_label="Percentage points", shares_rows=True)
