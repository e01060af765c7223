"""A body's wounds as the table shows them, cures them and writes them to a file."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NoReturn

from rulewright.engine.steward import Ailment
from rulewright.errors import InputError
from rulewright.systems.evasion.aid import MOST_ATTEMPTS
from rulewright.systems.evasion.body import LOCATIONS, Location, attempts_on
from rulewright.systems.evasion.fighter import Fighter

Cure = Callable[[], None]


def wounds_of(who: Fighter, day: int) -> Iterator[tuple[Ailment, Cure]]:
    """`day` is in melees."""
    body, now = who.body, who.fight.now
    for location in LOCATIONS:
        name, bit, points = location.name, location.bit, f"({location.left(who)})"
        if body.severed & bit:
            yield Ailment(f"{name} lost"), partial(_give_back, who, location)
        if body.knitting & bit:
            days = -((now - who[location.usable_from]) // day)
            detail = f"(useless for {days} more day{'s' * (days != 1)})"
            yield Ailment(f"{name} reattached", detail), partial(body.knit, who, location, 0)
        if body.bleeding & bit:
            state = "tied" if body.tied & bit else "bleeding"
            detail = f"({location.left(who)}, bleeds in melee {who[location.next_blood]})"
            yield Ailment(f"{name} {state}", detail), partial(body.stop_bleeding, who, location)
        elif body.below_zero & bit:
            state = "tied" if body.tied & bit else "sutured"
            yield Ailment(f"{name} {state}", points), partial(_refuse, who, location)


def _give_back(who: Fighter, location: Location) -> None:
    who.body.severed &= ~location.bit


def _refuse(who: Fighter, location: Location) -> NoReturn:
    raise InputError(f"that ends at 0: `heal {who.name} {-location.left(who)} {location.name}`")


def as_in_a_file(who: Fighter) -> dict[str, dict[str, Any]]:
    body, now, wounds = who.body, who.fight.now, {}
    for location in (each for each in LOCATIONS if body.useless & each.bit):
        bit = location.bit
        is_sutured = body.below_zero & bit and not body.bleeding & bit
        keys = {
            "care": "tourniquet" if body.tied & bit else "sutures" if is_sutured else "",
            "next_blood": body.bleeding & bit and max(who[location.next_blood] - now, 0) + 1,
            "first_aid_tried": min(len(attempts_on(who, location)), MOST_ATTEMPTS),
            "tourniquet_tried": bool(body.tourniquet_tried & bit),
            "severed": bool(body.severed & bit),
            "unusable_for": body.knitting & bit and max(who[location.usable_from] - now, 1),
        }
        wounds[location.name] = {key: value for key, value in keys.items() if value}
    return wounds
