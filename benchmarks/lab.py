"""Times a 20 by 20 sweep of each system's example duel, at 10,000 fights a cell, and a ranking
of all of segment's feats to within half a point.

Run it from the repository's root, with the compiled package installed:

    python benchmarks/lab.py [SYSTEM...]
"""

import json
import os
import subprocess
import sys
from time import perf_counter

FIGHTS = 10_000
LIMIT_SECONDS = 60

# Each runs from a weak foe to one that is tougher than the example's, whose fights are longer.
SWEEPS = {
    "combo": ["Orc.toughness=5..24", "Orc.weapons.to_hit=-5..14"],
    "evasion": ["Marsh wisp.hit_points=1..20", "Marsh wisp.weapons.to_hit=-5..14"],
    "plain": ["Blue.hit_points=2..40:2", "Blue.to_hit=-4..15"],
    "segment": ["Lizardman.body=3..60:3", "Lizardman.weapon.accuracy=-4..15"],
    "statpoint": ["Orc.hp=3..60:3", "Orc.weapons.to_hit=5..100:5"],
    "vitality": ["Orc.wounds=12..50:2", "Orc.weapons.to_hit=-2..17"],
}


def timed(*arguments: str) -> tuple[dict, float, float]:
    """Its answer, and the seconds on the clock and of CPU, for the whole command."""
    command = [sys.executable, "-m", "rulewright", *arguments, "--seed=1", "--no-resume", "--json"]
    started, cpu = perf_counter(), sum(os.times()[2:4])
    output = subprocess.run(command, capture_output=True, check=True)
    return json.loads(output.stdout), perf_counter() - started, sum(os.times()[2:4]) - cpu


def time_a_sweep(system: str) -> list[float]:
    across, down = SWEEPS[system]
    varied = ["--vary", across, "--vary", down, "--fights", str(FIGHTS)]
    answer, *times = timed("sweep", f"examples/{system}/duel.toml", *varied)
    assert [cell["fights"] for cell in answer["cells"]] == [FIGHTS] * 400
    return times


def time_a_ranking() -> list[float]:
    """Against an even match, which takes the most fights."""
    answer, *times = timed("rank", "examples/segment/orthus.toml", "--against", "Lancer")
    assert not answer["unranked"]
    for gain in (each["gain"] for each in answer["ranking"]):
        assert max(gain["high"] - gain["value"], gain["value"] - gain["low"]) <= 0.005
    return times


def main() -> None:
    print(f"| Question | Seconds (limit {LIMIT_SECONDS}) | CPU seconds |\n|---|---:|---:|")
    for system in sys.argv[1:] or SWEEPS:
        seconds, cpu = time_a_sweep(system)
        print(f"| Sweep, {system} | {seconds:.1f} | {cpu:.1f} |", flush=True)
        if system == "segment":
            seconds, cpu = time_a_ranking()
            print(f"| Rank, segment | {seconds:.1f} | {cpu:.1f} |", flush=True)


if __name__ == "__main__":
    main()
