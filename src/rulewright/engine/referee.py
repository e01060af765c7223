"""Morale, objectives and reinforcements, the same in every system.

A system's fight gets them by setting `fight.referee = referee_for(...)` once everyone has joined.
It calls `end_if_decided` when health or fates have changed, `time_has_passed` when its clock has
moved, and `bring_on` for an absent combatant whose time has come.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import ABSENT, FLED, Combatant
from rulewright.engine.events import Event
from rulewright.engine.lineup import Lineup
from rulewright.engine.plans import DRAW, UNDECIDED, Plan
from rulewright.engine.rule import Rule
from rulewright.engine.state import NEVER, Fields

if TYPE_CHECKING:
    from rulewright.engine.fight import Fight


@final
class _Side:
    def __init__(self, index: i64, name: str, plan: Plan, everyone: list[Combatant]) -> None:
        self.index: Final = index
        self.name: Final = name
        self.plan: Final = plan
        self.members: Final = [each for each in everyone if each.side == index]
        self.quarry: Final = [everyone[id] for id in plan.quarry]
        self.leaders: Final = [everyone[id] for id in plan.morale.leaders] if plan.morale else []
        self.is_broken = False
        self.was_in = True  # when the fight was last judged

    @property
    def is_in(self) -> bool:
        """Whether it has anyone left who will fight, now or later."""
        if not self.is_broken:
            for member in self.members:
                if member.is_standing or member.fate == ABSENT:
                    return True
        return False

    def why_it_breaks(self) -> str:
        """Empty if it holds."""
        morale = self.plan.morale
        if morale is None or self.is_broken:
            return ""
        if _have_all_dropped(self.leaders):
            return "its leader is down"
        entered: i64 = 0
        dropped: i64 = 0
        for member in self.members:
            entered += i64(member.fate != ABSENT)
            dropped += i64(member.has_dropped)
        if 0 < morale.dropped <= dropped or 0 < morale.percent_dropped * entered <= 100 * dropped:
            return "too many are down"
        return "it is too badly hurt" if self.is_too_hurt() else ""

    def is_too_hurt(self) -> bool:
        morale = self.plan.morale
        if morale is None or not morale.percent_health:
            return False
        left: i64 = 0
        full: i64 = 0
        for member in self.members:
            if member.fate != ABSENT:
                health, full_health = member.health()
                left += health if member.is_standing else i64(0)
                full += full_health
        return full > 0 and 100 * left <= morale.percent_health * full


def _have_all_dropped(combatants: list[Combatant]) -> bool:
    for combatant in combatants:
        if not combatant.has_dropped:
            return False
    return len(combatants) > 0


@final
class Referee:
    """`morale` and `victory` are the system's rules under which it logs what it decides."""

    def __init__(self, fight: Fight[Any], lineup: Lineup, morale: Rule, victory: Rule) -> None:
        self._fight: Final = fight
        self._morale: Final = morale
        self._victory: Final = victory
        self._sides: Final = [
            _Side(index, name, lineup.plans[index], fight.combatants)
            for index, name in enumerate(lineup.sides)
        ]
        deadlines = [int(plan.survive_until) for plan in lineup.plans]
        self._deadlines: Final = sorted({time for time in deadlines if time != NEVER})
        set_times = [*self._deadlines, *[each.arrives for each in lineup.entrants if each.arrives]]
        self._past_set_times: Final[i64] = max(set_times, default=-1) + 1

    def fields(self, state: Fields) -> None:
        # It never changes, but the time left to it tells apart states in which the clock matters.
        state.time("past set times", self._past_set_times)
        for side in self._sides:
            state.section(side.name)
            side.is_broken = state.flag("is broken", side.is_broken)
            side.was_in = state.flag("was in the fight", side.was_in)
        state.section("")

    def is_broken(self, side: i64) -> bool:
        return self._sides[side].is_broken

    def quarry(self, side: i64) -> list[Combatant]:
        """The foes whom a side wins by dropping."""
        return self._sides[side].quarry

    def wounds_break_a_side(self) -> bool:
        """Whether `judge` has work to do, though nobody's fate has changed."""
        for side in self._sides:
            if not side.is_broken and side.is_too_hurt():
                return self._last_side_in() == UNDECIDED
        return False

    def judge(self) -> i64:
        """Breaks whichever sides must break, and gives the winner. Objectives come first."""
        winner = UNDECIDED
        for side in self._sides:
            if side.was_in and _have_all_dropped(side.quarry):
                if self._fight.listening:
                    names = " and ".join([each.name for each in side.quarry])
                    self._announce(self._victory, side, f"has dropped {names}")
                winner = side.index if winner == UNDECIDED else DRAW
        if winner != UNDECIDED:
            return winner
        if self._last_side_in() == UNDECIDED:
            for side in self._sides:
                self._test_morale(side)
        is_anyone_fleeing = False
        for side in self._sides:
            side.was_in = side.is_in
            if side.is_broken and self._fight.standing[side.index]:
                is_anyone_fleeing = True
        return UNDECIDED if is_anyone_fleeing else self._last_side_in()

    def time_has_passed(self, since: i64) -> None:
        """Ends the fight at the first time from `since` on that a side has had to last through."""
        fight = self._fight
        for deadline in self._deadlines:
            if since <= deadline < fight.now:
                for side in self._sides:
                    has_lasted = not side.is_broken and len(fight.standing[side.index]) > 0
                    if side.plan.survive_until == deadline and has_lasted:
                        fight.now = deadline
                        fight.winner = DRAW if fight.is_over else side.index
                        self._announce(self._victory, side, "has held out")

    def _last_side_in(self) -> i64:
        winner = DRAW
        for side in self._sides:
            if side.is_in:
                if winner != DRAW:
                    return UNDECIDED
                winner = side.index
        return winner

    def _test_morale(self, side: _Side) -> None:
        morale, reason = side.plan.morale, side.why_it_breaks()
        if morale is None or not reason:
            return
        side.is_broken = True
        if self._fight.listening:
            deed = "flees" if morale.fate == FLED else "surrenders"
            deed = deed if self._fight.standing[side.index] else "gives up"
            self._announce(self._morale, side, f"{deed}, as {reason}")
        for member in side.members:
            self._fight.give_up(member, morale.fate)

    def _announce(self, rule: Rule, side: _Side, deed: str) -> None:
        fight = self._fight
        if fight.listening:
            fight.events.append(
                Event(fight.now, rule.id, side.name, f"The side {side.name} {deed}")
            )


def referee_for(fight: Fight[Any], lineup: Lineup, morale: Rule, victory: Rule) -> Referee | None:
    """None for a straight fight, which so pays nothing for any of this."""
    return Referee(fight, lineup, morale, victory) if lineup.needs_a_referee else None
