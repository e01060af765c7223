"""Outnumbering a foe."""

from typing import Final

from mypy_extensions import i64

from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.counts import PRIMARY, SECONDARY, Count
from rulewright.systems.segment.fighter import Fighter
from rulewright.systems.segment.sheet import EMPTY, Strike

EN_MASSE: Final = BOOK.rule(
    "core.en-masse", "Each attacker after the first gives all of them +1 to hit, and their foe -1."
)
BOOK.rule(
    "core.en-masse-size", "For each size that they are smaller, it takes three times as many."
)

SHOOTERS_COUNT: Final = BOOK.choice("en-masse-count", "all")
LARGER_COUNT_MORE: Final = BOOK.choice("en-masse-sizes", "both")

# One attacker of the victim's own size, in units that the smallest fraction divides.
_WHOLE: Final = 81


def joins_in(strike: Strike) -> bool:
    return not strike.ranged or SHOOTERS_COUNT in strike.rulings


def outnumbering(victim: Fighter) -> i64:
    """The bonus of those who attack this fighter, which is also its own penalty."""
    if len(victim.targeted_by) < 2:
        return 0
    total: i64 = 0
    largest: i64 = 0
    for foe in victim.targeted_by:
        if _presses(foe, PRIMARY, victim) or _presses(foe, SECONDARY, victim):
            weight = _weight(foe, victim)
            total += weight
            largest = max(largest, weight)
    return (total - largest) // _WHOLE


def _presses(foe: Fighter, count: Count, victim: Fighter) -> bool:
    if foe[count.target] != victim.id or foe[count.use] == EMPTY:
        return False
    strike = foe.sheet.strikes[foe[count.use]]
    return strike is not None and joins_in(strike) and foe.reaches(victim, strike)


def _weight(foe: Fighter, victim: Fighter) -> i64:
    weight: i64 = _WHOLE
    for _ in range(victim.sheet.size - foe.sheet.size):
        weight //= 3
    if LARGER_COUNT_MORE in foe.fight.rulings:
        for _ in range(foe.sheet.size - victim.sheet.size):
            weight *= 3
    return weight
