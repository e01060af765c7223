"""What each of several things adds to a character's fights, and how often it fires."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.lab.builds.bench import Bench
from rulewright.lab.builds.bouts import FIRED, WIN, Bouts, Firing
from rulewright.lab.builds.contrasts import Contrast
from rulewright.lab.checkpoint import digest
from rulewright.lab.findings import Chart, Figure, Series
from rulewright.lab.groups import Pair
from rulewright.lab.measures import Measure
from rulewright.lab.sample import Sample
from rulewright.lab.study import Study

HELPS, HURTS, NOISE, NEVER_FIRED, IDLE = (
    *("helps", "hurts", "within noise", "never fired", "passive, but no matter here"),
)

_TOLD_IF_IDLE = 20


@dataclass(frozen=True)
class Arms:
    without: Bouts
    having: Bouts
    is_passive: bool = False

    @staticmethod
    def of(bench: Bench, contrast: Contrast) -> "Arms":
        without, having = (bench.bouts(e.draft.keys) for e in (contrast.without, contrast.having))
        return Arms(without, having, contrast.is_passive)

    def __add__(self, other: "Arms") -> "Arms":
        is_passive = self.is_passive or other.is_passive
        return Arms(self.without + other.without, self.having + other.having, is_passive)


@dataclass(frozen=True)
class Effect:
    sample: Sample
    pair: Pair
    comparisons: int
    fired: Figure  # the share of fights
    is_passive: bool

    def on(self, measure: Measure, comparisons: int | None = None) -> Figure:
        return self.sample.difference(*self.pair, measure, comparisons or self.comparisons)

    def before(self, measure: Measure = WIN) -> Figure:
        return self.sample.figure(self.pair[0], measure)

    def after(self, measure: Measure = WIN) -> Figure:
        return self.sample.figure(self.pair[1], measure)

    @property
    def gain(self) -> Figure:
        return self.on(WIN)

    @property
    def verdict(self) -> str:
        if not self.fired.value and self.sample.never_differ(*self.pair):
            return IDLE if self.is_passive else NEVER_FIRED
        return NOISE if self.gain.is_noise else HELPS if self.gain.value > 0 else HURTS

    @property
    def fired_in_words(self) -> str:
        """Fewer fights are told than are played, so something rare may show only in the others."""
        if self.verdict in (IDLE, NEVER_FIRED):
            return "passive" if self.is_passive else "never"
        return f"{self.fired.value:.0%}" if self.fired.value >= 0.01 else "rarely"


def measure_effects(study: Study, arms: Sequence[Arms], told: int, stage: str) -> list[Effect]:
    """Their intervals all hold at once. `told` is how many fights to read the logs of."""
    trials: dict[str, tuple[int, Bouts]] = {}

    def index(bouts: Bouts) -> int:
        return trials.setdefault(digest(bouts.identity()), (len(trials), bouts))[0]

    pairs = [(index(each.without), index(each.having)) for each in arms]
    played = [bouts for _, bouts in trials.values()]
    sample = study.run(played, pairs, watch=[WIN], comparisons=len(arms), stage=stage)
    fired: dict[int, Figure] = {}
    # Telling a fight is slow, so fewer are told of what never changed how one came out.
    for is_idle, fights in ((False, told), (True, _TOLD_IF_IDLE)):
        places = [i for i, pair in enumerate(pairs) if sample.never_differ(*pair) == is_idle]
        firings = [Firing(arms[i].without, arms[i].having) for i in places]
        logs = study.run(firings, fights=min(fights, study.fights), stage="Reading logs")
        fired |= {place: logs.figure(i, FIRED) for i, place in enumerate(places)}
    return [
        Effect(sample, pair, len(arms), fired[place], each.is_passive)
        for place, (pair, each) in enumerate(zip(pairs, arms, strict=True))
    ]


def per_point(gain: Figure, cost: dict[str, int]) -> Figure | None:
    points = sum(cost.values())
    if not points:
        return None
    return Figure(gain.value / points, gain.low / points, gain.high / points, gain.unit)


def on_many_comparisons(count: int) -> str:
    return (
        f"The intervals are widened so that all {count} hold at once, 95% of the time: chance"
        " alone will seldom flag even one."
    )


def bars(title: str, gains: Sequence[tuple[str, Figure]]) -> Chart:
    series = Series("Gain", [gain for _, gain in gains])
    return Chart("bars", title, [name for name, _ in gains], [series], "", "Percentage points")


def warn_of_unspent_points(study: Study, bench: Bench) -> None:
    budgets = bench.workshop.judge(bench.keys).budgets
    if bench.system.budget_key in bench.keys and budgets and budgets[0].left:
        left = f"{budgets[0].name} left ({budgets[0].left})"
        study.warn(f"{bench.name} has {left}, which these fights do not let it spend.")
