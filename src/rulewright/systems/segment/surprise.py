"""Being caught unawares."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.effects import Effect
from rulewright.engine.lineup import AS_RULED
from rulewright.systems.segment.afflictions import Ending, inflict, lift
from rulewright.systems.segment.attack import Attack
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.condition import SPEECH, Condition
from rulewright.systems.segment.conditions import HELPLESS
from rulewright.systems.segment.fighter import Fighter
from rulewright.systems.segment.stages import ENDED, INCOMING

SURPRISE_LENGTH: Final = BOOK.number("surprise-length")
NOBODY_IS_WARNED: Final = BOOK.choice("surprise-warning", "alone")

SURPRISED: Final = BOOK.add(
    Condition(
        "condition.surprised",
        "Unaware of the coming attack, and Helpless until attacked or warned.",
        includes=(HELPLESS,),
    )
)
ATTACK_FROM_SURPRISE: Final = BOOK.rule(
    "feat.attack-from-surprise",
    "A normal attack, except that the victim is Helpless. Anyone can make one.",
    "Attack from Surprise",
)


ATTACK_FROM_SURPRISE.is_optional = False  # to be rid of it, switch off the condition


def surprise(who: Fighter, segments: i64) -> None:
    usual = who.fight.rulings[SURPRISE_LENGTH]
    inflict(who, SURPRISED, segments=usual if segments == AS_RULED else segments)


@SURPRISED.on(INCOMING)
def caught_unawares(attack: Attack) -> None:
    victim = attack.victim
    attack.attacker.tell(ATTACK_FROM_SURPRISE, "takes {other} by surprise", victim)
    if not victim.has(ATTACK_FROM_SURPRISE):
        # It runs out after this segment's actions, so all attacks that are due now share in it.
        victim.add_effect(Effect(ATTACK_FROM_SURPRISE, expires=victim.fight.now))
        victim.reschedule()


@ATTACK_FROM_SURPRISE.on(ENDED)
def raise_the_alarm(ending: Ending) -> None:
    who = ending.who
    if not who.is_standing:
        return
    lift(who, SURPRISED)
    if NOBODY_IS_WARNED in who.fight.rulings or not who.can_act or who.sheet.bars(SPEECH):
        return
    unaware = [each for each in who.fight.standing[who.side] if each.has(SURPRISED)]
    if unaware:
        who.tell(SURPRISED, "raises the alarm")
    for companion in unaware:
        lift(companion, SURPRISED)
