"""What a fighter can tell of a foe's state, which is all that a tactic may use.

Positions, gear, armor, conditions and who is in melee with whom are on show too. A foe's Dodge,
Armor Class and skills are not, and neither is what it is declaring.
"""

from rulewright.systems.segment.fighter import Fighter


def is_wounded(foe: Fighter) -> bool:
    return foe.body_lost > 0


def is_reeling(foe: Fighter) -> bool:
    """Down to a quarter of its Body or less."""
    return foe.body * 4 <= foe.sheet.max_body.value
