"""How each tactic plays beside the default, how long it takes, and how long a day takes.

    python benchmarks/tactics.py [FIGHTS] [SYSTEM...]

In each system's skirmish, each side takes the tactic in turn while the other keeps its default.
The gain is the mean of the two changes in that side's win rate, over the same dice. Times are CPU
time on one core.
"""

import sys
import time
from math import hypot
from pathlib import Path

import rulewright

EXAMPLES = Path(__file__).parent.parent / "examples"
SYSTEMS = ["combo", "evasion", "plain", "segment", "statpoint", "vitality"]
ALONE = {"seed": 1, "workers": 1, "resume": False}


def tactic_against_the_default(skirmish: rulewright.Encounter, tactic: str, fights: int) -> str:
    started, shifts = time.process_time(), []
    for side in skirmish.lineup.sides:
        change = f"side.{side}.tactic={tactic}"
        finding = rulewright.compare(skirmish, change, fights=fights, **ALONE)
        shifts.append(finding.answer["difference"][side])
    each = 1000 * (time.process_time() - started) / (2 * fights)
    gain, margin = 50 * sum(x.value for x in shifts), 50 * hypot(*(x.margin for x in shifts))
    return f"{tactic} {gain:+.1f} ± {margin:.1f} points, {each:.2f} ms a pair of fights"


def days_a_second(skirmish: rulewright.Encounter, days: int) -> str:
    started = time.process_time()
    rulewright.day([skirmish] * 3, rest="1 hour", fights=days, **ALONE)
    return f"{days / (time.process_time() - started):,.0f} days of three skirmishes a second"


def main() -> None:
    fights = int(sys.argv[1]) if sys.argv[1:] else 2_000
    for system in sys.argv[2:] or SYSTEMS:
        skirmish = rulewright.load_encounter(EXAMPLES / system / "skirmish.toml")
        for tactic in ("weakest", "look-ahead"):
            print(f"{system}: {tactic_against_the_default(skirmish, tactic, fights)}", flush=True)
        print(f"{system}: {days_a_second(skirmish, 5 * fights)}", flush=True)


if __name__ == "__main__":
    main()
