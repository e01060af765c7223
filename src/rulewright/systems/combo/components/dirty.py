"""The dirty fighter's tree: unarmed attacks that count as extra ones, and do a little more."""

from typing import Final

from rulewright.engine.rounds import attack as common
from rulewright.engine.rounds.book import TO_HIT
from rulewright.systems.combo import attack
from rulewright.systems.combo.attack import ATTACK_REROLLS, Attack
from rulewright.systems.combo.book import BOOK, COMPOSING, CONNECTED, DEALT, MISSED
from rulewright.systems.combo.checks import withstands
from rulewright.systems.combo.combo import Combo, Pick, Step
from rulewright.systems.combo.components.approach import CHARGE
from rulewright.systems.combo.components.blows import EXTRA_ATTACK
from rulewright.systems.combo.components.wrestling import GRAB
from rulewright.systems.combo.conditions import STUNNED
from rulewright.systems.combo.flurry import Swing
from rulewright.systems.combo.technique import (
    ANY_NUMBER,
    FOLLOWING,
    LEADING,
    SECONDING,
    STRIKING,
    UNARMED,
    WEAPON_SKILL,
    Component,
    Matchup,
    Tree,
    any_number,
)
from rulewright.systems.combo.wounds import DAMAGE_REROLLS, Hit

DIRTY: Final = Tree(
    WEAPON_SKILL,
    BOOK.rule("skill.dirty-fighter-tree", "It needs Extra Attack and Martial Arts."),
    UNARMED,
    EXTRA_ATTACK,
)

PUNCH: Final = Component(
    "component.punch",
    "Punch",
    2,
    "An unarmed attack.",
    DIRTY,
    ranks=2,
    stacks=True,
    phase=LEADING,
    limb="hand",
    harms=True,
)
PUNCH.helps(any_number)
BOOK.rule("component.punch-reroll", "A Punch that hits lets another attack be rolled again.")
BOOK.rule("component.punch-limbs", "It takes a working hand, which may be a claw or a gauntlet.")
# Punches come first, to earn their rerolls, and are finished last, to profit from the others'.
PUNCHES_LANDED: Final = BOOK.state.value("punches landed")  # a bit for each, as is the next
PUNCHES_MISSED: Final = BOOK.state.value("punches missed")


@PUNCH.on(COMPOSING)
def punch(combo: Combo) -> None:
    for number, step in enumerate(combo.steps_of(PUNCH)):
        ending = Step(Pick(PUNCH, step.weapon, step.area))
        ending.phase, ending.deed, ending.leader = FOLLOWING, _finish_the_punch, step
        ending.number = step.number = number
        combo.steps.append(ending)


@PUNCH.on(CONNECTED)
def punch_lands(blow: Attack) -> None:
    who, step = blow.striker, blow.swing.step
    who[ATTACK_REROLLS] += 1
    if blow.hits and step.leader is None:
        who[PUNCHES_LANDED] |= 1 << step.number
        blow.deals_damage, blow.swing.marks = False, blow.marks


@PUNCH.on(MISSED)
def punch_misses(blow: Attack) -> None:
    blow.striker[PUNCHES_MISSED] |= 1 << blow.swing.step.number


def _finish_the_punch(swing: Swing) -> None:
    who, bit = swing.user, 1 << swing.step.number
    has_landed, has_missed = who[PUNCHES_LANDED] & bit, who[PUNCHES_MISSED] & bit
    who[PUNCHES_LANDED] &= ~bit
    who[PUNCHES_MISSED] &= ~bit
    if has_landed:
        blow = Attack(swing)
        for each in swing.flurry.swings:
            if each.step is swing.step.leader:
                blow.marks = each.marks
        who.tell(PUNCH, "drives the Punch home")
        attack.deal_damage(blow)
    elif has_missed and who[ATTACK_REROLLS] and attack.takes_a_reroll(blow := attack.aimed(swing)):
        attack.follow_through(blow, attack.roll_to_hit(blow))


KICK: Final = Component(
    "component.kick",
    "Kick",
    2,
    "An unarmed attack.",
    DIRTY,
    ranks=4,
    stacks=True,
    phase=SECONDING,
    limb="foot",
    harms=True,
)
KICK.helps(any_number)
BOOK.rule("component.kick-reroll", "A Kick that hits lets one damage die be rolled again.")
BOOK.rule("component.kick-limbs", "It takes a working leg.")


@KICK.on(CONNECTED)
def kick_lands(blow: Attack) -> None:
    blow.striker[DAMAGE_REROLLS] += 1


HEADBUTT: Final = Component(
    "component.head-to-head-combat",
    "Head-to-head Combat",
    2,
    "A headbutt, at -1/-1 unless its user charges or wrestles.",
    DIRTY,
    ranks=4,
    phase=STRIKING,
    limb="head",
    harms=True,
)
HEADBUTT.helps(any_number)
RINGING: Final = BOOK.rule(
    "component.head-to-head-stun", "It stuns for a second, unless Fortitude reaches its damage."
)
BOOK.rule("component.head-to-head-pinned", "With One Inch Punch, even the pinned can headbutt.")
BOOK.rule("component.head-to-head-limbs", "It takes a head, which may have horns.")
A_GRAB_IS_WRESTLING: Final = BOOK.choice("headbutt-wrestling", "grab-counts")


@HEADBUTT.on(COMPOSING)
def headbutt(combo: Combo) -> None:
    is_grabbing = combo.has(GRAB) and A_GRAB_IS_WRESTLING in combo.owner.game.rulings
    for step in combo.steps_of(HEADBUTT):
        step.has_momentum = combo.has(CHARGE) or is_grabbing


@HEADBUTT.on(TO_HIT)
def from_a_standstill(blow: common.Attack) -> None:
    assert isinstance(blow, Attack)
    if not blow.swing.step.has_momentum and not blow.swing.flurry.is_wrestling(blow.struck):
        blow.pair(-1, HEADBUTT)


@HEADBUTT.on(DEALT)
def ring_its_head(hit: Hit) -> None:
    if hit.victim.is_standing and not withstands(hit.victim, RINGING, hit.severity()):
        hit.victim.incur(STUNNED, 1)


@CHARGE.helps
def behind_a_headbutt(matchup: Matchup) -> int:
    return int(HEADBUTT in matchup.copies)


@GRAB.helps
def before_what_needs_a_hold(matchup: Matchup) -> int:
    steadies = HEADBUTT in matchup.copies and A_GRAB_IS_WRESTLING in matchup.who.fight.rulings
    return ANY_NUMBER if any(each.phase > GRAB.phase for each in matchup.copies) else int(steadies)
