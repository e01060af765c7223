"""A combatant of this system: its state, its sheet and its bookings on the clock."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant, Pool
from rulewright.engine.fight import Fight
from rulewright.engine.hexes import NOWHERE
from rulewright.engine.lineup import Entrant
from rulewright.engine.schedule import Schedule
from rulewright.engine.slots import NEVER, NOBODY
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.character import Character
from rulewright.systems.segment.condition import ACTING, Condition
from rulewright.systems.segment.counts import IDLE, PRIMARY, SECONDARY, Count
from rulewright.systems.segment.derive import derive
from rulewright.systems.segment.sheet import EMPTY, Sheet, Strike

# The phases of a segment. Rolled ties spread actions over the even phases from ACTIONS up, each
# followed by its own knockouts.
UPKEEP: Final = 0
MOVEMENT: Final = 1
ACTIONS: Final = 2
KNOCKOUTS: Final = 3
DECLARATIONS: Final = 30

# Paces.
STILL: Final = 0
FREE_STEP: Final = 1
WALK: Final = 2
DOUBLE_MOVE: Final = 3
RUN: Final = 4

BODY_LOST: Final = BOOK.state.value("body lost")
DODGE_LOST: Final = BOOK.state.value("dodge lost")
SUBDUED: Final = BOOK.state.value("subdual damage")
MAIN_HAND: Final = BOOK.state.value("main hand", EMPTY)
OFF_HAND: Final = BOOK.state.value("off hand", EMPTY)
DROPPED: Final = BOOK.state.value("weapons dropped")  # one bit for each of the character's
FUMBLED: Final = BOOK.state.value("weapons fumbled")
UNSETTLED: Final = BOOK.state.value("awaits knockouts")
TIE_ROLL: Final = BOOK.state.value("tie roll")
RECONSIDER: Final = BOOK.state.time("asked again", NEVER)
PACE: Final = BOOK.state.value("pace", STILL)
CHASING: Final = BOOK.state.value("chasing", NOBODY)
DESTINATION: Final = BOOK.state.value("destination", NOWHERE)
NEXT_STEP: Final = BOOK.state.time("next step", NEVER)
STRIDE: Final = BOOK.state.value("stride")  # tenths of a foot already covered past the next step
PUSHING_ON: Final = BOOK.state.value("running past the limit")


@final
class Fighter(Combatant):
    def __init__(self, fight: Fight[Fighter], entrant: Entrant, schedule: Schedule) -> None:
        super().__init__(fight, entrant)
        self.character: Final[Character] = entrant.character
        self.tactic: Final = entrant.tactic
        self.aim: Final = self.character.aim
        self.weapon_count: Final[i64] = len(self.character.weapons)
        self.targeted_by: Final[list[Fighter]] = []  # in id order
        self._schedule: Final = schedule
        self._sheets: Final[dict[tuple[int, ...], Sheet]] = self.character.sheets
        self[MAIN_HAND] = self.character.start.main_hand
        self[OFF_HAND] = self.character.start.off_hand
        self.sheet = self.current_sheet()

    @property
    def body(self) -> i64:
        return self.sheet.max_body.value - self[BODY_LOST]

    @property
    def dodge(self) -> i64:
        return max(self.sheet.max_dodge.value - self[DODGE_LOST], i64(0))

    @property
    def can_act(self) -> bool:
        return not self.sheet.bars(ACTING)

    @property
    def is_up(self) -> bool:
        """Standing, and not about to drop from the wounds of this segment."""
        return self.is_standing and self.body > self[SUBDUED]

    def pools(self) -> list[Pool]:
        return [
            Pool("Dodge", self.dodge, self.sheet.max_dodge.value, lowest=0),
            Pool("Body", self.body, self.sheet.max_body.value),
        ]

    def reaches(self, other: Fighter, strike: Strike) -> bool:
        return self.distance_to(other) <= strike.reach

    def foes_in_reach(self, strike: Strike) -> list[Fighter]:
        return [
            foe
            for members in self.fight.standing
            for foe in members
            if foe.side != self.side and foe.is_up and self.reaches(foe, strike)
        ]

    def current_sheet(self) -> Sheet:
        key = [int(self[MAIN_HAND]), int(self[OFF_HAND])]
        for effect in self.effects:
            if isinstance(effect.rule, Condition) and not effect.pending:
                key.append(effect.rule.code)
                key.append(effect.value)
        known = tuple(key)
        sheet = self._sheets.get(known)
        if sheet is None:
            sheet = derive(self.character, self[MAIN_HAND], self[OFF_HAND], self.effects)
            self._sheets[known] = sheet
        return sheet

    def rebuild(self) -> None:
        self.sheet = self.current_sheet()
        self._join_assailants(self[PRIMARY.target])
        self._join_assailants(self[SECONDARY.target])
        self.reschedule()

    # Counts

    def target_of(self, count: Count) -> Fighter | None:
        target = self[count.target]
        return None if target == NOBODY else self.fight.combatants[target]

    def set_target(self, count: Count, target: i64) -> None:
        former = self[count.target]
        if former == target:
            return
        self[count.target] = target
        if former != NOBODY and former not in (self[PRIMARY.target], self[SECONDARY.target]):
            self.fight.combatants[former].targeted_by.remove(self)
        self._join_assailants(target)

    def _join_assailants(self, target: i64) -> None:
        if target == NOBODY:
            return
        assailants = self.fight.combatants[target].targeted_by
        place = 0
        for assailant in assailants:
            if assailant is self:
                return
            if assailant.id < self.id:
                place += 1
        assailants.insert(place, self)

    def finish(self, count: Count) -> None:
        self[count.action] = IDLE
        self[count.due] = NEVER
        self[count.paid_for_moving] = 0
        self[count.paid_for_fumble] = 0
        self[count.feat] = 0
        self[count.aim] = 0
        self[count.amount] = 0
        if min(self[PRIMARY.due], self[SECONDARY.due]) > self.fight.now:
            self[TIE_ROLL] = 0

    def abandon(self, count: Count) -> None:
        self.finish(count)
        self.set_target(count, NOBODY)
        self[count.cost] = 0
        self[count.use] = EMPTY
        self[count.held] = EMPTY

    def idle_count(self) -> Count | None:
        """The count that needs a declaration. The secondary runs only beside an armed primary."""
        if self[PACE] == RUN:
            return None
        if self[PRIMARY.action] == IDLE:
            return PRIMARY
        secondary_runs = self.sheet.secondary is not None and self[PRIMARY.use] != EMPTY
        return SECONDARY if secondary_runs and self[SECONDARY.action] == IDLE else None

    # The clock

    def prompt(self, time: i64) -> None:
        """Offers the chance to declare anew, no later than this segment."""
        if time < self[RECONSIDER] and self.can_act:
            self[RECONSIDER] = time
            self.reschedule()

    def unsettle(self) -> None:
        """Asks to be looked at when this segment's knockouts are due."""
        self[UNSETTLED] = 1
        self.reschedule()

    def reschedule(self) -> None:
        """Books this fighter's next work. Whatever changes its times must call this."""
        schedule, now = self._schedule, self.fight.now
        due = min(self[PRIMARY.due], self[SECONDARY.due])
        moment = schedule.moment(due, ACTIONS + 2 * self[TIE_ROLL])
        moment = min(moment, schedule.moment(self.next_expiry(), UPKEEP))
        moment = min(moment, schedule.moment(self[NEXT_STEP], MOVEMENT))
        if self[UNSETTLED]:
            moment = min(moment, schedule.moment(now, max(schedule.phase | 1, i64(KNOCKOUTS))))
        if self.can_act:
            asked = self[RECONSIDER] if self.idle_count() is None else now
            moment = min(moment, schedule.moment(asked, DECLARATIONS))
        schedule.book(self.id, moment)
