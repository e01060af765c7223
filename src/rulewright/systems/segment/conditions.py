"""Conditions that change numbers and bar actions. Bleeding and sleep have modules of their own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import DEAD as DEAD_FATE
from rulewright.engine.combatant import DOWN
from rulewright.systems.segment import condition as bar
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.condition import Condition
from rulewright.systems.segment.sheet import Sheet, Strike
from rulewright.systems.segment.stages import INCOMING, INJURY, ROLLED, SHEET, WEAPON

if TYPE_CHECKING:
    from rulewright.systems.segment.attack import Attack
    from rulewright.systems.segment.damage import Damage
    from rulewright.systems.segment.hit import Hit

ALL_HELPLESS_ARE_HIT: Final = BOOK.choice("helpless-hit", "all")
PRONE_CAN_DODGE: Final = BOOK.choice("prone-attacks", "helpless")

HELPLESS: Final = BOOK.add(
    Condition(
        "condition.helpless",
        "Cannot act or move; attackers are at +4, and damage bypasses Dodge.",
        bars=bar.ACTING | bar.MOVING | bar.DODGING,
    )
)


@HELPLESS.on(INCOMING, priority=1)
def helpless(attack: Attack) -> None:
    if ALL_HELPLESS_ARE_HIT in attack.victim.fight.rulings:
        attack.unresisted_by = HELPLESS
    attack.adjust(4, HELPLESS, "helpless victim")


PRONE: Final = BOOK.add(
    Condition(
        "condition.prone",
        "-4 to hit and Move 5, and damage bypasses Dodge, until standing up.",
        adds={"to hit": -4},
    )
)


@PRONE.on(SHEET, priority=1)
def prone(sheet: Sheet) -> None:
    sheet.move.change_to(min(sheet.move.value, 5), PRONE)
    if PRONE_CAN_DODGE not in sheet.rulings:
        sheet.bar(bar.DODGING, PRONE)


UNCONSCIOUS: Final = BOOK.add(
    Condition(
        "condition.unconscious",
        "Helpless and Prone, which is the lot of anyone below 1 Body.",
        includes=(HELPLESS, PRONE),
        fate=DOWN,
    )
)
DEAD: Final = BOOK.add(
    Condition(
        "condition.dead",
        "Death comes below minus half of maximum Body, whatever Dodge is left.",
        includes=(HELPLESS, PRONE),
        fate=DEAD_FATE,
    )
)
STUNNED: Final = BOOK.add(
    Condition(
        "condition.stunned",
        "Cannot act, react or move, and is at -2 Armor Class. Dodge still works.",
        adds={"armor class": -2},
        bars=bar.ACTING | bar.MOVING,
    )
)
FATIGUED: Final = BOOK.add(
    Condition(
        "condition.fatigued",
        "-2 Strength and Dexterity, with no Running or Rage, for the rest of the fight.",
        adds={"strength": -2, "dexterity": -2},
        bars=bar.RUNNING,
    )
)
BOOK.rule(
    "core.berserk-hit-points", "Damage stays when Berserk's extra Body goes, which can be fatal."
)
BERSERK: Final = BOOK.add(
    Condition(
        "condition.berserk",
        "+4 Constitution and Strength, +2 Willpower, -2 Armor Class, and no patient actions.",
        adds={"constitution": 4, "strength": 4, "willpower": 2, "armor class": -2},
        bars=bar.PATIENCE,
    )
)
HOPELESS: Final = BOOK.add(
    Condition(
        "condition.hopeless",
        "-2 to hit, -1 damage, and no Attacks of Opportunity.",
        adds={"to hit": -2, "damage": -1},
        bars=bar.OPPORTUNITY,
    )
)
MUTE: Final = BOOK.add(
    Condition("condition.mute", "Cannot speak, so cannot warn or taunt.", bars=bar.SPEECH)
)
PAINED: Final = BOOK.add(
    Condition(
        "condition.pained", "-2 to hit and -1 Armor Class.", adds={"to hit": -2, "armor class": -1}
    )
)
BLIND: Final = BOOK.add(
    Condition(
        "condition.blind",
        "-4 to hit, half Move, and no feats that need sight.",
        adds={"to hit": -4},
        bars=bar.SIGHT,
    )
)


@BLIND.on(SHEET)
def blind(sheet: Sheet) -> None:
    sheet.move.change_to(sheet.move.value // 2, BLIND)


BLIND_IN_ONE_EYE: Final = BOOK.add(
    Condition(
        "condition.blind-in-one-eye",
        "-2 to Perception, and to hit at range.",
        adds={"perception": -2},
    )
)


@BLIND_IN_ONE_EYE.on(WEAPON)
def blind_in_one_eye(strike: Strike) -> None:
    if strike.ranged:
        strike.accuracy.add(-2, BLIND_IN_ONE_EYE)


@final
class IncapacitatedArm(Condition):
    def barred(self, value: i64) -> i64:
        return bar.WEAPON_ARM if value == 1 else bar.OFF_ARM


INCAPACITATED_ARM: Final = BOOK.add(
    IncapacitatedArm(
        "condition.incapacitated-arm",
        "-2 Dexterity, and the off arm (with value 1, the weapon arm) and its shield are useless.",
        adds={"dexterity": -2},
    )
)
INCAPACITATED_LEG: Final = BOOK.add(
    Condition(
        "condition.incapacitated-leg",
        "-4 Dexterity, -2 to hit and to Armor Class, and a quarter of Move.",
        adds={"dexterity": -4, "to hit": -2, "armor class": -2},
    )
)


@INCAPACITATED_LEG.on(SHEET)
def incapacitated_leg(sheet: Sheet) -> None:
    sheet.move.change_to(sheet.move.value // 4, INCAPACITATED_LEG)


SLOW: Final = BOOK.add(
    Condition("condition.slow", "Actions take twice as long, and Move is halved.")
)


@SLOW.on(SHEET)
def slow(sheet: Sheet) -> None:
    sheet.slowed_by = SLOW
    sheet.move.change_to(sheet.move.value // 2, SLOW)


WEAK: Final = BOOK.add(Condition("condition.weak", "Deals half damage."))


@WEAK.on(ROLLED)
def weak(hit: Hit) -> None:
    hit.halved_by = WEAK


UNDERWATER: Final = BOOK.add(
    Condition(
        "condition.underwater",
        "Slow, Weak except with piercing weapons, and unable to shoot or throw.",
        bars=bar.SHOOTING,
        includes=(SLOW,),
    )
)


@UNDERWATER.on(ROLLED)
def underwater(hit: Hit) -> None:
    if not hit.attack.strike.weapon.piercing:
        hit.halved_by = UNDERWATER


VULNERABLE: Final = BOOK.add(
    Condition("condition.vulnerable", "Body loss is doubled, after Absorption.")
)


@VULNERABLE.on(INJURY)
def vulnerable(damage: Damage) -> None:
    if damage.body_loss:
        damage.body_loss *= 2
        damage.victim.tell(VULNERABLE, "is vulnerable, and loses twice the Body")
