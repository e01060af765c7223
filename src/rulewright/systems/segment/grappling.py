"""The first two stages of wrestling: the grab and the hold."""

from typing import Final, final

from rulewright.engine.modifiers import Total
from rulewright.systems.segment.afflictions import inflict, lift
from rulewright.systems.segment.attack import TIES_SPOIL_EACH_OTHER, Attack
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.checks import default_dc, passes
from rulewright.systems.segment.condition import ATTACKING, MOVING, Condition
from rulewright.systems.segment.engagement import opponents
from rulewright.systems.segment.feat import HAND, Feat
from rulewright.systems.segment.fighter import Fighter
from rulewright.systems.segment.hit import Hit
from rulewright.systems.segment.opportunity import provoke
from rulewright.systems.segment.orders import Action, Order
from rulewright.systems.segment.sheet import FIST, Sheet
from rulewright.systems.segment.skills import BODY, ESCAPE_ARTIST
from rulewright.systems.segment.stages import ADVICE, ATTEMPT, HIT, LANDING, SHEET, VETTING

SIMPLE_FEATS: Final = BOOK.rule(
    "character.simple-feats", "One rank of Attack is all that a Simple feat, such as a grab, needs."
)
GRAB_NEEDS_CONTACT: Final = BOOK.choice("maneuver-damage", "body-damage")
HELD_CAN_WALK: Final = BOOK.choice("held-movement", "free")

GRABBED: Final = BOOK.add(
    Condition(
        "condition.grabbed",
        "No hindrance in itself, but the grabber may try for a hold.",
        needs_another=True,
    )
)
HELD: Final = BOOK.add(Condition("condition.held", needs_another=True))


@HELD.on(SHEET)
def rooted(sheet: Sheet) -> None:
    if HELD_CAN_WALK not in sheet.rulings:
        sheet.bar(MOVING, HELD)


GRAB: Final = BOOK.add(
    Feat(
        "core.grapple-grab",
        "grab",
        "A hand attack that provokes, fails if that free attack hits, and else grabs on a hit.",
        weapons=HAND,
        announced=True,
        innate=True,
    )
)


@GRAB.on(VETTING)
def needs_some_training(order: Order) -> None:
    if not order.who.character.is_trained:
        order.refuse(SIMPLE_FEATS, "has no rank of Attack, so cannot grab")


@GRAB.on(ATTEMPT)
def reach_in(attack: Attack) -> None:
    attack.foiled = provoke(attack.attacker, attack.victim)
    if attack.foiled:
        attack.attacker.tell(GRAB, "is struck, and the grab fails")


@GRAB.on(HIT)
def grab_on_a_hit(hit: Hit) -> None:
    if GRAB_NEEDS_CONTACT not in hit.attacker.fight.rulings:
        hit.harmless = True
        _grab(hit)


@GRAB.on(LANDING)
def grab_on_contact(hit: Hit) -> None:
    if hit.damage.makes_contact:
        _grab(hit)


def _grab(hit: Hit) -> None:
    inflict(hit.victim, GRABBED, other=hit.attacker.id, at_once=hit.attack.at_once)


HOLD: Final = BOOK.rule(
    "core.grapple-hold",
    "A grabbed victim is held, unless a Body check on Strength or Dexterity breaks the grab.",
    "hold",
)


def _breaks_free(victim: Fighter, holder: Fighter) -> bool:
    skills, modifiers = victim.character.skills, victim.sheet.modifiers
    bonus = Total(victim.fight.listening)
    bonus.add(skills[BODY], HOLD, "body ranks")
    better = "strength" if modifiers["strength"] >= modifiers["dexterity"] else "dexterity"
    bonus.add(modifiers[better], HOLD, better)
    if skills[ESCAPE_ARTIST]:
        bonus.add(victim.sheet.checks[ESCAPE_ARTIST].value, HOLD, "escape artist")
    larger_by = victim.sheet.size - holder.sheet.size
    bonus.add(4 if larger_by > 0 else -2 if larger_by < 0 else 0, HOLD, "size")
    if not passes(victim, BODY.check, bonus, default_dc(victim, holder.sheet.strikes[FIST])):
        return False
    lift(victim, HELD, holder.id)
    lift(victim, GRABBED, holder.id)
    return True


def can_be_held(victim: Fighter, by: Fighter) -> bool:
    return victim.sheet.size <= by.sheet.size + 1


class Wrestling(Action):
    def targets(self, who: Fighter) -> list[Fighter | None]:
        return [*opponents(who)]

    def add_cost(self, order: Order, cost: Total) -> None:
        cost.include(order.who.sheet.unarmed_initiative)


@final
class TakeHold(Wrestling):
    def vet(self, order: Order) -> None:
        victim, who = order.target, order.who
        if victim is None or not victim.has(GRABBED, who.id) or victim.has(HELD, who.id):
            order.refuse(HOLD, "can hold only someone whom it has grabbed, and not yet held")
        elif not can_be_held(victim, who):
            order.refuse(HOLD, "is too small to hold {other}")

    def resolve(self, order: Order) -> None:
        assert order.target is not None
        order.who.tell(HOLD, "tries for a hold on {other}", order.target)
        if not _breaks_free(order.target, order.who):
            inflict(
                order.target,
                HELD,
                other=order.who.id,
                at_once=TIES_SPOIL_EACH_OTHER in order.who.fight.rulings,
            )


@final
class BreakHold(Wrestling):
    def vet(self, order: Order) -> None:
        if order.target is None or not order.who.has(HELD, order.target.id):
            order.refuse(HELD, "is not held by {other}")

    def resolve(self, order: Order) -> None:
        assert order.target is not None
        order.who.tell(HELD, "struggles against {other}", order.target)
        _breaks_free(order.who, order.target)


TAKE_HOLD: Final = TakeHold("take hold of", HOLD, bars=ATTACKING, verb="take hold")
BREAK_HOLD: Final = BreakHold("break the hold of", HELD, verb="break hold")


@HELD.on(ADVICE, priority=1)
def get_free_of_a_hold_that_keeps_one_from_the_foe(order: Order) -> None:
    who, target, strike = order.who, order.target, order.strike
    hold = who.effect(HELD)
    if hold is not None and target is not None and strike and not who.reaches(target, strike):
        order.become(BREAK_HOLD, who.fight.combatants[hold.other])
