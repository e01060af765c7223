"""Rounds by initiative, or a clock of ticks: rounds in which only those who are due have a turn."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import DOWN
from rulewright.engine.hexes import NOWHERE
from rulewright.engine.lineup import Lineup
from rulewright.engine.rounds.book import INITIATIVE_ROLL, SURPRISED, TURN_BEGINS
from rulewright.engine.rounds.orders import WAIT, Action, Order
from rulewright.engine.rounds.turn_order import UNRANKED, TurnFight
from rulewright.engine.state import NEVER
from rulewright.systems.own import tactics
from rulewright.systems.own.actions import ATTACK, MOVE, USE, spend_an_action
from rulewright.systems.own.book import TICKS_ROLL
from rulewright.systems.own.fighter import Fighter


@final
class OwnFight(TurnFight[Fighter]):
    def __init__(self, lineup: Lineup, has_ticks: bool, rolls_each_round: bool) -> None:
        self._has_ticks: Final = has_ticks
        self._rolls_each_round: Final = rolls_each_round
        super().__init__(lineup, Fighter)

    def actions(self, who: Fighter) -> list[Action]:
        return [ATTACK, USE, MOVE, WAIT] if who.character.powers else [ATTACK, MOVE, WAIT]

    def plan(self, who: Fighter) -> Order:
        return tactics.plan(who)

    def roll_initiative(self, who: Fighter) -> i64:
        pace = who.character.pace
        if pace.first_tick is not None and who.next_turn <= self.now:
            who.next_turn = self.now + max(pace.first_tick.rolled_by(who, TICKS_ROLL, who) - 1, 0)
            surprise = who.effect(SURPRISED)
            if surprise is not None and surprise.expires <= who.next_turn:
                who.gain(SURPRISED, expires=who.next_turn + 1)  # so that it loses that turn
        return pace.initiative.rolled_by(who, INITIATIVE_ROLL, who)

    def start_turn(self, who: Fighter) -> None:
        who.defenses_made = 0
        if who.hooks.has(TURN_BEGINS):
            who.settle()

    def has_time_left(self, who: Fighter) -> bool:
        """A move with no use here does not keep the turn open."""
        return who.has_an_action or (who.hex != NOWHERE and who.has_a_free_move)

    def finish_turn(self, who: Fighter) -> None:
        if self._has_ticks and who.actions_taken == 0:
            spend_an_action(who, who.character.pace.other_ticks)
        who.renew_turn()

    def close_round(self) -> None:
        if self._rolls_each_round:
            for who in self.combatants:
                who.rank = UNRANKED
            self.rebuild()
        if self._has_ticks and self.referee is None:  # who has to see each tick go by
            self.now = max(self.now, self._next_busy_tick() - 1)

    def _next_busy_tick(self) -> i64:
        soonest = NEVER
        for who in self.order:
            if who.is_standing or who.fate == DOWN:
                soonest = min(soonest, min(who.next_turn, who.next_expiry))
        return self.now if soonest == NEVER else soonest
