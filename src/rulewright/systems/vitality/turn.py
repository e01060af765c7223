"""What a turn holds: a swift action, and two standard actions or one that takes the full round."""

from typing import Final

from mypy_extensions import i64

from rulewright.errors import IllegalAction
from rulewright.systems.vitality.book import BOOK
from rulewright.systems.vitality.fighter import Fighter

STANDARD_TURN: Final = BOOK.rule(
    "action.standard-turn", "A turn can hold a swift action and two standard actions."
)
FULL_ROUND_TURN: Final = BOOK.rule(
    "action.full-round-turn", "Or it can hold a swift action and one full-round action."
)
NO_SWIFT_MOVE: Final = BOOK.rule(
    "action.full-round-no-swift-move",
    "With a full-round action, the swift action cannot be a move.",
)
BOOK.rule("action.swift-as-standard", "A standard action can pay for what needs a swift one.")

SWIFT: Final[i64] = 0
STANDARD: Final[i64] = 1
FULL_ROUND: Final[i64] = 2
TIMES: Final = ("swift", "standard", "full-round")

_STANDARDS_A_TURN: Final[i64] = 2


def has_time_for(who: Fighter, time: i64) -> bool:
    if time == FULL_ROUND:
        return who.standards_spent == 0 and not who.has_moved_swiftly
    return who.standards_spent < _STANDARDS_A_TURN or (time == SWIFT and not who.has_spent_swift)


def lack_of(who: Fighter, time: i64) -> IllegalAction | None:
    if has_time_for(who, time):
        return None
    if time != FULL_ROUND:
        return IllegalAction(STANDARD_TURN.id, f"{who.name} has no {TIMES[time]} action left")
    if who.standards_spent:
        return IllegalAction(FULL_ROUND_TURN.id, f"{who.name} no longer has the full round")
    return IllegalAction(NO_SWIFT_MOVE.id, f"{who.name} has moved with the swift action")


def spend(who: Fighter, time: i64) -> None:
    if time == FULL_ROUND:
        who.standards_spent, who.has_spent_full_round = _STANDARDS_A_TURN, True
    elif time == SWIFT and not who.has_spent_swift:
        who.has_spent_swift = True
    else:
        who.standards_spent = min(who.standards_spent + 1, _STANDARDS_A_TURN)


def in_words(time: i64) -> str:
    return f"a {TIMES[time]} action"
