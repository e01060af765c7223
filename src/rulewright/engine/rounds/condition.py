"""Something that holds of a fighter for a while."""

from collections.abc import Collection
from typing import Final, final

from rulewright.engine.rule import Rule

# One who is barred from "standing" is down.
BARS: Final = ("acting", "moving", "standing")


@final
class Condition(Rule):
    """Its hooks apply while it lasts. House rules can switch it off, and then nobody gains it."""

    def __init__(
        self,
        id: str,
        text: str,
        name: str = "",
        bars: Collection[str] = (),
        asked: bool = False,
        state: str = "",
    ) -> None:
        super().__init__(id, text, name, asked)
        self.is_optional = True
        self.state: Final = state or self.name  # what follows "is" in the log
        self.bars_acting: Final = "acting" in bars
        self.bars_moving: Final = "moving" in bars
        self.fells: Final = "standing" in bars
