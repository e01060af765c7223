"""Times rolling and odds against d20, icepool and dyce in one run, and prints the ratios.

    pip install ".[bench]" && python benchmarks/dice.py

Times are CPU time, the best of several tries. Odds are timed in a new process for each try, after
its imports, so that every cache is empty.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import count, product
from math import inf
from pathlib import Path

import d20

import rulewright

TRIES = 5
ROLLS = ["1d20+5", "4d6kh3", "8d6", "4d6e6"]

# Ours, icepool's, dyce's and the ratio to reach. A depth of 16 is the least at which the peers
# cut short fewer than 1e-12 of the rolls of ten exploding d6, as we do.
ODDS = [
    ("100d6", "100 @ d6", "100 @ H(6)", 2),
    ("20d20kh10", "d20.pool(20).highest(10).sum()", "(20 @ P(20)).at(slice(-10, None))", 2),
    ("50d10kh25", "d10.pool(50).highest(25).sum()", "(50 @ P(10)).at(slice(-25, None))", 2),
    ("10d6!", "10 @ d6.explode(depth=16)", "10 @ explode_n(H(6), n=16)", 2),
    ("100d100", "100 @ d100", "100 @ H(100)", 50),
]
TIMED = """
import time, warnings
warnings.simplefilter("ignore")
{setup}
started = time.process_time()
result = {code}
print(time.process_time() - started, float({mean}))
"""
LONG_ENOUGH = 1.0  # seconds, after which no more tries are made
GIVE_UP_AFTER = 20  # seconds


def report(case: str, ours: float, theirs: float, peer: str, target: float) -> None:
    ratio = theirs / ours
    verdict = "met" if ratio >= target else "MISSED"
    print(
        f"{case:<30} {ours * 1e6:>11,.2f} us  {peer:<8}{theirs * 1e6:>14,.2f} us"
        f" {ratio:>7.1f}x  target {target}x {verdict}"
    )


def time_each(roll: Callable[[str], object], texts: Sequence[str]) -> float:
    started = time.process_time()
    for text in texts:
        roll(text)
    return (time.process_time() - started) / len(texts)


def compare_rolls(case: str, texts: Callable[[], list[str]], target: float) -> None:
    """The result alone, which holds every die on both sides, and then with its text too."""
    rivals = {
        case: (rulewright.roll, d20.roll),
        f"{case}, as text": (
            lambda text: str(rulewright.roll(text)),
            lambda text: str(d20.roll(text)),
        ),
    }
    for name, (ours, theirs) in rivals.items():
        batches = [texts() for _ in range(TRIES)]
        times = [(time_each(ours, batch), time_each(theirs, batch)) for batch in batches]
        report(name, min(mine for mine, _ in times), min(peer for _, peer in times), "d20", target)


def time_process(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_odds(setup: str, code: str, mean: str) -> tuple[float, float]:
    """The seconds that it takes and the mean that it finds, or infinity if it is given up on."""
    command = [sys.executable, "-c", TIMED.format(setup=setup, code=code, mean=mean)]
    times: list[float] = []
    while len(times) < TRIES and sum(times) < LONG_ENOUGH:
        try:
            printed = subprocess.check_output(command, text=True, timeout=GIVE_UP_AFTER)
        except subprocess.TimeoutExpired:
            print(f"(gave up on {code} after {GIVE_UP_AFTER} s)")
            return inf, inf
        seconds, found = map(float, printed.split())
        times.append(seconds)
    return min(times), found


def main() -> None:
    command = str(Path(sys.executable).with_name("rulewright"))
    print(subprocess.check_output([command, "--version"], text=True))
    for text in ROLLS:
        compare_rolls(f"roll {text}", lambda text=text: [text] * 5_000, 10)
    bonuses = count(1)

    def unseen() -> list[str]:
        return [f"{dice}+{next(bonuses)}" for _, dice in product(range(250), ROLLS)]

    compare_rolls("roll unseen strings", unseen, 5)
    ours = min(time_process([command, "roll", "1d20"]) for _ in range(TRIES))
    script = "import d20; print(d20.roll('1d20'))"
    theirs = min(time_process([sys.executable, "-c", script]) for _ in range(TRIES))
    report("process: roll 1d20", ours, theirs, "d20", 1)
    for text, by_icepool, by_dyce, target in ODDS:
        ours, mean = time_odds("from rulewright import odds", f"odds({text!r})", "result.mean")
        peers = {
            "icepool": time_odds(
                "from icepool import d6, d10, d20, d100", by_icepool, "result.mean()"
            ),
            "dyce": time_odds("from dyce import H, P, explode_n", by_dyce, "result.mean()"),
        }
        faster = min(peers, key=peers.__getitem__)
        theirs, their_mean = peers[faster]
        assert abs(their_mean - mean) < 1e-6, (text, mean, peers)
        report(f"odds {text}", ours, theirs, faster, target)


if __name__ == "__main__":
    main()
