"""Tending a location: First Aid, a tourniquet, and putting a limb back."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.pool import Dice
from rulewright.engine.combatant import DEAD, Combatant
from rulewright.engine.effects import Effect
from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.checks import rolls_under
from rulewright.engine.rounds.orders import A_FRIEND, Action, Order
from rulewright.engine.routes import NO_WAY
from rulewright.engine.rule import Rule
from rulewright.engine.state import NOBODY
from rulewright.errors import IllegalAction
from rulewright.systems.evasion.bleeding import CHECK_DICE
from rulewright.systems.evasion.body import (
    FIRST_AID_LIMIT,
    LOCATION_NAMES,
    LOCATIONS,
    REATTACHED,
    SLOWED,
    Location,
    attempts_on,
)
from rulewright.systems.evasion.book import BOOK, MELEES_A_MINUTE
from rulewright.systems.evasion.fighter import Fighter, own

TENDING: Final = BOOK.rule(
    "action.first-aid", "In place of a melee's attacks, 3d6 at or under First Aid stops a bleeding."
)
SUTURES: Final = BOOK.rule(
    "action.first-aid-sutures",
    "Below 0 that takes sutures, from the healer's kit or the patient's.",
)
TYING: Final = BOOK.rule(
    "action.tourniquet", "Once First Aid has failed, a tourniquet can be tried."
)
TYING_CHANCE: Final = BOOK.rule(
    "action.tourniquet-chance", "Its chance in a hundred is four times First Aid."
)

BANDAGES_SLOW_IT: Final = BOOK.choice("sutures-always", "slows")
EACH_HEALER_TRIES: Final = BOOK.choice("first-aid-limit", "per-healer")
SKILL_IS_A_PERCENTAGE: Final = BOOK.choice("tourniquet-chance", "percentage")
TOURNIQUETS_GO_ANYWHERE: Final = BOOK.choice("tourniquet-limits", "anywhere")
KNITTING_IS_FLAT: Final = BOOK.choice("limb-recovery", "flat")

FIRST_AID_ROLL: Final = BOOK.purpose("First Aid")
TOURNIQUET_ROLL: Final = BOOK.purpose("tourniquet")

MOST_ATTEMPTS: Final = 2
_D100: Final = Dice(1, 100)
_DAYS_TO_KNIT: Final[i64] = 30
_MINUTES_A_DAY: Final[i64] = 24 * 60


class Tending(Action):
    """Its detail is a location. Once the fight is over, there is time to walk to anyone."""

    def details(self, who: Combatant) -> list[str]:
        return list(LOCATION_NAMES)

    def reach(self, order: Order) -> i64:
        return NO_WAY if order.who.fight.is_over else i64(1)

    def in_need(self, patient: Fighter) -> i64:
        """The locations that have what this is for."""
        return patient.body.bleeding

    def concerns(self, order: Order) -> bool:
        return self.in_need(own(order.target)) & LOCATIONS[order.detail].bit != 0

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        if who.has_attacked and not who.fight.is_over:
            return IllegalAction(TENDING.id, f"{who.name} has already attacked in this melee")
        return None

    def cost(self, order: Order) -> str:
        return "the melee's attacks"

    def refuse_as(self, order: Order, state: str, rule: Rule | None = None) -> IllegalAction:
        if not self.in_need(own(order.target)):
            return self.refuse(f"{order.target.name} has no wound that calls for that")
        reason = f"the {LOCATIONS[order.detail].name} of {order.target.name} {state}"
        return IllegalAction((rule or self.rule).id, reason)

    def announce(self, order: Order, deed: str) -> None:
        who = own(order.who)
        if who.fight.listening:
            whose = "its own" if order.target is who else f"{order.target.name}'s"
            text = f"{deed} {whose} {LOCATIONS[order.detail].name}{who.on_its_count()}"
            who.report(self.rule, text, text)


@final
class _FirstAid(Tending):
    def objection(self, order: Order) -> IllegalAction | None:
        if not self.concerns(order):
            return self.refuse_as(order, "is not bleeding")
        rule = _bar_to_first_aid(order)
        if rule is SUTURES:
            return self.refuse_as(order, f"needs sutures, and {order.who.name} has none", rule)
        return None if rule is None else self.refuse_as(order, "has had First Aid twice", rule)

    def do(self, order: Order) -> None:
        who, patient, location = own(order.who), own(order.target), LOCATIONS[order.detail]
        self.announce(order, "gives First Aid to")
        if not self.concerns(order):
            return
        healer = who.id if EACH_HEALER_TRIES in who.fight.rulings else NOBODY
        patient.add_effect(Effect(FIRST_AID_LIMIT, healer, location.place))
        if rolls_under(who, TENDING, FIRST_AID_ROLL, first_aid_dice(who), who.character.first_aid):
            if _has_sutures(order) or BANDAGES_SLOW_IT not in who.fight.rulings:
                _suture(patient, location)
            else:
                _tie(patient, location)


@final
class _Tourniquet(Tending):
    def objection(self, order: Order) -> IllegalAction | None:
        state = _bar_to_a_tourniquet(order) if self.concerns(order) else "is not bleeding"
        return self.refuse_as(order, state) if state else None

    def do(self, order: Order) -> None:
        who, patient, location = own(order.who), own(order.target), LOCATIONS[order.detail]
        self.announce(order, "tries a tourniquet on")
        if self.concerns(order):
            patient.body.tourniquet_tried |= location.bit
            chance, skill = Total(who.fight.listening), who.character.first_aid.value
            chance.add(min(4 * skill, i64(100)), TYING_CHANCE, "four times First Aid")
            if rolls_under(who, TYING_CHANCE, TOURNIQUET_ROLL, _D100, chance):
                _tie(patient, location)


@final
class _Reattach(Tending):
    """Whether it can be done at all is for the game master, who gives the order or does not."""

    def in_need(self, patient: Fighter) -> i64:
        return patient.body.severed

    def objection(self, order: Order) -> IllegalAction | None:
        if not self.concerns(order):
            return self.refuse_as(order, "has not been lost")
        return None if order.who.fight.is_over else self.refuse("the fight has to end first")

    def do(self, order: Order) -> None:
        patient, location, fight = own(order.target), LOCATIONS[order.detail], order.who.fight
        self.announce(order, "reattaches")
        if self.concerns(order):
            health = patient.character.scores["health"] * (KNITTING_IS_FLAT not in fight.rulings)
            days = max(_DAYS_TO_KNIT - health, i64(1))
            patient.body.severed &= ~location.bit
            patient.body.stop_bleeding(patient, location)
            melees = days * _MINUTES_A_DAY * fight.rulings[MELEES_A_MINUTE]
            patient.body.knit(patient, location, fight.now + melees)
            if fight.listening and patient.body.knitting & location.bit:
                patient.report(REATTACHED, f"cannot use the {location.name} for {days} days")


FIRST_AID: Final = _FirstAid("first aid", TENDING, A_FRIEND)
TOURNIQUET: Final = _Tourniquet("tourniquet", TYING, A_FRIEND)
REATTACH: Final = _Reattach("reattach", REATTACHED, A_FRIEND)


def first_aid_dice(who: Fighter) -> Dice:
    return _D100 if SKILL_IS_A_PERCENTAGE in who.fight.rulings else CHECK_DICE


def remedy_for(order: Order) -> Tending | None:
    """What can still be tried on the bleeding location that the order names."""
    if _bar_to_first_aid(order) is None:
        return FIRST_AID
    return None if _bar_to_a_tourniquet(order) else TOURNIQUET


def _bar_to_first_aid(order: Order) -> Rule | None:
    who, patient, location = order.who, own(order.target), LOCATIONS[order.detail]
    rulings, attempts = who.fight.rulings, i64(0)
    for each in attempts_on(patient, location):
        is_anothers = each.other != NOBODY and each.other != who.id
        attempts += i64(not is_anothers or EACH_HEALER_TRIES not in rulings)
    if attempts >= MOST_ATTEMPTS:
        return FIRST_AID_LIMIT
    would_bandages_help = BANDAGES_SLOW_IT in rulings and not patient.body.tied & location.bit
    return None if _has_sutures(order) or would_bandages_help else SUTURES


def _bar_to_a_tourniquet(order: Order) -> str:
    """What is so of the location, or else nothing."""
    body, location = own(order.target).body, LOCATIONS[order.detail]
    if body.tied & location.bit:
        return "is already tied"
    if TOURNIQUETS_GO_ANYWHERE not in order.who.fight.rulings:
        if not location.is_a_limb:
            return "is no limb"
        if body.tourniquet_tried & location.bit:
            return "has had its one try with a tourniquet"
    return "can still be given First Aid" if _bar_to_first_aid(order) is None else ""


def finish_knitting(who: Fighter, melee: i64) -> None:
    """Gives back the use of each limb whose time has come by then."""
    for location in LOCATIONS:
        if who.body.knitting & location.bit and who[location.usable_from] <= melee:
            who.body.knit(who, location, 0)
            if who.fate != DEAD:
                if who.fight.listening:
                    who.report(REATTACHED, f"finds that the {location.name} has knit")
                who.rebuild()
                who.settle()


def _has_sutures(order: Order) -> bool:
    return own(order.who).character.has_sutures or own(order.target).character.has_sutures


def _suture(patient: Fighter, location: Location) -> None:
    patient.body.stop_bleeding(patient, location)
    if patient.fight.listening:
        patient.report(SUTURES, f"has the {location.name} sutured, which stops the bleeding")


def _tie(patient: Fighter, location: Location) -> None:
    patient.body.tie(patient, location)
    if patient.fight.listening:
        effect = "slows" if patient.body.bleeding & location.bit else "stops"
        patient.report(SLOWED, f"has the {location.name} bound tight, which {effect} the bleeding")
