"""Trials that are set against each other are played together, and only their sums are kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulewright.analysis.outcomes import moments_of, moments_of_change
from rulewright.lab.measures import Measure
from rulewright.lab.trials import Trial

# Two trials by their indexes: the one before a change, and the one after it.
Pair = tuple[int, int]


@dataclass(frozen=True)
class Group:
    """A `Job` for workers. A batch gives a total and a sum of squares for each of its `entries`."""

    trials: dict[int, Trial]
    fights: dict[int, int]  # how many each trial plays
    pairs: list[Pair]
    seed: int

    @property
    def length(self) -> int:
        return max(self.fights.values())

    def fights_within(self, numbers: range) -> int:
        return sum(len(_up_to(numbers, fights)) for fights in self.fights.values())

    def entries(self) -> list[tuple[int | Pair, Measure]]:
        measures = {index: trial.measures() for index, trial in self.trials.items()}
        own = [(index, each) for index in measures for each in measures[index]]
        paired = [((a, b), x) for a, b in self.pairs for x in measures[a] if x in measures[b]]
        return [*own, *paired]

    def identity(self) -> object:
        trials = [[i, trial.identity(), self.fights[i]] for i, trial in self.trials.items()]
        return [trials, self.pairs, self.seed]

    def prepare(self) -> Callable[[range], list[int]]:
        players = {i: (x.measures(), x.prepare(self.seed)) for i, x in self.trials.items()}
        entries = self.entries()

        def play(numbers: range) -> list[int]:
            columns: dict[int, dict[Measure, list[int]]] = {
                index: dict(zip(measures, player(own), strict=True))
                if (own := _up_to(numbers, self.fights[index]))
                else {measure: [] for measure in measures}
                for index, (measures, player) in players.items()
            }
            sums: list[int] = []
            for of, measure in entries:
                if isinstance(of, int):
                    moments = moments_of(columns[of][measure])
                else:
                    moments = moments_of_change(columns[of[0]][measure], columns[of[1]][measure])
                sums += (moments.total, moments.squares)
            return sums

        return play


def grouped(
    trials: Sequence[Trial], fights: Sequence[int], pairs: Sequence[Pair], seed: int
) -> list[Group]:
    """As many groups as the pairs allow, so that a worker builds no more trials than it needs."""
    mates = {index: {index} for index in range(len(trials))}
    for before, after in pairs:
        together = mates[before] | mates[after]
        mates.update(dict.fromkeys(together, together))
    return [
        Group(
            {index: trials[index] for index in sorted(members)},
            {index: fights[index] for index in members},
            [pair for pair in dict.fromkeys(pairs) if pair[0] in members],
            seed,
        )
        for first, members in mates.items()
        if first == min(members)
    ]


def _up_to(numbers: range, stop: int) -> range:
    return range(numbers.start, min(numbers.stop, stop))
