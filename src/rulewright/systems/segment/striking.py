"""The two actions that use a weapon: attacking, and holding an attack until the foe is in reach."""

from __future__ import annotations

from typing import Final

from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Question
from rulewright.systems.segment.afflictions import refresh
from rulewright.systems.segment.aims import AIMS
from rulewright.systems.segment.attack import FUMBLE, Attack
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.condition import ATTACKING
from rulewright.systems.segment.counts import PRIMARY, SECONDARY, Count, count_for
from rulewright.systems.segment.feat import FEAT_TIMING
from rulewright.systems.segment.fighter import (
    DOUBLE_MOVE,
    DROPPED,
    FUMBLED,
    MAIN_HAND,
    OFF_HAND,
    PACE,
    Fighter,
)
from rulewright.systems.segment.hit import make
from rulewright.systems.segment.interruptions import DECLARE_RESOLVE, RETARGETING, halt
from rulewright.systems.segment.orders import Action, Order, take_due
from rulewright.systems.segment.sheet import EMPTY, Strike
from rulewright.systems.segment.stages import STRIKING, VETTING
from rulewright.systems.segment.wielding import HITTING

HOLDING: Final = BOOK.rule(
    "core.hold-attack", "Spending a weapon's initiative in advance makes an attack ready."
)
BOOK.rule(
    "core.held-attack-release", "A held attack is made at no cost once its target is in reach."
)
REACH_PRIORITY: Final = BOOK.rule(
    "core.reach-priority", "When two held attacks meet, the longer reach strikes first."
)

FUMBLE_DELAY: Final = BOOK.number("fumble-delay")


def first_of(foes: list[Fighter]) -> Fighter:
    return foes[0]


def by_name(foes: list[Fighter]) -> dict[str, Fighter]:
    return {foe.name: foe for foe in foes}


NEW_VICTIM: Final = Question("victim", "Which foe does the blow go to?", first_of, by_name)


def choose_victim(who: Fighter, foes: list[Fighter]) -> Fighter:
    """Asks only if there is a choice. A tactic takes the first, so that one is drawn by lot."""
    if len(foes) == 1:
        return foes[0]
    foes.insert(0, foes.pop(who.draw_lot(len(foes))))
    return who.decide(NEW_VICTIM, foes)


class Attacking(Action):
    def candidates(self, who: Fighter, count: Count) -> list[Order]:
        return [
            Order(who, self, foe, strike, feat=feat, aim=aim)
            for foe in who.fight.combatants
            if foe.side != who.side and foe.is_standing
            for strike in who.sheet.strikes
            if strike is not None and count_for(strike.use) is count
            for feat in [None, *[each for each in strike.ranks if each.announced]]
            for aim in [None, *AIMS.values()]
        ]

    def describe(self, order: Order) -> str:
        assert order.strike is not None
        trimmings = [each.name for each in (order.feat, order.aim) if each is not None]
        hand = " (off hand)" if order.count is SECONDARY else ""
        return ", ".join([f"{super().describe(order)} with {order.strike.name}{hand}", *trimmings])

    def vet(self, order: Order) -> None:
        strike, feat = order.strike, order.feat
        if strike is None or strike is not order.who.sheet.strikes[strike.use]:
            order.refuse(HITTING, "has no such weapon in hand")
        elif order.target is None or order.target is order.who:
            order.refuse(HITTING, "needs someone to attack")
        elif feat is not None:
            if feat.announced and feat in strike.ranks:
                feat.hooks.run(VETTING, order)
            else:
                order.refuse(FEAT_TIMING, "cannot announce that feat with that weapon")

    def add_cost(self, order: Order, cost: Total) -> None:
        who, strike = order.who, order.strike
        assert strike is not None
        if who[order.count.held] != strike.use:
            cost.include(strike.initiative)
        if who[FUMBLED] >> strike.item & 1:
            cost.add(who.fight.rulings[FUMBLE_DELAY], FUMBLE)
        if order.feat is not None:
            cost.add(order.feat.delay, order.feat)
        cost.add(order.amount, HOLDING, "holding back")

    def commit(self, order: Order) -> None:
        assert order.strike is not None
        order.who[order.count.paid_for_fumble] = order.who[FUMBLED] & 1 << order.strike.item

    def resolve(self, order: Order) -> None:
        who, victim, strike = order.who, order.target, order.strike
        assert victim is not None
        assert strike is not None
        if not who.reaches(victim, strike) or not _is_still_a_target(victim):
            foes = who.foes_in_reach(strike) if RETARGETING in who.fight.rulings else []
            if not foes:
                who.tell(DECLARE_RESOLVE, "loses the attack on {other}", victim)
                return
            order.target, order.feat = choose_victim(who, foes), None
        _strike(order)


def _is_still_a_target(victim: Fighter) -> bool:
    """Without retargeting, attacks on whoever drops are lost there and then."""
    return victim.is_standing or RETARGETING not in victim.fight.rulings


class Holding(Attacking):
    def resolve(self, order: Order) -> None:
        who, victim, strike, count = order.who, order.target, order.strike, order.count
        assert victim is not None
        assert strike is not None
        if victim.is_standing and who.reaches(victim, strike):
            _strike(order)
            return
        if who[count.held] == EMPTY:
            who[count.held] = strike.use
            who.tell(HOLDING, "has an attack ready for {other}", victim)
        if victim.is_standing:
            order.write_to_count()
            who[count.due] = who.fight.now + 1


ATTACK: Final = Attacking("attack", HITTING, bars=ATTACKING)
HOLD_ATTACK: Final = Holding("hold an attack for", HOLDING, bars=ATTACKING)


def attack_for(order: Order) -> Attack:
    assert order.target is not None
    assert order.strike is not None
    attack = Attack(order.who, order.target, order.strike)
    attack.feat, attack.aim = order.feat, order.aim
    attack.at_once = attack.at_once or order.goes_first
    return attack


def _strike(order: Order) -> None:
    who, count = order.who, order.count
    if who[PACE] == DOUBLE_MOVE:
        halt(who)
    if who[count.held] != EMPTY:
        who[count.held] = EMPTY
        _compare_reach(order)
        order.strike = who.sheet.strikes[who[count.use]] if who[count.use] != EMPTY else None
    strike = order.strike
    if strike is None:
        return
    if order.goes_first:
        who.tell(REACH_PRIORITY, "strikes first, with the longer reach")
    who.sheet.hooks.run(STRIKING, order)
    if not order.carried_out:
        make(attack_for(order))
    if strike.thrown:
        _let_fly(who, strike)


def _compare_reach(order: Order) -> None:
    """If the victim is releasing a held attack in return, the longer weapon goes first."""
    who, victim, mine = order.who, order.target, order.strike
    assert victim is not None
    assert mine is not None
    for count in (PRIMARY, SECONDARY):
        if victim[count.held] == EMPTY or victim[count.target] != who.id:
            continue
        theirs = victim.sheet.strikes[victim[count.held]]
        if theirs is None or victim[count.due] > who.fight.now:
            continue
        if theirs.reach < mine.reach:
            order.goes_first = True
        elif theirs.reach > mine.reach:
            first = take_due(victim, count)
            first.goes_first = True
            _strike(first)
            victim.reschedule()


def _let_fly(who: Fighter, strike: Strike) -> None:
    who[MAIN_HAND if who[MAIN_HAND] == strike.item else OFF_HAND] = EMPTY
    who[DROPPED] |= 1 << strike.item
    refresh(who)
