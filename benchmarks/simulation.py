"""Times simulation and start-up against the bare loop, in one run: python benchmarks/simulation.py

Rates are attacks a second of CPU time on one core, the best of several interleaved rounds.
"""

import copy
import os
import random
import subprocess
import sys
import time
import tomllib
import tracemalloc
from functools import partial
from pathlib import Path

import bare_loop

import rulewright
from rulewright.lab.builds.bench import set_up
from rulewright.lab.builds.bouts import Firing
from rulewright.lab.builds.effects import Arms
from rulewright.lab.builds.heroes import hero_of, seats_of
from rulewright.lab.builds.ways import Ways

EXAMPLES = Path(__file__).parent.parent / "examples"
COMMAND = Path(sys.executable).parent / "rulewright"
ROUNDS = 5
GAMES_OF_ROUNDS = ["combo", "evasion", "statpoint", "vitality"]

SOLDIERS = [
    {"weapon": "long sword", "shield": "medium shield", "armor": "scale"},
    {"weapon": "katana", "armor": "leather"},
    {"weapon": "war hammer", "armor": "studded leather"},
    {"weapon": "spear", "armor": "leather"},
]


def battle(per_side, columns_apart=None, ranks=1):
    """Segment soldiers without feats: with no map, or drawn up so many columns apart."""

    def soldier(side, seat):
        gear = SOLDIERS[seat % len(SOLDIERS)]
        member = gear | {
            "name": f"Soldier {side}.{seat}",
            "abilities": {"constitution": 14, "dexterity": 14, "strength": 14},
            "skills": {"body": 2, "dodge": 2, "defense": 2},
            "attack": {gear["weapon"]: 3},
        }
        if columns_apart is not None:
            row, rank = divmod(seat, ranks)
            member["at"] = [columns_apart + rank if side else -rank, row]
        return member

    sides = [
        {"name": name, "member": [soldier(side, seat) for seat in range(per_side)]}
        for side, name in enumerate(["Red", "Blue"])
    ]
    return rulewright.parse_encounter({"system": "segment", "side": sides})


def among_ruins(skirmish):
    """The same eight on a 30 by 30 map, with walls, a doorway, cover and mud between them."""
    terrain = {
        "size": [30, 30],
        "walls": [
            {"line": [[15, 3], [15, 26]]},
            {"line": [[12, 8], [6, 8], [6, 22], [12, 22]]},
            {"line": [[19, 10], [24, 10]]},
            {"line": [[19, 20], [24, 20]]},
        ],
        "open": [[15, 12], [15, 13], [15, 17]],
        "cover": [[13, 14], [17, 15], [18, 12]],
        "difficult": {"area": [[16, 16], [18, 18]]},
    }
    sides = [
        side | {"member": [each | {"at": _shifted(each["at"])} for each in side["member"]]}
        for side in skirmish.document["side"]
    ]
    return rulewright.parse_encounter(skirmish.document | {"map": terrain, "side": sides})


def _shifted(at):
    return [at[0] + 10, at[1] + 13]


def bare_rate():
    random.seed(1)
    start = time.process_time()
    attacks = sum(bare_loop.fight() for _ in range(10_000))
    return attacks / (time.process_time() - start)


def rate(encounter):
    start = time.process_time()
    report = rulewright.simulate(encounter, seconds=0.4, seed=1)
    return report.attacks / (time.process_time() - start)


def best_rates(encounters):
    jobs = {"bare loop": bare_rate} | {
        name: partial(rate, each) for name, each in encounters.items()
    }
    rounds = [{name: job() for name, job in jobs.items()} for _ in range(ROUNDS)]
    return {name: max(each[name] for each in rounds) for name in jobs}


def show_rates(skirmish):
    layouts = {
        "no map": {},
        "in reach": {"columns_apart": 1},
        "50 feet apart": {"columns_apart": 10},
        "five ranks deep": {"columns_apart": 10, "ranks": 5},
    }
    encounters = {
        "plain skirmish": rulewright.load_encounter(EXAMPLES / "plain/skirmish.toml"),
        "segment duel": rulewright.load_encounter(EXAMPLES / "segment/duel.toml"),
        "segment 4 v 4, no map": battle(4),
        "segment 4 v 4, in reach": battle(4, columns_apart=1),
        "segment skirmish": skirmish,
        "segment skirmish, walls": among_ruins(skirmish),
    }
    encounters |= {
        f"{system} {name}": rulewright.load_encounter(EXAMPLES / system / f"{name}.toml")
        for system in GAMES_OF_ROUNDS
        for name in ("duel", "skirmish")
    }
    scaled = {
        (size, name): battle(size, **how) for size in (5, 50) for name, how in layouts.items()
    }
    rates = best_rates(encounters | scaled)
    for name in ["bare loop", *encounters]:
        print(f"{name:<28}{rates[name]:>12,.0f} attacks/s {rates[name] / rates['bare loop']:6.2f}x")
    print("\nCost of an attack at 50 v 50, over that at 5 v 5")
    for name in layouts:
        print(f"  {name:<26}{rates[5, name] / rates[50, name]:.2f}x")


def show_written_feats():
    """Everyone in the skirmish gets the same five feats: compiled, then as in twins.toml."""
    document = tomllib.loads((EXAMPLES / "segment/skirmish.toml").read_text("utf-8"))
    for side in document["side"]:
        for member in side["member"]:
            melee = member.get("carries", [member["weapon"]])[0]
            feint = {"name": "Feint", "weapon": melee if isinstance(melee, str) else melee["name"]}
            member["feats"] = ["Cat Style", "Kia", "Cleave", "Deathblow", feint]
    no_map = copy.deepcopy(document)
    for side in no_map["side"]:
        for member in side["member"]:
            del member["at"]
    print("\nFive feats each in TOML, over the same compiled")
    for name, each in {"skirmish": document, "with no map": no_map}.items():
        rules = {"compiled": [], "written": Path(__file__).with_name("twins.toml")}
        rates = best_rates(
            {how: rulewright.parse_encounter(each, rules=rules[how]) for how in rules}
        )
        print(f"  {name:<26}{rates['written'] / rates['compiled']:.2f}x")


def show_feats_firing(system, fights=200):
    """By the lab's own test: a fight's log reads otherwise without the feat."""
    skirmish = rulewright.load_encounter(EXAMPLES / system / "skirmish.toml")
    for name in seats_of(skirmish):
        ways, shares = Ways(set_up(hero_of(skirmish, name))), []
        held = [rule for rule, steps in ways.steps.items() if any(e.is_a_loss for e in steps)]
        for contrast in ways.to_each(held).values():
            arms = Arms.of(ways.bench, contrast)
            (fired,) = Firing(arms.without, arms.having).prepare(1)(range(fights))
            shares.append(f"{contrast.name} {sum(fired) / fights:.0%}")
        print(f"  {system:<11}{name:<18}{', '.join(shares) or 'has none'}")


def show_workers(skirmish):
    alone = rulewright.simulate(skirmish, seconds=12, seed=1)
    shared = rulewright.simulate(skirmish, alone.fights, seed=1, workers=2)
    print(f"\nTwo workers over one, {alone.fights:,} fights: {alone.seconds / shared.seconds:.2f}x")


def show_memory(skirmish):
    for fights in (2_000, 50_000):
        tracemalloc.start()
        rulewright.simulate(skirmish, fights, seed=1)
        print(
            f"Peak allocation over {fights:,} skirmishes: {tracemalloc.get_traced_memory()[1]:,} B"
        )
        tracemalloc.stop()


def show_start_up():
    for arguments in (["--help"], ["sheet", EXAMPLES / "segment/orthus.toml"]):
        times = []
        for _ in range(10):
            start = time.perf_counter()
            subprocess.run([COMMAND, *arguments], check=True, capture_output=True)
            times.append(time.perf_counter() - start)
        print(f"rulewright {arguments[0]}: {min(times):.3f} s")


def main():
    version = subprocess.check_output([COMMAND, "--version"], text=True).strip()
    print(f"{version}, Python {sys.version.split()[0]}, {os.cpu_count()} cores\n")
    skirmish = rulewright.load_encounter(EXAMPLES / "segment/skirmish.toml")
    show_rates(skirmish)
    show_written_feats()
    print("\nShare of skirmishes in which each feat fires")
    for system in ["segment", *GAMES_OF_ROUNDS]:
        show_feats_firing(system)
    show_workers(skirmish)
    show_memory(skirmish)
    show_start_up()


if __name__ == "__main__":
    main()
