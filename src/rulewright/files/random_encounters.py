"""Encounters made up by dice, to put a system through fights that nobody designed."""

from random import Random
from typing import Any

from rulewright.engine.system import System
from rulewright.files.documents import Document


def random_encounter(system: System[Any, Any], random: Random) -> Document:
    """Two or three small sides, usually on a map, for `parse_encounter`."""
    columns = random.choice([None, [0, 2, 4], [0, 8, 4], [0, 14, 40]])
    sides = []
    for side in range(random.choice([2, 2, 3])):
        members = [
            system.sample(random) | {"name": f"Fighter {side}.{seat}"}
            for seat in range(random.randint(1, 4))
        ]
        table = {"name": f"Side {side}", "tactic": random.choice(system.tactics).name}
        at = {"at": [columns[side], 5 * (side // 2)]} if columns else {}
        sides.append(table | at | {"member": members})
    return {"system": system.name, "side": sides}
