"""Moving as a swift, a standard or a full-round action."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.requests import Question
from rulewright.engine.rounds.book import FEET_PER_SQUARE
from rulewright.engine.rounds.movement import Move
from rulewright.engine.rounds.orders import Order
from rulewright.engine.rule import Rule
from rulewright.errors import IllegalAction
from rulewright.systems.vitality import turn
from rulewright.systems.vitality.book import BOOK
from rulewright.systems.vitality.fighter import own
from rulewright.systems.vitality.opportunity import survives_opportunities

SWIFT_MOVEMENT: Final = BOOK.rule("move.swift", "A swift action moves a sixth of speed, or 5 ft.")
STANDARD_MOVEMENT: Final = BOOK.rule("move.standard", "A standard action moves up to one's speed.")
FULL_MOVEMENT: Final = BOOK.rule("move.full", "The full round moves four times one's speed.")
HINDRANCE: Final = BOOK.rule(
    "move.interaction-cost",
    "A small act on the way, such as a door, takes as much of a move as the game master says.",
    asked=True,
)


def _usual_hindrance(_order: Order) -> int:
    return 1


def _hindrances(order: Order) -> dict[str, int]:
    squares = range(min(order.who.profile.squares, 12) + 1)
    return {f"{FEET_PER_SQUARE * each} ft": each for each in squares}


HOW_HINDERED: Final = Question(
    "hindrance", "How much of the move does that take?", _usual_hindrance, _hindrances, True
)


@final
class _Move(Move):
    def __init__(self, name: str, rule: Rule, time: i64) -> None:
        super().__init__(name, rule)
        self.time: Final = time

    def squares(self, order: Order) -> i64:
        character = own(order.who).character
        if self.time == turn.STANDARD:
            return character.squares
        feet = character.swift_feet if self.time == turn.SWIFT else character.full_move_feet
        return feet // FEET_PER_SQUARE

    def lack_of_time(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        if self.time == turn.SWIFT and who.has_spent_full_round:
            return IllegalAction(turn.NO_SWIFT_MOVE.id, f"{who.name} has taken the full round")
        return turn.lack_of(who, self.time)

    def take_time(self, order: Order) -> None:
        who = own(order.who)
        turn.spend(who, self.time)
        who.has_moved_swiftly = who.has_moved_swiftly or self.time == turn.SWIFT

    def cost(self, order: Order) -> str:
        return f"{turn.in_words(self.time)}, for {FEET_PER_SQUARE * self.squares(order)} ft"

    def do(self, order: Order) -> None:
        who, squares = own(order.who), self.squares(order)
        if self.rule is HINDRANCE:
            squares -= who.decide(HOW_HINDERED, order)
        if self.time == turn.SWIFT or survives_opportunities(who):
            self.go(order, squares)


STEP: Final = _Move("step", SWIFT_MOVEMENT, turn.SWIFT)
MOVE: Final = _Move("move", STANDARD_MOVEMENT, turn.STANDARD)
HINDERED_MOVE: Final = _Move("hindered move", HINDRANCE, turn.STANDARD)
FULL_MOVE: Final = _Move("run", FULL_MOVEMENT, turn.FULL_ROUND)
