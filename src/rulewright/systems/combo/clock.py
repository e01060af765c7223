"""Initiative, what happens as turns begin and end, and turns that have been delayed."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.pool import D6
from rulewright.engine.lineup import Lineup
from rulewright.engine.requests import Question, yes_or_no
from rulewright.engine.rounds import fighter as common
from rulewright.engine.rounds.book import INITIATIVE_ROLL
from rulewright.engine.rounds.checks import total_of
from rulewright.engine.rounds.orders import TURN, WAIT, Action, Order
from rulewright.engine.rounds.turn_order import TurnFight
from rulewright.systems.combo import actions, holds, moving, tactics, turn
from rulewright.systems.combo.attack import HAS_AIMED
from rulewright.systems.combo.book import BOOK
from rulewright.systems.combo.defense import refill
from rulewright.systems.combo.dying import ROUNDS_WITHOUT_AIR, breathe, linger
from rulewright.systems.combo.fighter import Fighter, own
from rulewright.systems.combo.table import athletics, sundries

INITIATIVE: Final = BOOK.rule(
    "core.initiative", "Turns go by d6 + Reflex + Dexterity, rolled once."
)

A_RUSH_IS_REMEMBERED: Final = BOOK.choice("brace-turn", "latest")


def _at_once(_who: Fighter) -> bool:
    return True


STEP_IN: Final = Question("step in", "Take your delayed turn now?", _at_once, yes_or_no)


@final
class ComboFight(TurnFight[Fighter]):
    def __init__(self, lineup: Lineup) -> None:
        self._may_have_delays = False
        super().__init__(lineup, Fighter)
        self.square, self.unit = 1, "m"

    def actions(self, who: Fighter) -> list[Action]:
        own = who.character.repertoire
        assert own is not None
        return [own.attack, *own.kept, own.called_shot, own.subdue, *who.character.actions, *COMMON]

    def plan(self, who: Fighter) -> Order:
        return tactics.plan(who)

    def danger(self, who: Fighter, victim: Fighter) -> float:
        weapon = who.main_weapon()
        blow = weapon.dice.lowest + weapon.dice.highest + 2 * weapon.damage.value
        blows = max([len(each.steps) for each in who.character.combos], default=1)
        return float(max(blow, i64(1)) * blows)

    def preferable(self, who: Fighter) -> list[Action]:
        timed = [each for each in self.actions(who) if isinstance(each, turn.Timed)]
        return [
            *[each for each in timed if each.usual_seconds and each is not actions.SHEATHE],
            WAIT,
        ]

    def readying(self, who: Fighter, weapon: str) -> Order | None:
        return super().readying(who, weapon) or tactics.making_room_for(who, weapon)

    def rivals_to(self, planned: Order) -> list[Action]:
        repertoire = own(planned.who).character.repertoire
        assert repertoire is not None
        return [repertoire.attack, *repertoire.kept]

    def roll_initiative(self, who: Fighter) -> i64:
        return total_of(who, INITIATIVE, INITIATIVE_ROLL, D6, who.character.initiative)

    def rebuild(self) -> None:
        super().rebuild()
        self._may_have_delays = True

    def start_turn(self, who: Fighter) -> None:
        who.is_delaying = False
        who.renew_time()
        who.moved = 0
        refill(who)
        if who.is_dying:
            linger(who)
        elif len(who.effects) or who[ROUNDS_WITHOUT_AIR]:
            breathe(who)
        turn.open_turn(who)
        if who.may_be_holding:
            holds.age_holds(who)

    def take_action(self, who: common.Fighter) -> Order:
        """Old holds end before the first action, or after it if it makes use of them."""
        order, fighter = who.decide(TURN, who), own(who)
        action = order.action
        lets_go = fighter.may_be_holding and holds.HOLDS_LAST_THE_TURN not in self.rulings
        if lets_go and not (isinstance(action, turn.Timed) and action.keeps_holds(order)):
            holds.release_old_holds(fighter)
        self.carry_out(order)
        if lets_go:
            holds.release_old_holds(fighter)
        self._may_have_delays = self._may_have_delays or fighter.is_delaying
        return order

    def has_time_left(self, who: Fighter) -> bool:
        return not who.is_delaying and (who.seconds > 0 or who.stride > 0)

    def finish_turn(self, who: Fighter) -> None:
        if who.may_be_holding:
            holds.release_old_holds(who)
        if A_RUSH_IS_REMEMBERED not in self.rulings:
            who.moved = 0
        who[HAS_AIMED] = who[moving.LEFT_OVER] = 0
        turn.close_turn(who)

    def play_on(self) -> bool:
        return (self._may_have_delays and self._lets_someone_step_in()) or super().play_on()

    def _lets_someone_step_in(self) -> bool:
        """One who has begun a delayed turn goes on with it unasked."""
        self._may_have_delays = False
        for who in self.order:
            if who.is_delaying and who.can_act:
                self._may_have_delays = True
                if who.seconds < 6 or who.decide(STEP_IN, who):
                    if self.take_action(who).action is WAIT or not who.seconds:
                        who.is_delaying = False
                        self.finish_turn(who)
                    return True
        return False


COMMON: Final[list[Action]] = [
    *(moving.MOVE, moving.RUN, holds.HOLD, holds.ESCAPE, holds.FORCE_FEED),
    *(actions.DRAW, actions.SHEATHE, actions.LOAD, actions.AIM, actions.STAND, actions.DELAY),
    *athletics.ACTIONS,
    *sundries.ACTIONS,
    WAIT,
]
