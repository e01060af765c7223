"""The order of turns, and what happens as each ends."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.hexes import NOWHERE
from rulewright.engine.lineup import Lineup
from rulewright.engine.rounds.book import INITIATIVE_ROLL, SURPRISED
from rulewright.engine.rounds.checks import total_of
from rulewright.engine.rounds.orders import WAIT, Action, Order
from rulewright.engine.rounds.turn_order import TurnFight
from rulewright.systems.statpoint import tactics
from rulewright.systems.statpoint.book import BOOK, SPECIAL
from rulewright.systems.statpoint.fighter import SPECIAL_BUILDS_UP, Fighter
from rulewright.systems.statpoint.lucky_sneak import SNEAK
from rulewright.systems.statpoint.powers import CAST, USE
from rulewright.systems.statpoint.recovery import REGENERATION, change, regenerate
from rulewright.systems.statpoint.rolls import check_die
from rulewright.systems.statpoint.striking import ATTACK
from rulewright.systems.statpoint.turn import DRAW, MOVE, SOMETHING_ELSE
from rulewright.systems.statpoint.wooing import WOO

ORDER: Final = BOOK.rule(
    "core.order", "One Agility check sets the order of a fight. Ties go to the higher Agility."
)

REGENERATES_EVERY_ROUND: Final = BOOK.choice("regen-interval", "every-round")
SPECIAL_A_TURN: Final = BOOK.number("special-gain")
_ROUNDS_TO_REGENERATE: Final[i64] = 3


@final
class StatpointFight(TurnFight[Fighter]):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup, Fighter)
        for who in self.combatants:
            # With nobody who regenerates, `solve` need not tell one round from another.
            regenerates = who.character.regeneration or who.character.magic_regeneration
            if regenerates and REGENERATES_EVERY_ROUND not in self.rulings:
                self.period = _ROUNDS_TO_REGENERATE

    def actions(self, who: Fighter) -> list[Action]:
        known: list[Action] = [each for each in (USE, CAST) if each.powers(who)]
        known += [] if who.character.lucky_sneak is None else [SNEAK]
        return [ATTACK, *known, MOVE, DRAW, WOO, SOMETHING_ELSE, WAIT]

    def plan(self, who: Fighter) -> Order:
        return tactics.plan(who)

    def danger(self, who: Fighter, victim: Fighter) -> float:
        return float(tactics.danger(who, victim))

    def roll_initiative(self, who: Fighter) -> i64:
        die = check_die(self.rulings)
        return total_of(who, ORDER, INITIATIVE_ROLL, die, who.character.initiative)

    def tie_break(self, who: Fighter) -> i64:
        return who.character.agility

    def has_time_left(self, who: Fighter) -> bool:
        """A move with no use here does not keep the turn open."""
        has_a_use = who.hex != NOWHERE or who.character.has_a_spare_weapon
        return not who.has_acted or (not who.has_moved and has_a_use)

    def finish_turn(self, who: Fighter) -> None:
        who.has_moved = who.has_acted = False
        who.has_had_a_turn = who.has_had_a_turn or not who.has(SURPRISED)
        if who.is_standing:
            if SPECIAL_BUILDS_UP in self.rulings:
                change(who, SPECIAL, self.rulings[SPECIAL_A_TURN], REGENERATION)
            if self.now % self.period == 0:
                regenerate(who, 1, REGENERATION)
