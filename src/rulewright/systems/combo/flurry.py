"""A combo in use: it is declared as swings, those are made one by one, and then it all lands."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.combatant import DOWN
from rulewright.engine.hexes import NOWHERE, distance
from rulewright.engine.requests import Question, yes_or_no
from rulewright.engine.written.settings import Mark
from rulewright.systems.combo import attack, moving
from rulewright.systems.combo.book import AFTERMATH, BOOK, DECLARING, REPLYING
from rulewright.systems.combo.checks import outwrestles
from rulewright.systems.combo.combo import COMBO_TIME, Combo, Step
from rulewright.systems.combo.fighter import UNLOADED, Fighter, own
from rulewright.systems.combo.means import (
    farthest,
    is_restrained,
    lack_of_means,
    nearest,
    stride_of,
    weapon_for,
)
from rulewright.systems.combo.sheet import Weapon
from rulewright.systems.combo.wounds import DAMAGE_REROLLS, take_stock

REACH: Final = BOOK.rule(
    "core.reach-steps", "Reach is Close (one's own square), Standard, Long, Long 2 and so on."
)
HELD_ACTIONS: Final = BOOK.rule(
    "skill.held-actions", "The held cannot move, attack, or cast a spell that takes a hand."
)

ONE_STRUGGLE_A_COMBO: Final = BOOK.choice("held-attack-checks", "per-combo")

STRUGGLE: Final = BOOK.state.value("struggle")  # 1 if won, and -1 if lost, in this combo


@final
@mypyc_attr(free_list_len=1)
class Swing:
    """One step of a combo, as declared: with what, and against whom."""

    def __init__(self, flurry: Flurry, step: Step, weapon: Weapon, victim: Fighter) -> None:
        self.flurry: Final = flurry
        self.user: Final = flurry.user
        self.step: Final = step
        self.weapon = weapon
        self.victim = victim
        self.is_bonus = False  # no component gives it, and none helps it
        self.is_on_an_area = False
        self.extra_range: i64 = 0
        self.twin: Weapon | None = None  # thrown along with it
        self.borrowed: Weapon | None = None
        self.earlier: Swing | None = None  # the one that it carries on from
        self.marks: Mark | None = None

    @property
    def is_lethal(self) -> bool:
        return self.weapon.is_lethal and not self.step.is_gentle and not self.flurry.is_merciful

    @property
    def is_pulled(self) -> bool:
        """Whether it is nonlethal only at a penalty."""
        weapon = self.weapon
        if not weapon.is_lethal or weapon.can_be_gentle:
            return False
        return weapon.is_ranged if self.step.is_gentle else self.flurry.is_merciful

    def turned_on(self, victim: Fighter) -> Swing:
        swing = Swing(self.flurry, self.step, self.weapon, self.flurry.involve(victim))
        swing.is_bonus = self.is_bonus
        return swing

    def nearest(self) -> i64:
        is_moot = self.flurry.meets_a_charge
        return i64(0) if is_moot else nearest(self.user, self.step, self.weapon)

    def farthest(self) -> i64:
        return farthest(self.user, self.step, self.weapon)

    def reaches(self, victim: Fighter) -> bool:
        user = self.user
        if user.hex == NOWHERE:
            return True
        return user.distance_to(victim) >= self.nearest() and user.reaches(victim, self.farthest())

    def within_range(self, others: list[Fighter]) -> list[Fighter]:
        """Those whom it could reach, with any movement that its combo has."""
        user, stride = self.user, i64(0) if self.step.is_rooted else self.user.stride
        if not stride:
            return [each for each in others if self.reaches(each)]
        return [each for each in others if user.reaches(each, self.farthest() + stride)]


@final
@mypyc_attr(free_list_len=1)
class Flurry:
    """All that changes as it is played is in the fighters' state, so `odds` can take it apart."""

    def __init__(self, user: Fighter, combo: Combo, target: Fighter) -> None:
        self.user: Final = user
        self.combo: Final = combo
        self.target: Final = target
        self.swings: Final[list[Swing]] = []
        self.victims: Final = [target]
        self.is_merciful = False
        self.is_free = False  # it costs no time
        self.meets_a_charge = False  # so its target comes through the whole of its reach
        self.doubles_range = False
        self.only_against: list[Fighter] | None = None

    def fair_game(self) -> list[Fighter]:
        return self.user.foes() if self.only_against is None else self.only_against

    def is_wrestling(self, foe: Fighter) -> bool:
        return self.user.holder is foe or foe.holder is self.user

    def involve(self, victim: Fighter) -> Fighter:
        if victim not in self.victims:
            self.victims.append(victim)
        return victim


def _victims_by_name(swing: Swing) -> dict[str, int]:
    others = swing.within_range(swing.flurry.fair_game())
    return {each.name: each.id for each in [swing.victim, *others]}


def _as_declared(swing: Swing) -> int:
    return swing.victim.id


def _no(_subject: object) -> bool:
    return False


SPLIT: Final = Question("split", "Share this combo among several foes?", _no, yes_or_no)
VICTIM: Final = Question("victim", "Against whom?", _as_declared, _victims_by_name)


def declare(flurry: Flurry) -> None:
    user, target, swings = flurry.user, flurry.target, flurry.swings
    for step in flurry.combo.steps:
        swings.append(Swing(flurry, step, weapon_for(user, step), target))
    flurry.combo.hooks.run(DECLARING, flurry)
    user.hooks.run(DECLARING, flurry)
    if len(swings) > 1 and _has_a_choice(flurry) and user.decide(SPLIT, flurry):
        _share_out(flurry)


def _has_a_choice(flurry: Flurry) -> bool:
    user, reach = flurry.user, flurry.swings[-1].farthest() + flurry.user.stride
    reach = max(reach, flurry.swings[0].farthest())
    for side, members in enumerate(user.fight.standing):
        if side != user.side:
            for foe in members:
                if foe is not flurry.target and user.distance_to(foe) <= reach:
                    return True
    return False


def _share_out(flurry: Flurry) -> None:
    user = flurry.user
    for swing in flurry.swings:
        leaders = [each for each in flurry.swings if each.step is swing.step.leader]
        if leaders:
            swing.victim = leaders[0].victim
        elif not (swing.step.most_victims or swing.borrowed) and len(_victims_by_name(swing)) > 1:
            swing.victim = flurry.involve(own(user.fight.combatants[user.decide(VICTIM, swing)]))


def step_into_reach(swing: Swing) -> None:
    user = swing.user
    if user.stride and not swing.reaches(swing.victim) and moving.hindrance(user) is None:
        hex = moving.spot_for(user, swing.victim, swing.nearest(), swing.farthest(), user.stride)
        user.stride -= distance(user.hex, hex)
        moving.travel(user, hex, moving.MOVING)


def play(swing: Swing) -> None:
    user, victim, step, weapon = swing.user, swing.victim, swing.step, swing.weapon
    if not victim.is_standing and victim.fate != DOWN:
        return
    if step.leader is None and not _gets_its_chance(swing):
        return
    if step.deed is not None:
        step.deed(swing)
        return
    attack.make(swing)
    if weapon.is_slow_to_load:
        user[UNLOADED] |= weapon.bit
    if weapon.is_thrown:
        user.part_with(weapon)
        if swing.twin is not None:
            user.part_with(swing.twin)


def _gets_its_chance(swing: Swing) -> bool:
    user, victim = swing.user, swing.victim
    lack = lack_of_means(user, swing.step, swing.weapon, swing.is_bonus)
    if not lack and not swing.step.is_rooted:
        step_into_reach(swing)
    if not lack and swing.step.is_borrowed and swing.earlier is None:
        lack = _lack_of_a_loan(swing)
    is_at_hand = swing.is_on_an_area or (not swing.step.is_an_attack and victim.holder is user)
    if not lack and not swing.reaches(victim) and not is_at_hand:
        lack = f"{victim.name} is out of its reach"
    if lack:
        if user.fight.listening:
            user.report(REACH, f"loses the {swing.step.component.name}, as {lack}")
        return False
    if len(user.effects) and is_restrained(user) and not _struggles(user):
        return False
    return swing.borrowed is None or outwrestles(user, victim, HELD_ACTIONS)


def _lack_of_a_loan(swing: Swing) -> str:
    user, victim, step = swing.user, swing.victim, swing.step
    if swing.borrowed is None:
        return f"{victim.name} holds no weapon"
    if not swing.weapon.can_be_wielded:
        return f"the {swing.weapon.name} is too heavy for it"
    is_near = user.reaches(victim, farthest(user, step, weapon_for(user, step)))
    return "" if is_near else f"{victim.name} is out of its reach"


def _struggles(who: Fighter) -> bool:
    holder = who.holder
    if holder is None or who[STRUGGLE]:
        return who[STRUGGLE] >= 0
    wins = outwrestles(who, holder, HELD_ACTIONS)
    if ONE_STRUGGLE_A_COMBO in who.fight.rulings:
        who[STRUGGLE] = 1 if wins else -1
    return wins


def ride(flurry: Flurry) -> None:
    """What comes after the last step, and before its wounds take hold."""
    user = flurry.user
    user[attack.ATTACK_REROLLS] = user[DAMAGE_REROLLS] = user[STRUGGLE] = 0
    user[attack.HAS_AIMED] = 0
    flurry.combo.hooks.run(AFTERMATH, flurry)
    user.hooks.run(AFTERMATH, flurry)


def land(flurry: Flurry) -> None:
    ride(flurry)
    for victim in flurry.victims:
        take_stock(victim)


def finish(flurry: Flurry) -> None:
    for swing in flurry.swings:
        play(swing)
    land(flurry)
    flurry.swings.clear()  # they point back at it, and would wait for the garbage collector
    for victim in flurry.victims:
        if victim.hooks.has(REPLYING):
            victim.hooks.run(
                REPLYING, Swing(flurry, flurry.combo.bonus, victim.main_weapon(), victim)
            )


def approach(flurry: Flurry, seconds: i64) -> None:
    """Takes what movement it needs before its first step."""
    user, combo = flurry.user, flurry.combo
    if user.fight.listening and not combo.is_single and len(combo.picks) > 1:
        user.report(COMBO_TIME, f"uses {combo.name} on {flurry.target.name}")
    if stride := stride_of(user, combo, seconds):
        user.stride, step = stride, combo.steps[0]
        step_into_reach(Swing(flurry, step, weapon_for(user, step), flurry.target))
        if user.stride < stride and not flurry.meets_a_charge:
            moving.draw_reactions(user)


def use(flurry: Flurry, seconds: i64) -> None:
    approach(flurry, seconds)
    if flurry.user.is_standing:
        declare(flurry)
        finish(flurry)
