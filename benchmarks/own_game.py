"""The bare loop's own fight as a game in TOML, beside the loop: python benchmarks/own_game.py

Rates are attacks a second of CPU time on one core, the best of several interleaved rounds.
"""

import inspect
import random
from math import sqrt
from pathlib import Path

import bare_loop
from simulation import EXAMPLES, best_rates

import rulewright

FIGHT = Path(__file__).parent / "bare_loop_fight.toml"
FIGHTS = 100_000


def wins_of_the_loop(fights):
    """Of its first side. The loop is kept as it was published, and does not say who won."""
    names = {"randint": random.Random(1).randint}
    exec(inspect.getsource(bare_loop.fight).replace("return attacks", "return side"), names)
    return sum(names["fight"]() == 0 for _ in range(fights))


def main():
    fight = rulewright.load_encounter(FIGHT)
    encounters = {"The bare loop's fight": fight}
    for game in ("ironhold", "duelist", "neon"):
        encounters[f"{game} skirmish"] = rulewright.load_encounter(
            EXAMPLES / game / "skirmish.toml"
        )
    rates = best_rates(encounters)
    for name, rate in rates.items():
        print(f"{name:24}{rate:12,.0f} attacks a second  {rate / rates['bare loop']:.2f}x")
    ours = rulewright.simulate(fight, FIGHTS, seed=1).wins["First"] / FIGHTS
    theirs = wins_of_the_loop(FIGHTS) / FIGHTS
    margin = 1.96 * sqrt(2 * theirs * (1 - theirs) / FIGHTS)
    print(f"The first side wins {ours:.2%} of {FIGHTS:,} fights, and in the loop {theirs:.2%}.")
    print(f"Chance alone keeps the two within {margin:.2%}, 19 times in 20.")


if __name__ == "__main__":
    main()
