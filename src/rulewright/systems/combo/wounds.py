"""Damage against Toughness: nothing, a wound or a kill, and what those do to a limb."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.dice.expression import Expression
from rulewright.dice.pool import D6
from rulewright.engine.combatant import DEAD
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Question, Roll, yes_or_no
from rulewright.engine.rounds.book import DAMAGE_ROLL
from rulewright.engine.rule import Rule
from rulewright.engine.stakes import Stakes
from rulewright.systems.combo import conditions as is_
from rulewright.systems.combo.book import BOOK, CONSCIOUSNESS, DEALT, METER, TOUGHNESS
from rulewright.systems.combo.checks import withstands
from rulewright.systems.combo.fighter import FRESH_WOUNDS, Fighter
from rulewright.systems.combo.sheet import Area

if TYPE_CHECKING:
    from rulewright.systems.combo.flurry import Swing

WOUND: Final = BOOK.rule(
    "core.wound", "Damage above Toughness - 6 is a wound, which lowers Toughness by 1."
)
KILL: Final = BOOK.rule("core.kill", "Damage that reaches Toughness is a kill: a wound, and dying.")
CALLED_SHOT: Final = BOOK.rule(
    "core.called-shot-head", "A called shot adds to Target, 3 for the head, and lowers Toughness."
)
FALLING: Final = BOOK.rule(
    "core.falling", "A fall of 2 m deals 1d6, and each further meter 1 more."
)

KILL_MUST_EXCEED: Final = BOOK.choice("kill-threshold", "exceed")
WOUND_CAN_EQUAL: Final = BOOK.choice("wound-threshold", "meet")
ONLY_THE_EXCESS_COUNTS: Final = BOOK.choice("damage-dealt", "excess")
KEEPS_THE_BETTER: Final = BOOK.choice("reroll-limits", "better")

DAMAGE_REROLLS: Final = BOOK.state.value("damage rerolls")
LOSES_ITS_GRIP: Final = BOOK.state.value("loses its grip")

MARGIN: Final[i64] = 6  # from Minimum Toughness up to Toughness


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Hit:
    """Damage from anything. Its die is looked at no more closely than some rule needs."""

    def __init__(
        self, dealer: Fighter, victim: Fighter, bonus: Total, area: Area | None, is_lethal: bool
    ) -> None:
        self.dealer: Final = dealer
        self.victim: Final = victim
        self.bonus: Final = bonus
        self.area: Final = area
        self.is_lethal: Final = is_lethal
        self.swing: Swing | None = None  # if it is an attack's
        self.reduction: i64 = 0
        self.die: Roll | None = None
        self.called: i64 = 0  # what someone at the table has added to the dice
        self.wounds = False
        self.kills = False

    def reaches(self, amount: i64) -> bool:
        needed = amount - self.bonus.value - self.called
        return needed <= 0 if self.die is None else self.die.at_least(needed)

    def total(self) -> i64:
        return self.bonus.value + self.called + (i64(0) if self.die is None else self.die.value)

    def toughness(self) -> i64:
        victim, area = self.victim, self.area
        toughness = TOUGHNESS.left(victim) + victim[FRESH_WOUNDS] + self.reduction
        if area is None:
            return toughness
        is_covered = area.is_torso or victim.character.is_fully_armored
        return toughness + area.toughness - (i64(0) if is_covered else victim.character.armor)

    def kills_from(self) -> i64:
        return self.toughness() + i64(KILL_MUST_EXCEED in self.victim.fight.rulings)

    def wounds_from(self) -> i64:
        return self.toughness() - MARGIN + i64(WOUND_CAN_EQUAL not in self.victim.fight.rulings)

    def severity(self) -> i64:
        """The DC of a Fortitude check against it."""
        is_excess = ONLY_THE_EXCESS_COUNTS in self.victim.fight.rulings
        return self.total() - (self.toughness() - MARGIN if is_excess else i64(0))


def _could_do_better(hit: Hit) -> bool:
    """A wound is risked only if a kill is likelier than no wound at all."""
    assert hit.die is not None
    dice, bonus = hit.die.dice, hit.bonus.value
    wounding, killing = hit.wounds_from() - bonus, hit.kills_from() - bonus
    if not hit.reaches(hit.wounds_from()):
        return wounding <= dice.highest
    if hit.reaches(hit.kills_from()) or killing > dice.highest:
        return False
    is_safe = wounding <= dice.lowest or KEEPS_THE_BETTER in hit.victim.fight.rulings
    return is_safe or dice.ways(killing, dice.highest) > dice.ways(dice.lowest, wounding - 1)


REROLL_DAMAGE: Final = Question(
    "reroll damage", "Roll that damage die again?", _could_do_better, yes_or_no
)


def roll_damage(hit: Hit, dice: Expression, rule: Rule) -> None:
    dealer = hit.dealer
    _roll(hit, dice, rule)
    is_bonus = hit.swing is not None and hit.swing.is_bonus
    if dealer[DAMAGE_REROLLS] and not is_bonus and dealer.decide(REROLL_DAMAGE, hit):
        dealer[DAMAGE_REROLLS] -= 1
        dealer.tell(rule, "rolls the damage again")
        first, called = hit.die, hit.called
        least = hit.total() if KEEPS_THE_BETTER in dealer.fight.rulings else None
        _roll(hit, dice, rule)
        if least is not None and not hit.reaches(least):
            hit.die, hit.called = first, called


def _roll(hit: Hit, dice: Expression, rule: Rule) -> None:
    dealer, name, fight = hit.dealer, hit.victim.name, hit.dealer.fight
    if fight.listening:
        bonus = int(hit.bonus.value)
        fight.answerer.foresee(Stakes("damage", f"{bonus:+d} to {name}", bonus.__add__, name))
    die = hit.die = dealer.roll(DAMAGE_ROLL, dice)
    hit.called = 0
    if fight.listening:
        hit.called = fight.answerer.as_called(dealer, name, hit.total()) - hit.total()
        deed = f"deals {hit.total()} damage"
        working = "" if hit.called else f": {hit.bonus.on_top_of(dice, die.value)}"
        dealer.report(rule, deed + working, deed)


def inflict(hit: Hit) -> None:
    """The victim does not fall, and is no easier to hurt, until it is told to `take_stock`."""
    victim, area = hit.victim, hit.area
    if victim.fate == DEAD:
        return
    hit.kills = hit.reaches(hit.kills_from())
    hit.wounds = hit.kills or hit.reaches(hit.wounds_from())
    fells = hit.kills and (area is None or area.is_vital)
    is_a_graze = area is not None and area.part == "hand" and not hit.kills
    was_conscious = not victim[CONSCIOUSNESS.lost]
    if hit.wounds and not is_a_graze:
        add_wound(hit.dealer, victim)
    if fells:
        CONSCIOUSNESS.drain(victim, 1)
    if victim.fight.listening:
        _tell(hit, hit.wounds and not is_a_graze, fells and was_conscious)
    if fells and hit.is_lethal:
        victim.forget(is_.STABLE)
    elif fells and was_conscious:
        victim.gain(is_.STABLE)
    if area is not None and hit.wounds:
        _injure(hit, area.part)
    hit.wounds = hit.wounds and not is_a_graze


def deal(hit: Hit, dice: Expression, rule: Rule) -> None:
    dealer = hit.dealer
    roll_damage(hit, dice, rule)
    inflict(hit)
    if dealer.damage_seen is not None:
        dealer.damage_seen.append(hit.total() if hit.victim.id == dealer.foe else 0)
    if hit.swing is not None:
        hit.swing.step.hooks.run(DEALT, hit)
    dealer.hooks.run(DEALT, hit)


def add_wound(dealer: Fighter, victim: Fighter) -> None:
    TOUGHNESS.drain(victim, 1)
    victim[FRESH_WOUNDS] += 1
    victim.taken += 1
    dealer.dealt += i64(dealer is not victim)


def _tell(hit: Hit, is_wounded: bool, is_felled: bool) -> None:
    victim, toughness = hit.victim, hit.toughness()
    traits: dict[str, Any] = {
        "area": hit.area.name if hit.area else "",
        "nonlethal": not hit.is_lethal,
        "reduction": int(hit.reduction + victim[FRESH_WOUNDS]) - is_wounded,
    }
    losses = {TOUGHNESS.name: int(is_wounded), CONSCIOUSNESS.name: int(is_felled)}
    victim.fight.answerer.witness(victim, hit.total(), traits, losses)
    deed = "is wounded" if is_wounded else "is grazed" if hit.wounds else "is unhurt"
    deed = "takes a killing blow" if hit.kills else deed
    deed += f" in the {hit.area.name}" if hit.area and hit.wounds else ""
    against = f"{hit.total()} against Toughness {toughness}, minimum {toughness - MARGIN}"
    victim.report(KILL if hit.kills else WOUND, f"{deed}: {against}", deed)


def _injure(hit: Hit, part: str) -> None:
    victim = hit.victim
    if part == "leg":
        victim.incur(is_.LAMED, 1 + i64(hit.kills))
        if hit.kills:
            victim.incur(is_.USELESS_LEG, 1)
            if not withstands(victim, CALLED_SHOT, hit.severity()):
                victim.incur(is_.PRONE)
    elif hit.kills:
        if part in ("arm", "hand"):
            victim.incur(is_.USELESS_ARM, 1)
    elif part == "hand":
        victim.incur(is_.HURT_HAND, 1)
        if victim.in_hand and not withstands(victim, CALLED_SHOT, hit.severity()):
            victim[LOSES_ITS_GRIP] = 1
    elif part == "head" and not withstands(victim, CALLED_SHOT, hit.severity()):
        victim.incur(is_.STAGGERED)


def take_stock(victim: Fighter) -> None:
    """All that has just been done to it takes hold."""
    if len(victim.effects):
        for effect in victim.effects[:]:
            if effect.pending:
                victim.remove_effect(effect)
                if not victim[CONSCIOUSNESS.lost] or effect.rule in is_.CUMULATIVE:
                    victim.undergo(effect.rule, effect.value)
        if victim[LOSES_ITS_GRIP]:
            victim[LOSES_ITS_GRIP] = 0
            victim.drop(victim.main_weapon(), CALLED_SHOT)
    if victim[FRESH_WOUNDS]:
        victim[FRESH_WOUNDS] = 0
        victim.settle()


def fall(dealer: Fighter, victim: Fighter, length: i64, rule: Rule) -> None:
    meters = length // METER
    if meters >= 2:
        bonus = Total(victim.fight.listening)
        bonus.add(meters - 2, FALLING)
        deal(Hit(dealer, victim, bonus, None, True), D6, rule)
