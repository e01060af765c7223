"""What can hold of a fighter. Those that only one technique gives are declared beside it."""

from typing import Final

from rulewright.engine.rounds.condition import Condition
from rulewright.systems.combo.book import BOOK


def condition(id: str, text: str, *bars: str, state: str = "") -> Condition:
    return BOOK.add(Condition(id, text, bars=bars, state=state))


STUNNED: Final = condition("condition.stunned", "Its value in seconds comes off the next turn.")
STAGGERED: Final = condition("condition.staggered", "The next turn is short.")
CROUCHING: Final = condition("condition.crouching", "Half speed. Target -1, or +1 at range.")
PRONE: Final = condition("condition.prone", "Half speed. Target -2, or +2 at range.")
IN_COVER: Final = condition(
    "condition.cover", "Its value, from 1 to 3, adds to Target.", state="in cover"
)
CLIMBING: Final = condition("condition.climbing", "Is on a wall, and hangs on to it.", "moving")
MOUNTED: Final = condition("condition.mounted", "A mount takes it its value in meters in a combo.")
HELD: Final = condition("condition.held", "Is in someone's grip.", "moving")
PINNED: Final = condition("condition.pinned", "Is held so that it has no use of its hands.")
SILENCED: Final = condition("condition.silenced", "Cannot speak, or cast a spell that is spoken.")
WINDED: Final = condition("condition.winded", "Cannot breathe or speak while it is staggered.")
AIRLESS: Final = condition(
    "condition.airless", "Cannot breathe or speak, and in time suffocates.", state="without air"
)
STABLE: Final = condition("condition.stable", "Is unconscious, but not dying.")
PERISHED: Final = condition("condition.dead", "Has died, as a campaign records it.")

# Injuries, whose values add up.
LAMED: Final = condition("condition.lamed", "Its speed is lower by its value in squares.")
HURT_HAND: Final = condition(
    "condition.hurt-hand", "Its value comes off attacks by hand.", state="hurt in the hand"
)
USELESS_ARM: Final = condition(
    "condition.useless-arm",
    "So many hands are of no use until healed.",
    state="without the use of an arm",
)
USELESS_LEG: Final = condition(
    "condition.useless-leg",
    "So many legs cannot kick until healed.",
    state="without the use of a leg",
)
SEVERED_ARM: Final = condition(
    "condition.severed-arm", "So many hands are gone for good.", state="short of a hand"
)
SEVERED_LEG: Final = condition(
    "condition.severed-leg", "So many legs are gone for good.", state="short of a leg"
)
IMPALED: Final = condition("condition.impaled", "So many wounds stay until the weapons are out.")

HEALING_INJURIES: Final = (LAMED, HURT_HAND, USELESS_ARM, USELESS_LEG)
CUMULATIVE: Final = (*HEALING_INJURIES, SEVERED_ARM, SEVERED_LEG, IMPALED, STUNNED)
