"""The six hit locations, and the state of the wounds in them."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import Pool
from rulewright.engine.effects import Effect
from rulewright.engine.rounds.fighter import Fighter
from rulewright.engine.rounds.gauge import Gauge
from rulewright.engine.state import NOBODY, Fields
from rulewright.systems.evasion.book import BOOK, MELEES_A_MINUTE
from rulewright.systems.evasion.pools import BLOOD, EVASION, HIT_POINTS
from rulewright.systems.evasion.sheet import Wound

BLEEDING: Final = BOOK.rule("core.blood-loss", "A location bleeds once it is below 0 hit points.")
BLEEDING_RATE: Final = BOOK.rule(
    "core.blood-loss-rate", "That costs a hit point every 3 melees, counted from the injury."
)
SLOWED: Final = BOOK.rule("action.tourniquet-effect", "A tourniquet makes that every 30 minutes.")
# Each attempt is an effect of this rule, about the healer, with the location as its value.
FIRST_AID_LIMIT: Final = BOOK.rule(
    "action.first-aid-limit", "First Aid can be tried on a location's bleeding only twice."
)
REATTACHED: Final = BOOK.rule(
    "condition.reattached-limb", "A limb that is put back is useless for 30 days, less Health."
)

FIRST_POINT_COMES_EARLY: Final = BOOK.choice("bleed-timing", "counting-this-melee")
ONE_CLOCK: Final = BOOK.choice("bleed-stacking", "one-clock")
TOURNIQUETS_STOP_IT: Final = BOOK.choice("tourniquet-effect", "stops")
LIMBS_KNIT_AT_ONCE: Final = BOOK.off(REATTACHED)

CARES: Final = ("none", "tourniquet", "sutures")

_MELEES_A_POINT: Final[i64] = 3
_MINUTES_A_SLOWED_POINT: Final[i64] = 30


@final
class Location(Gauge):
    def __init__(self, name: str, place: i64) -> None:
        super().__init__(BOOK, name, is_health=False, has_a_floor=False)
        self.place: Final = place
        self.bit: Final = i64(1) << place
        self.next_blood: Final = BOOK.state.time(f"{name} bleeds in melee")
        self.usable_from: Final = BOOK.state.time(f"{name} usable from melee")

    @property
    def is_a_limb(self) -> bool:
        return self.bit & VITALS == 0

    def is_past_saving(self, who: Fighter) -> bool:
        return self.is_a_limb and self.left(who) <= -self.highest(who)

    def pool(self, who: Fighter) -> Pool:
        return Pool(self.name, self.left(who), self.highest(who), is_health=False, is_a_part=True)


LOCATION_NAMES: Final = ("head", "torso", "primary arm", "off arm", "right leg", "left leg")
LOCATIONS: Final = [Location(name, place) for place, name in enumerate(LOCATION_NAMES)]
GAUGES: Final[list[Gauge]] = [EVASION, HIT_POINTS, BLOOD, *LOCATIONS]

# Sets of locations.
VITALS: Final[i64] = 0b000011
PRIMARY_ARM: Final[i64] = 0b000100
ARMS: Final[i64] = 0b001100
LEGS: Final[i64] = 0b110000


@final
class Body:
    """Each attribute is a set of locations. Their points are slots, which few steps read."""

    def __init__(self) -> None:
        self.below_zero: i64 = 0
        self.bleeding: i64 = 0
        self.tied: i64 = 0  # with a tourniquet, or as good as
        self.tourniquet_tried: i64 = 0
        self.severed: i64 = 0
        self.knitting: i64 = 0

    def fields(self, state: Fields) -> None:
        self.below_zero = state.value("locations below zero", self.below_zero)
        self.bleeding = state.value("locations bleeding", self.bleeding)
        self.tied = state.value("locations tied", self.tied)
        self.tourniquet_tried = state.value("tourniquets tried", self.tourniquet_tried)
        self.severed = state.value("limbs lost", self.severed)
        self.knitting = state.value("limbs reattached", self.knitting)

    @property
    def useless(self) -> i64:
        return self.below_zero | self.severed | self.knitting

    def interval(self, who: Fighter, location: Location) -> i64:
        """In melees, from one point of blood to the next."""
        if self.tied & location.bit:
            return _MINUTES_A_SLOWED_POINT * who.fight.rulings[MELEES_A_MINUTE]
        return _MELEES_A_POINT

    def follow_points(self, who: Fighter, location: Location) -> None:
        """Opens a wound in a location that has gone below 0, and closes one that has come back."""
        is_below, was_below = location.left(who) < 0, self.below_zero & location.bit != 0
        if is_below and not was_below:
            self.below_zero |= location.bit
            self.start_bleeding(who, location)
        elif was_below and not is_below:
            self.below_zero &= ~location.bit
            self.tourniquet_tried &= ~location.bit
            self.stop_bleeding(who, location)
            for attempt in attempts_on(who, location):
                who.remove_effect(attempt)

    def start_bleeding(self, who: Fighter, location: Location) -> None:
        rulings, is_tied = who.fight.rulings, self.tied & location.bit != 0
        wait = self.interval(who, location) - i64(
            FIRST_POINT_COMES_EARLY in rulings and not is_tied
        )
        due = who.fight.now + wait
        if ONE_CLOCK in rulings:
            alike = self.bleeding & ~location.bit & (self.tied if is_tied else ~self.tied)
            for other in LOCATIONS:
                due = who[other.next_blood] if alike & other.bit else due
        self.bleeding |= location.bit
        who[location.next_blood] = due

    def stop_bleeding(self, who: Fighter, location: Location) -> None:
        self.bleeding &= ~location.bit
        self.tied &= ~location.bit
        who[location.next_blood] = 0

    def tie(self, who: Fighter, location: Location) -> None:
        self.stop_bleeding(who, location)
        self.tied |= location.bit
        if TOURNIQUETS_STOP_IT not in who.fight.rulings:
            self.start_bleeding(who, location)

    def knit(self, who: Fighter, location: Location, until: i64) -> None:
        """It is usable from that melee, or at once if that has come."""
        self.knitting &= ~location.bit
        who[location.usable_from] = 0
        if until > who.fight.now and LIMBS_KNIT_AT_ONCE not in who.fight.rulings:
            self.knitting |= location.bit
            who[location.usable_from] = until

    def take_on(self, who: Fighter, location: Location, wound: Wound | None, start: i64) -> None:
        """What it brings into a fight that it joins in the melee `start`."""
        self.follow_points(who, location)
        if wound.is_severed if wound is not None else location.is_past_saving(who):
            self.severed |= location.bit
        if wound is not None:
            self.knit(who, location, (start + wound.unusable_for) * i64(wound.unusable_for > 0))
            if self.below_zero & location.bit:
                self._take_on_care(who, location, wound)
        if self.bleeding & location.bit:
            given = i64(0) if wound is None else wound.next_blood
            due = start + given - 1 if given else who[location.next_blood] + start - who.fight.now
            who[location.next_blood] = due

    def _take_on_care(self, who: Fighter, location: Location, wound: Wound) -> None:
        if wound.care == "sutures":
            self.stop_bleeding(who, location)
        elif wound.care == "tourniquet":
            self.tie(who, location)
        self.tourniquet_tried |= location.bit * i64(wound.was_tourniquet_tried)
        for _ in range(wound.attempts):
            who.add_effect(Effect(FIRST_AID_LIMIT, NOBODY, location.place))


def attempts_on(who: Fighter, location: Location) -> list[Effect]:
    """At First Aid. One from before this fight is about NOBODY."""
    return [e for e in who.effects if e.rule is FIRST_AID_LIMIT and e.value == location.place]
