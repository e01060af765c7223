"""Encounters made up by dice, to put a system through fights that nobody designed."""

from random import Random
from typing import Any

from rulewright.engine.system import System
from rulewright.files.documents import Document

# The share of encounters with more to them than a straight fight, and the share with terrain.
_HOW_OFTEN = 0.25
_HOW_OFTEN_A_CROWD = 0.04


def random_encounter(system: System[Any, Any], random: Random) -> Document:
    """Two or three sides, mostly small and on a map, for `parse_encounter`."""
    columns = random.choice([None, [0, 2, 4], [0, 8, 4], [0, 14, 40]])
    quick = [each for each in system.tactics if not each.looks_ahead]
    sides: list[Document] = []
    for side in range(random.choice([2, 2, 3])):
        members = [
            system.sample(random) | {"name": f"Fighter {side}.{seat}"}
            for seat in range(random.randint(1, 4))
        ]
        table = {"name": f"Side {side}", "tactic": random.choice(quick).name}
        at = {"at": [columns[side], 5 * (side // 2)]} if columns else {}
        sides.append(table | at | {"member": members})
    document: Document = {"system": system.reference, "side": sides}
    if random.random() < _HOW_OFTEN_A_CROWD:
        for each in sides:
            each["member"][0]["count"] = 10
    if system.has_referee and random.random() < _HOW_OFTEN:
        for index, each in enumerate(sides):
            _add_twists(each, sides[index - 1], random)
    if columns and system.has_terrain and random.random() < _HOW_OFTEN:
        document["map"] = _terrain(columns[1], random)
    return document


def _add_twists(side: Document, foes: Document, random: Random) -> None:
    thresholds: list[Document] = [{"dropped": 1}, {"dropped": "50%"}, {"health": "60%"}]
    morale: Document = random.choice([*thresholds, {"leader": side["member"][0]["name"]}])
    objectives = [{"survive_until": random.randint(1, 80)}, {"drop": foes["member"][-1]["name"]}]
    twists = [
        (side, "surprised", random.choice([True, 3])),
        (side, "morale", morale | {"then": random.choice(["flee", "flee", "surrender"])}),
        (side, "victory", random.choice(objectives)),
        (side["member"][-1], "arrives", random.randint(1, 30)),
    ]
    for table, key, value in random.sample(twists, random.randint(0, 3)):
        table[key] = value


def _terrain(width: int, random: Random) -> Document:
    """Its walls all run one way, and never in neighbouring columns, so they seal nobody in."""

    def stretch(column: int) -> Document:
        top = random.randint(-4, 3)
        return {"line": [[column, top], [column, top + random.randint(0, 5)]]}

    return {
        "walls": [stretch(random.randrange(1, width, 2)) for _ in range(3)],
        "cover": [stretch(random.randint(0, width)) for _ in range(2)],
        "difficult": [stretch(random.randint(0, width)) for _ in range(3)],
    }
