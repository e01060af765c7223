"""Sorting states into components, within each of which every state can lead back to every other.

The algorithm is Tarjan's, from "Depth-first search and linear graph algorithms", without recursion.
"""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from rulewright.analysis.chain.graph import Graph

_UNSEEN: Final[i64] = 0
_SORTED: Final[i64] = 1 << 62


@final
class Components:
    """Component `c` is `order[starts[c]:starts[c + 1]]`, and leads only to earlier components.

    Within one, states are in reverse postorder, so that few edges lead backward.
    """

    def __init__(self, graph: Graph) -> None:
        self.order = vec[i64](capacity=graph.size)
        self.starts = vec[i64]([0])
        self.place: Final = vec[i64]([0] * graph.size)  # of each state in `order`
        self._seen_at: Final = vec[i64]([_UNSEEN] * graph.size)
        self._unsorted = vec[i64]()  # states that the search has finished with
        self._search(graph)

    def _search(self, graph: Graph) -> None:
        seen_at, targets = self._seen_at, graph.targets
        path = vec[i64]()  # for each state above this one: it, its next edge and its `earliest`
        state = graph.start
        edge = graph.first_edge[state]
        seen: i64 = 1
        earliest = seen_at[state] = seen  # of the unsorted states that it is known to lead to
        while True:
            end = graph.first_edge[state] + graph.degree[state]
            while edge < end and seen_at[targets[edge]] != _UNSEEN:
                earliest = min(earliest, seen_at[targets[edge]])
                edge += 1
            if edge < end:
                path = append(append(append(path, state), edge + 1), earliest)
                state = targets[edge]
                edge = graph.first_edge[state]
                seen += 1
                earliest = seen_at[state] = seen
                continue
            self._unsorted = append(self._unsorted, state)
            if earliest == seen_at[state]:
                self._close_component(earliest)
            if len(path) == 0:
                return
            path, earliest_above = pop(path)
            path, edge = pop(path)
            path, state = pop(path)
            earliest = min(earliest, earliest_above)

    def _close_component(self, root_seen_at: i64) -> None:
        while len(self._unsorted) and self._seen_at[self._unsorted[-1]] >= root_seen_at:
            self._unsorted, state = pop(self._unsorted)
            self._seen_at[state] = _SORTED
            self.place[state] = len(self.order)
            self.order = append(self.order, state)
        self.starts = append(self.starts, len(self.order))
