"""Gives the instrumented build a varied workout, so that the compiler learns which code is hot.

It uses random encounters, and none that a benchmark times.
"""

from contextlib import suppress
from random import Random

from random_house_rules import with_house_rules

import rulewright
from rulewright.files.random_encounters import random_encounter
from rulewright.systems import installed, load_system

NOTATION = ["d20+{}", "{}d8", "5d6kh{}", "2d20kl1-{}", "3d10!+{}", "2d6r1+1d4*{}", "8d10cs>={}"]


def simulate(system):
    for seed in range(150):
        document = random_encounter(system, Random(seed)) | {"time_limit": 200}
        if system.name == "segment" and seed % 3 == 0:
            document = with_house_rules(document, Random(seed))
        encounter = rulewright.parse_encounter(document)
        rulewright.simulate(encounter, fights=100, seed=seed)
        rulewright.narrate(encounter, seed)


def solve(system):
    """As many duels as make the same work in every system."""
    random, work = Random(0), 0
    while work < 10:
        sides = [{"name": each, "member": system.sample(random) | {"name": each}} for each in "AB"]
        duel, used = rulewright.parse_encounter({"system": system.name, "side": sides}), [0]
        with suppress(rulewright.TooLarge):
            rulewright.solve(duel, memory=3, progress=used.append)
        work += max(used[-1], 0.01)


def roll():
    for number in range(20_000):
        text = NOTATION[number % len(NOTATION)].format(1 + number % 5)
        str(rulewright.roll(text + " " * (number % 1_000)))


for name in installed():
    simulate(load_system(name))
    solve(load_system(name))
roll()
