"""How often a fight visits each state of a component before it leaves, solved directly.

Every cycle passes through a gate: a state that some edge leads back to. One sweep carries
probability from the gates through all other states, so only the gates need linear equations.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rulewright.analysis.budget import Budget
from rulewright.analysis.chain.components import Components
from rulewright.analysis.chain.graph import Graph

# With fewer gates than this, a component takes too little time or memory to account for.
_FEW_GATES: Final = 16


@final
class Cycle:
    """One component, with its states numbered from 0 and only the edges that stay inside."""

    def __init__(self, graph: Graph, components: Components, first: i64, size: i64) -> None:
        starts = vec[i64]([0] * (size + 1))
        leaks = vec[float]([0.0] * size)
        is_gate = vec[bool]([False] * size)
        targets, chances, gates = (
            vec[i64](capacity=size),
            vec[float](capacity=size),
            vec[i64](capacity=1),
        )
        self.is_endless = True
        for member in range(size):
            state = components.order[first + member]
            first_edge, first_chance = graph.first_edge[state], graph.first_chance[state]
            leak = 0.0
            for edge in range(graph.degree[state]):
                target = components.place[graph.targets[first_edge + edge]] - first
                chance = graph.moves.chances[first_chance + edge]
                if target < 0:
                    leak += chance
                    continue
                targets, chances = append(targets, target), append(chances, chance)
                if target <= member and not is_gate[target]:
                    is_gate[target] = True
                    gates = append(gates, target)
            starts[member + 1] = len(targets)
            leaks[member] = leak
            self.is_endless = self.is_endless and leak == 0
        self._size: Final = size
        self._starts: Final = starts
        self._targets: Final = targets
        self._chances: Final = chances
        self._leaks: Final = leaks
        self._is_gate: Final = is_gate
        self._gates: Final = gates

    def count_visits(self, mass: vec[float], budget: Budget) -> None:
        """Turns the chance of entering at each state into the mean number of visits to it."""
        count: i64 = len(self._gates)
        if count >= _FEW_GATES:
            budget.hold("cycle", count * count)
            budget.calculate(count * (len(self._targets) + count * count // 3))
        visits = _solve(self._between_gates(mass), count, budget)
        for gate in range(count):
            self._spread(self._gates[gate], visits[gate], mass)
        self._sweep(mass)

    def _between_gates(self, entering: vec[float]) -> vec[float]:
        """A square table of the chance of going from one gate to another, with no gate between.

        One more row is for coming in from outside, and one more column for leaving.
        """
        table = vec[float](capacity=(len(self._gates) + 1) * (len(self._gates) + 1))
        for gate in self._gates:
            mass = vec[float]([0.0] * self._size)
            leaked = self._spread(gate, 1.0, mass)
            table = self._with_row(table, mass, leaked)
        return self._with_row(table, entering[:], 0.0)

    def _with_row(self, table: vec[float], mass: vec[float], leaked: float) -> vec[float]:
        leaked += self._sweep(mass)
        for gate in self._gates:
            table = append(table, mass[gate])
        return append(table, leaked)

    def _sweep(self, mass: vec[float]) -> float:
        """Carries mass on as far as the gates, and gives how much of it leaves instead."""
        leaked = 0.0
        for member in range(self._size):
            if mass[member] != 0 and not self._is_gate[member]:
                leaked += self._spread(member, mass[member], mass)
        return leaked

    def _spread(self, member: i64, amount: float, mass: vec[float]) -> float:
        for edge in range(self._starts[member], self._starts[member + 1]):
            mass[self._targets[edge]] += amount * self._chances[edge]
        return amount * self._leaks[member]


def _solve(table: vec[float], count: i64, budget: Budget) -> vec[float]:
    """The visits to each gate, by Gaussian elimination that never subtracts.

    The chance of moving on from a gate is summed, not taken from 1, so a cycle that is very hard
    to leave loses no precision. That is the method of Grassmann, Taksar and Heyman.
    """
    side = count + 1
    for gate in range(count):
        if gate >= _FEW_GATES:
            budget.listen()
        moves_on = 0.0
        for column in range(gate + 1, side):
            moves_on += table[gate * side + column]
        for row in range(gate + 1, side):
            share = table[row * side + gate] / moves_on
            table[row * side + gate] = share
            if share != 0:
                for column in range(gate + 1, side):
                    table[row * side + column] += share * table[gate * side + column]
    visits = table[count * side :]
    for row in range(count - 1, 0, -1):
        for gate in range(row):
            visits[gate] += visits[row] * table[row * side + gate]
    return visits
