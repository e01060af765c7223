"""Damage: what evasion absorbs, and the location that takes the rest."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.combatant import DEAD
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Question
from rulewright.systems.evasion.body import BLEEDING, LOCATIONS, Location
from rulewright.systems.evasion.book import BOOK
from rulewright.systems.evasion.fighter import Fighter
from rulewright.systems.evasion.pools import EVASION, HIT_POINTS, tell_evasion_lost

EVADING: Final = BOOK.rule(
    "damage.evasion", "Evasion absorbs damage first, except from a natural 20 or while unconscious."
)
LOCATED: Final = BOOK.rule(
    "damage.location", "The rest comes off both total hit points and one location, rolled on a d20."
)
SEVERING: Final = BOOK.rule("location.lost-limb", "A limb is lost at minus its maximum.")

EVADING_IS_A_CHOICE: Final = BOOK.choice("ep-function", "chosen")
SUTURES_HOLD: Final = BOOK.choice("wounds-reopen", "never")
LOCATION_ROLL: Final = BOOK.purpose("location")


def _all_that_it_can(most: int) -> int:
    return most


def _any_amount(most: int) -> dict[str, int]:
    return {f"spend {points}": points for points in range(most, -1, -1)}


EVADE: Final = Question("evade", "How much evasion do you spend?", _all_that_it_can, _any_amount)


def hurt(
    victim: Fighter,
    roller: Fighter,
    amount: i64,
    reduction: Total,
    is_direct: bool,
    location: Location | None = None,
) -> i64:
    """Gives how much it evaded or suffered. With no `location`, the `roller` rolls for one."""
    damage, evasion = max(amount - reduction.value, i64(0)), EVASION.left(victim)
    evaded = i64(0) if is_direct else min(damage, evasion)
    if evaded and EVADING_IS_A_CHOICE in victim.fight.rulings:
        evaded = victim.decide(EVADE, int(evaded))
    EVASION.drain(victim, evaded)
    victim.taken += damage
    if damage > evaded:
        location = location or _rolled_location(victim, roller)
        HIT_POINTS.drain(victim, damage - evaded)
        location.drain(victim, damage - evaded)
    if victim.fight.listening:
        losses = {EVASION.name: int(evasion - EVASION.left(victim))}
        traits: dict[str, object] = {"direct": is_direct, "reduction": int(reduction.value)}
        if location is not None:
            losses |= dict.fromkeys([HIT_POINTS.name, location.name], int(damage - evaded))
            traits["location"] = location.name
        losses = {name: loss for name, loss in losses.items() if loss}
        victim.fight.answerer.witness(victim, amount, traits, losses)
        _tell_loss(victim, evaded, damage - evaded, location, reduction)
    if location is not None and damage > evaded:
        _wound(victim, location, evasion - evaded)
    return damage


def _rolled_location(victim: Fighter, roller: Fighter) -> Location:
    roll = roller.roll(LOCATION_ROLL, victim.character.location_die)
    place: i64 = 0
    while roll.at_least(victim.character.location_ends[place]):
        place += 1
    return LOCATIONS[place]


def _tell_loss(
    victim: Fighter, evaded: i64, wound: i64, location: Location | None, reduction: Total
) -> None:
    why = f" (reduced by {reduction.value}: {reduction.reasons()})" if reduction.value else ""
    if location is None or not wound:
        deed = f"evades {evaded}{why}, leaving evasion {EVASION.left(victim)}"
        victim.report(EVADING, deed, "evades the blow")
        return
    deed = f"{f'evades {evaded} and ' if evaded else ''}takes {wound} in the {location.name}{why}"
    left = f"{location.name} {location.left(victim)}, hit points {HIT_POINTS.left(victim)}"
    victim.report(LOCATED, f"{deed}, leaving {left}", f"is wounded in the {location.name}")


def _wound(victim: Fighter, location: Location, evasion: i64) -> None:
    """What follows from the points that it has just lost. `evasion` is what it had before them."""
    body, bit = victim.body, location.bit
    was_bleeding, was_severed = body.bleeding & bit, body.severed & bit
    is_sutured = body.below_zero & bit & ~body.bleeding & ~body.tied
    if is_sutured and SUTURES_HOLD not in victim.fight.rulings:
        body.start_bleeding(victim, location)
    body.follow_points(victim, location)
    if location.is_past_saving(victim):
        body.severed |= bit
        body.knit(victim, location, 0)
    if victim.fight.listening and victim.fate_by_wounds() != DEAD:
        tell_evasion_lost(victim, evasion)
        if body.severed & bit != was_severed:
            victim.report(SEVERING, f"loses the {location.name}")
        if body.bleeding & bit != was_bleeding:
            victim.report(BLEEDING, f"is bleeding from the {location.name}")
    victim.rebuild()
    victim.settle()
