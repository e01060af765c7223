"""The state that every system has, which is all that reports need to know about it."""

from typing import Final

from rulewright.engine.requests import Purpose
from rulewright.engine.slots import Layout

STANDING: Final = 0
DOWN: Final = 1
DEAD: Final = 2

COMBATANT_SLOTS: Final = Layout()
FATE: Final = COMBATANT_SLOTS.value("fate", STANDING)
HEX: Final = COMBATANT_SLOTS.value("hex")
DROPS: Final = COMBATANT_SLOTS.statistic("drops")
DEALT: Final = COMBATANT_SLOTS.statistic("damage dealt")
TAKEN: Final = COMBATANT_SLOTS.statistic("damage taken")

# Settles ties that the rules leave open, so that no side or seat is favoured. The program always
# draws these: nobody at a table is asked to roll for one.
LOT: Final = Purpose("lot", COMBATANT_SLOTS)

UNDECIDED: Final = -1
DRAW: Final = -2

FIGHT_SLOTS: Final = Layout()
WINNER: Final = FIGHT_SLOTS.value("winner", UNDECIDED)  # a side's index, once there is one
ATTACKS: Final = FIGHT_SLOTS.statistic("attacks")
