"""A count is one hand's place on the clock: what it has declared, and when that is due."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.slots import NEVER, NOBODY
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.sheet import EMPTY

IDLE: Final = 0


@final
class Count:
    """The slots of one count. Its target, strike and cost stay until the next declaration."""

    def __init__(self, name: str, index: i64) -> None:
        state = BOOK.state
        self.index: Final = index
        self.action: Final = state.value(f"{name} action", IDLE)
        self.due: Final = state.time(f"{name} due", NEVER)
        self.cost: Final = state.value(f"{name} cost")
        self.paid_for_moving: Final = state.value(f"{name} paid for moving")
        self.paid_for_fumble: Final = state.value(f"{name} paid for fumble")
        self.target: Final = state.value(f"{name} target", NOBODY)
        self.use: Final = state.value(f"{name} strike", EMPTY)
        self.feat: Final = state.value(f"{name} feat")
        self.aim: Final = state.value(f"{name} aim")
        self.amount: Final = state.value(f"{name} amount")
        self.held: Final = state.value(f"{name} held strike", EMPTY)


PRIMARY: Final = Count("primary", 0)
SECONDARY: Final = Count("secondary", 1)


def count_for(use: i64) -> Count:
    return SECONDARY if use & 1 else PRIMARY
