"""Initiative, and what happens as turns and rounds begin and end."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import DOWN
from rulewright.engine.hexes import NOWHERE
from rulewright.engine.lineup import Lineup
from rulewright.engine.rounds.book import INITIATIVE_ROLL
from rulewright.engine.rounds.checks import total_of
from rulewright.engine.rounds.orders import WAIT, Action, Order
from rulewright.engine.rounds.turn_order import TurnFight
from rulewright.systems.vitality import actions, moving, tactics, turn
from rulewright.systems.vitality.book import BOOK
from rulewright.systems.vitality.d20 import die_for
from rulewright.systems.vitality.damage import bleed
from rulewright.systems.vitality.fighter import Fighter
from rulewright.systems.vitality.powers import CAST, MANEUVER
from rulewright.systems.vitality.striking import ATTACK, FULL_ATTACK

BOOK.rule("core.round", "A round is 6 seconds, and ends when everyone has had a turn.")
INITIATIVE: Final = BOOK.rule(
    "initiative.roll", "Each player and the game master roll d20 + Initiative. The highest starts."
)
BOOK.rule("initiative.order-virtual", "Turns then go from the highest roll to the lowest.")
BOOK.rule("initiative.order-table", "Or, by a ruling, round the table in the order of the file.")

EACH_MONSTER_ROLLS: Final = BOOK.choice("gm-initiative", "each")
CLOCKWISE: Final = BOOK.choice("turn-order", "clockwise")
BLEEDS_AS_THE_ROUND_ENDS: Final = BOOK.choice("dying-timing", "end-of-round")


@final
class VitalityFight(TurnFight[Fighter]):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup, Fighter)

    def actions(self, who: Fighter) -> list[Action]:
        known = [each for each in (CAST, MANEUVER) if each.powers(who)]
        moves = [moving.MOVE, moving.STEP, moving.FULL_MOVE, moving.HINDERED_MOVE]
        hands = [actions.DRAW, actions.RELOAD]
        others = [actions.STAND, actions.STABILIZE, actions.DOOR, actions.SOMETHING_ELSE]
        return [ATTACK, FULL_ATTACK, *known, *moves, *hands, *others, WAIT]

    def plan(self, who: Fighter) -> Order:
        return tactics.plan(who)

    def danger(self, who: Fighter, victim: Fighter) -> float:
        return float(tactics.danger(who, victim))

    def rivals_to(self, planned: Order) -> list[Action]:
        """The first blow of a full attack is not all that its time buys."""
        if planned.action is FULL_ATTACK:
            return []
        return [each for each in super().rivals_to(planned) if each is not FULL_ATTACK]

    def roll_initiative(self, who: Fighter) -> i64:
        roller = self._roller_for(who)
        for other in self.order:
            if self._share_a_roll(who, other):
                return other.initiative
        bonus = roller.character.initiative.copy(self.listening)
        return total_of(roller, INITIATIVE, INITIATIVE_ROLL, die_for(roller, bonus), bonus)

    def tie_break(self, who: Fighter) -> i64:
        return self._roller_for(who).character.initiative.value

    def _share_a_roll(self, one: Fighter, other: Fighter) -> bool:
        if one.character.is_a_player or other.character.is_a_player:
            return False
        return one.side == other.side and EACH_MONSTER_ROLLS not in self.rulings

    def _roller_for(self, who: Fighter) -> Fighter:
        """The game master rolls for the quickest of a side's monsters."""
        roller = who
        if not who.character.is_a_player:
            for other in self.standing[who.side]:
                is_quicker = other.character.initiative.value > roller.character.initiative.value
                if is_quicker and self._share_a_roll(who, other):
                    roller = other
        return roller

    def rearrange(self) -> None:
        if CLOCKWISE in self.rulings:
            first, seats = self.order[0].id, len(self.combatants)
            self.order.sort(key=lambda who: (who.id - first) % seats)

    def start_turn(self, who: Fighter) -> None:
        if who.fate == DOWN and BLEEDS_AS_THE_ROUND_ENDS not in self.rulings:
            bleed(who, 1)

    def has_time_left(self, who: Fighter) -> bool:
        """A swift action with no use here does not keep the turn open."""
        if who.full_attacks_left or turn.has_time_for(who, turn.STANDARD):
            return True
        can_step = who.hex != NOWHERE and not who.has_spent_full_round
        has_a_use = can_step or who.wants_a_weapon or who.character.has_swift_powers
        return has_a_use and not who.has_spent_swift

    def finish_turn(self, who: Fighter) -> None:
        who.renew_time()

    def close_round(self) -> None:
        if BLEEDS_AS_THE_ROUND_ENDS in self.rulings:
            for who in self.order:
                bleed(who, 1)
