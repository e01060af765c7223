"""The states that a fight can reach, and the steps between them."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rulewright.analysis.budget import Budget
from rulewright.analysis.chain.moves import UNTOUCHED, Moves
from rulewright.analysis.chain.rows import MISSING, Rows
from rulewright.engine.fight import Fight

# Up to this many states, none is left out for being unlikely.
_FOLLOWED_IN_FULL: Final = 200_000
_STATES_BETWEEN_CHECKS: Final = 256
_REPLAYS_BEFORE_A_FORECAST: Final = 100_000
_MANY_REPLAYS: Final = 10
# Its own four numbers here, and those that `flow` will need for it.
_WORDS_PER_STATE: Final = 10


@final
class Graph:
    """The first states are the endings of `moves`. They, and the unexplored, have no edges.

    A state's edges lead to `targets[first_edge[state]]` and on, `degree[state]` in all, with the
    chances from `moves.chances[first_chance[state]]` on.
    """

    def __init__(self, fight: Fight[Any], budget: Budget) -> None:
        self._budget: Final = budget
        moves = Moves(fight, budget)
        self.moves: Final = moves
        self._states: Final = Rows(moves.width)
        self._result: Final = vec[i64]([0] * moves.width)
        self._explored: i64 = 0
        self._next_forecast: i64 = _REPLAYS_BEFORE_A_FORECAST
        self.degree = vec[i64]()
        self.first_edge = vec[i64]()
        self.first_chance = vec[i64]()
        self.targets = vec[i64]()
        self.likelihood = vec[float]()  # no more than the chance of getting to a state
        self.endings: Final[i64] = moves.cut_off + 1
        for ending in range(self.endings):
            self._number(moves.ending(ending))
        self.start: Final = self._number(moves.present_state())
        self.likelihood[self.start] = 1.0

    @property
    def size(self) -> i64:
        return self._states.count

    def explore(self, negligible: float) -> None:
        """Goes on from each state whose likelihood is not negligible, breadth first."""
        state = self.endings
        while state < self.size:
            if self._is_waiting(state, negligible):
                self._go_on_from(state)
            state += 1
            if self.moves.replays > self._next_forecast:
                self._forecast(state, negligible)

    def _is_waiting(self, state: i64, negligible: float) -> bool:
        is_wanted = state < _FOLLOWED_IN_FULL or self.likelihood[state] >= negligible
        return is_wanted and self.degree[state] == 0

    def _forecast(self, first: i64, negligible: float) -> None:
        """Takes every step that is cheap, and gives up if those then left are too much work."""
        moves, state = self.moves, first
        counted = Rows(moves.width)
        replays: i64 = 0
        while state < self.size:
            if self._is_waiting(state, negligible):
                row = self._states.row(state)
                likely = moves.likely_replays(row)
                if likely < _MANY_REPLAYS:
                    self._go_on_from(state)
                elif counted.find(moves.likely_situation(row)) == MISSING:
                    counted.add(moves.likely_situation(row))
                    replays += likely
            state += 1
        self._budget.foresee(replays)
        self._next_forecast = self.moves.replays * 3 // 2

    def _go_on_from(self, state: i64) -> None:
        self._explored += 1
        if self._explored % _STATES_BETWEEN_CHECKS == 0:
            words = self._states.words + len(self.targets) + _WORDS_PER_STATE * self.size
            self._budget.hold("graph", words)
        moves, result, row = self.moves, self._result, self._states.row(state)
        move = moves.move_from(row)
        first, end = moves.starts[move], moves.starts[move + 1]
        self.degree[state] = end - first
        self.first_edge[state] = len(self.targets)
        self.first_chance[state] = first
        likelihood, width, results = self.likelihood[state], moves.width, moves.results
        targets, chances = self.targets, moves.chances
        for outcome in range(first, end):
            for column in range(width):
                value = results[outcome * width + column]
                result[column] = row[column] if value == UNTOUCHED else value
            target = self._number(result)
            targets = append(targets, target)
            self.likelihood[target] += likelihood * chances[outcome]
        self.targets = targets

    def _number(self, row: vec[i64]) -> i64:
        state = self._states.find(row)
        return self._add(row) if state == MISSING else state

    def _add(self, row: vec[i64]) -> i64:
        self.degree = append(self.degree, 0)
        self.first_edge = append(self.first_edge, 0)
        self.first_chance = append(self.first_chance, 0)
        self.likelihood = append(self.likelihood, 0.0)
        return self._states.add(row)
