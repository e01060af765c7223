"""The exact chance of each way that a fight can end."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from rulewright.analysis.budget import DEFAULT_MEGABYTES, MAX_MEGABYTES, Budget
from rulewright.analysis.chain.flow import flow
from rulewright.analysis.chain.graph import Graph
from rulewright.analysis.seeds import within
from rulewright.errors import TooLarge
from rulewright.files.encounters import Encounter

# A large fight may leave its rarest states unexplored, if together they are no likelier than this.
MAX_UNEXPLORED = 1e-9


@dataclass(frozen=True)
class Solution:
    """`wins`, `draw` and `cut_off` add up to 1."""

    encounter: str
    wins: dict[str, float]
    draw: float  # nobody is left standing, or the fight never ends
    cut_off: float  # ways for the fight to go that are too rare to follow
    states: int
    seconds: float
    rulings: dict[str, str | int]  # those that are changed
    house_rules: list[str]
    off: list[str]  # the ids of rules
    changes: list[str]


def solve(
    encounter: Encounter,
    *,
    memory: int = DEFAULT_MEGABYTES,
    progress: Callable[[float], None] | None = None,
) -> Solution:
    """Plays every fall of the dice, with tactics deciding and no time limit.

    Raises `TooLarge` if that takes more than `memory` megabytes, or more work than goes with
    them. `progress` is told what share of that work has been used.
    """
    budget = Budget(within("memory", memory, 1, MAX_MEGABYTES), progress)
    started = perf_counter()
    try:
        graph = Graph(encounter.start(), budget)
        (*wins, draw, cut_off), unexplored = _explore_enough(graph, budget)
    except (TooLarge, MemoryError) as error:
        raise TooLarge(
            f"{encounter.name} is too large to solve: {str(error) or 'memory ran out'}."
            " Estimate it with `rulewright simulate`, or raise the limit with --memory"
        ) from None
    return Solution(
        encounter=encounter.name,
        wins=dict(zip(encounter.lineup.sides, wins, strict=True)),
        draw=draw,
        cut_off=cut_off + unexplored,
        states=graph.size - graph.endings,
        seconds=perf_counter() - started,
        rulings=encounter.lineup.game.rulings.changes,
        house_rules=encounter.lineup.game.house_rules,
        off=sorted(encounter.lineup.game.off),
        changes=list(encounter.changes),
    )


def _explore_enough(graph: Graph, budget: Budget) -> tuple[list[float], float]:
    negligible = MAX_UNEXPLORED / 1e6
    while True:
        graph.explore(negligible)
        endings, unexplored = flow(graph, budget)
        if unexplored <= MAX_UNEXPLORED:
            return endings, unexplored
        negligible /= 10
