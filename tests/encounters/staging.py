"""Small encounters whose sides have keys of their own."""

import rulewright


def side(name, *members, **keys):
    return {"name": name, "member": list(members)} | keys


def setup(*sides, system="segment", **keys):
    return rulewright.parse_encounter({"system": system, "side": list(sides)} | keys)


def begin(*sides, **keys):
    """The combatants of a fight that has just begun, with someone listening."""
    fight = setup(*sides, **keys).start()
    fight.listening = True
    return fight.combatants


def versus(ours, theirs, **keys):
    return begin(side("Us", ours), side("Them", theirs), **keys)


def pawn(name, **changes):
    """For plain: it hits another on an 11, half the time, and one hit drops it."""
    return {"name": name, "hit_points": 1, "armor_class": 11, "to_hit": 0, "damage": "1"} | changes


def log(anyone):
    return [event.text for event in anyone.fight.events]
