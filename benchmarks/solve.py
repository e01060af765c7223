"""Times `solve` against memoised recursions over icepool dice in one run, and prints the ratios.

    pip install ".[bench]" && python benchmarks/solve.py

Times are CPU time, the best of several interleaved tries. Each try starts with empty memos, and
leaves out imports and the reading of the encounter.
"""

import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

from icepool import d8, d20

import rulewright

EXAMPLES = Path(__file__).parent.parent / "examples"
FIRST_STRIKER_WINS = {20: 0.560696, 40: 0.541873, 80: 0.529392}
TARGET = 2
TRIES = 9


def by_recursion(hit_points: int, number: Callable[[Fraction], Fraction | float]) -> float:
    """The duel alone, worked by hand: the sides are alike, and the cycle of misses is solved."""
    attack = (d20 + 5 >= 15).if_else(d8 + 2, 0)
    miss = number(attack.probability(0))
    hits = [(damage, number(attack.probability(damage))) for damage in attack if damage]

    @cache
    def wins(mine: int, theirs: int) -> Fraction | float:
        """The chance for whoever is about to strike."""
        if mine <= 0:
            return 0
        by_hitting = sum(chance * (1 - wins(theirs - damage, mine)) for damage, chance in hits)
        when_hit = sum(chance * wins(mine - damage, theirs) for damage, chance in hits)
        return (by_hitting + miss * when_hit) / (1 - miss * miss)

    return float(wins(hit_points, hit_points))


def plain_duel(hit_points: int) -> rulewright.Encounter:
    document = tomllib.loads((EXAMPLES / "plain/duel.toml").read_text())
    for side in document["side"]:
        side["member"][0]["hit_points"] = hit_points
    return rulewright.parse_encounter(document)


def first_side_wins(encounter: rulewright.Encounter) -> float:
    return next(iter(rulewright.solve(encounter).wins.values()))


def best_times(rivals: list[Callable[[], float]], expected: float) -> list[float]:
    best = [float("inf")] * len(rivals)
    for _ in range(TRIES):
        for index, rival in enumerate(rivals):
            started = time.process_time()
            found = rival()
            best[index] = min(best[index], time.process_time() - started)
            assert abs(found - expected) < 1e-6, (rival, found)
    return best


def main() -> None:
    command = str(Path(sys.executable).with_name("rulewright"))
    print(subprocess.check_output([command, "--version"], text=True))
    peers = {"fractions": Fraction, "floats": float}
    for hit_points, expected in FIRST_STRIKER_WINS.items():
        rivals = [partial(by_recursion, hit_points, number) for number in peers.values()]
        solver = partial(first_side_wins, plain_duel(hit_points))
        ours, *others = best_times([solver, *rivals], expected)
        for peer, theirs in zip(peers, others, strict=True):
            verdict = "met" if theirs / ours >= TARGET else "MISSED"
            print(
                f"plain duel, {hit_points} hit points {ours * 1e3:>8.2f} ms"
                f"  icepool in {peer:<10}{theirs * 1e3:>9.2f} ms {theirs / ours:>6.1f}x"
                f"  target {TARGET}x {verdict}"
            )
    duel = rulewright.load_encounter(EXAMPLES / "segment/duel.toml")
    solution = rulewright.solve(duel)
    (seconds,) = best_times([partial(first_side_wins, duel)], solution.wins["Orthus"])
    print(f"segment duel, {solution.states:,} states {seconds * 1e3:>8.2f} ms")


if __name__ == "__main__":
    main()
