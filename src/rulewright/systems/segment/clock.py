"""The segment clock: each step is the next piece of work that anyone has booked."""

from typing import Final, final

from rulewright.dice.pool import D10
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Lineup
from rulewright.engine.requests import Question
from rulewright.engine.schedule import Schedule
from rulewright.engine.state import Fields
from rulewright.systems.segment.afflictions import expire, settle, take_hold
from rulewright.systems.segment.book import BOOK, TURN
from rulewright.systems.segment.declaring import declare, describe, legal_orders
from rulewright.systems.segment.feats.uses import minds_turn_boundaries
from rulewright.systems.segment.fighter import DECLARATIONS, MOVEMENT, UPKEEP, Fighter
from rulewright.systems.segment.movement import take_step
from rulewright.systems.segment.orders import DECLARE_RESOLVE, Order

BOOK.rule("core.segment-clock", "A fight runs on one count of segments from 0, with no rounds.")
INITIATIVE_ROLL: Final = BOOK.rule(
    "core.initiative-roll", "If anyone wishes it, ties are rolled on a d10 and the lowest is first."
)

TIES_ARE_ROLLED: Final = BOOK.choice("ties", "rolled")

TIE_DIE: Final = BOOK.purpose("initiative")


def by_tactic(who: Fighter) -> Order:
    return who.tactic.propose(who)


@final
class _Declaration(Question[Fighter, Order]):
    def advise(self, subject: Fighter) -> Order:
        """Compiled code calls a function by name faster than one that it is handed."""
        return by_tactic(subject)


DECLARATION: Final = _Declaration("declare", "What do you declare?", by_tactic, legal_orders)


@final
class SegmentFight(Fight[Fighter]):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup)
        self.schedule: Final = Schedule(self, len(lineup.entrants))
        for entrant in lineup.entrants:
            self.join(Fighter(self, entrant, self.schedule))
        for fighter in self.combatants:
            _enter(fighter)
            if minds_turn_boundaries(fighter):
                self.period = TURN
        self.schedule.advance()

    def fields(self, state: Fields) -> None:
        super().fields(state)
        self.schedule.fields(state)

    def rebuild(self) -> None:
        for fighter in self.combatants:
            fighter.targeted_by.clear()
        super().rebuild()

    def step(self) -> None:
        schedule = self.schedule
        phase = schedule.phase
        who = self.combatants[schedule.first]
        if phase == DECLARATIONS:
            declare(who.decide(DECLARATION, who))
        elif phase == UPKEEP:
            expire(who)
        elif phase != MOVEMENT and phase & 1:
            self._knock_out()
        elif phase != MOVEMENT and schedule.tied > 1 and self._must_roll_for_ties(who):
            self._roll_for_ties()
        else:
            if schedule.tied > 1:  # where the order of simultaneous work matters, it favours nobody
                who = self.combatants[schedule.due(who.draw_lot(schedule.tied))]
            if phase == MOVEMENT:
                take_step(who)
            else:
                _act(who)
            who.reschedule()
        if not self.is_over:
            schedule.advance()

    def _knock_out(self) -> None:
        """All together, so that two who fell each other both go down."""
        while self.schedule.has_work_now():
            settle(self.combatants[self.schedule.first])
        self.end_if_decided()

    def _must_roll_for_ties(self, first: Fighter) -> bool:
        return TIES_ARE_ROLLED in self.rulings and first.tie_roll == 0

    def _roll_for_ties(self) -> None:
        schedule = self.schedule
        for who in [self.combatants[schedule.due(place)] for place in range(schedule.tied)]:
            who.tie_roll = who.roll(TIE_DIE, D10).value
            who.tell(INITIATIVE_ROLL, "rolls d10 [{amount}] for the tie", amount=who.tie_roll)
            who.reschedule()


def _enter(who: Fighter) -> None:
    start = who.character.start
    for effect in start.effects:
        take_hold(who, effect)
    if start.holding and who.can_act:
        for strike in (who.sheet.usual, who.sheet.secondary):
            if strike is not None:
                who.count_for(strike).held = strike.use
    if not who.is_up:
        who.unsettle()
    who.reschedule()


def _act(who: Fighter) -> None:
    order = (who.primary if who.primary.is_due else who.secondary).finish()
    if order.strike is None:
        order.action.vet(order)
    if order.refused_by is None:
        order.action.resolve(order)
    elif who.fight.listening:
        who.report(DECLARE_RESOLVE, f"can no longer {describe(order)}")
