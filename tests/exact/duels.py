"""Small encounters for the tests of exact odds."""

from pathlib import Path

import pytest

from rulewright import parse_encounter
from rulewright.dice import mixer

EXAMPLES = Path(__file__).parents[2] / "examples"

needs_compiling = pytest.mark.skipif(
    mixer.__file__.endswith(".py"), reason="too slow in an interpreted build"
)


def duel(system, red, blue, **keys):
    sides = [
        {"name": name, "member": [member | {"name": name}]}
        for name, member in [("Red", red), ("Blue", blue)]
    ]
    return parse_encounter({"system": system, "side": sides, **keys})


def plain(**changes):
    return {"hit_points": 20, "armor_class": 15, "to_hit": 5, "damage": "1d8+2"} | changes


def monster(accuracy=5, damage="1d8+2", initiative=8, **changes):
    """A segment fighter that is given by its final numbers."""
    weapon = {"name": "long sword", "accuracy": accuracy, "damage": damage}
    numbers = {"armor_class": 14, "dodge": 6, "body": 10, "absorption": 2}
    return numbers | {"weapon": weapon | {"initiative": initiative}} | changes


# The two fighters of the segment rules' fifth check figure.
ORTHUS = monster(5, "1d10+2", 8, armor_class=14, dodge=14, body=14, absorption=1)
LIZARDMAN = monster(2, "1d10+1", 12, armor_class=11, dodge=5, body=12, absorption=2)
