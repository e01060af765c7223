"""Gives the instrumented build a varied workout, so that the compiler learns which code is hot.

It uses random encounters, and none that a benchmark times.
"""

from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from random import Random

from random_house_rules import with_house_rules

import rulewright
from rulewright.files.kinds import system_named
from rulewright.files.random_encounters import random_encounter
from rulewright.systems import installed, load_system

EXAMPLES = Path(__file__).parent.parent / "examples"
OWN_GAMES = ["ironhold", "duelist", "neon"]
NOTATION = ["d20+{}", "{}d8", "5d6kh{}", "2d20kl1-{}", "3d10!+{}", "2d6r1+1d4*{}", "8d10cs>={}"]


def encounters(system):
    """By turns of random characters and of ready ones, who are more like those in real play."""
    for seed in count():
        random = Random(seed)
        document = random_encounter(system, random) | {"time_limit": 200}
        if system.creatures and seed % 2:
            for side in document["side"]:
                for seat, member in enumerate(side["member"]):
                    like = random.choice(list(system.creatures))
                    side["member"][seat] = {"name": member["name"], "like": like}
        elif system.name == "segment" and seed % 4 == 0:
            document = with_house_rules(document, random)
        yield seed, rulewright.parse_encounter(document)


def simulate(system, encounters_to_play=60):
    """About as many attacks in each encounter and in each system, so that none looks cold."""
    for seed, encounter in islice(encounters(system), encounters_to_play):
        story = rulewright.narrate(encounter, seed)
        rulewright.simulate(encounter, 1 + 40_000 // (20 + len(story.events)), seed=seed)


def solve(system, work_to_do=10):
    """As many duels as make the same work in every system."""
    random, work = Random(0), 0
    while work < work_to_do:
        sides = [{"name": each, "member": system.sample(random) | {"name": each}} for each in "AB"]
        duel, used = rulewright.parse_encounter({"system": system.reference, "side": sides}), [0]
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
for name in OWN_GAMES:
    game = system_named(f"{name}/{name}.toml", EXAMPLES)
    simulate(game, encounters_to_play=24)
    solve(game, work_to_do=2)
roll()
