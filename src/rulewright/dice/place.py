"""Where in an expression something went wrong."""

from typing import Final, final

from rulewright.errors import InputError

_QUOTED_AROUND: Final = 30


@final
class Place:
    def __init__(self, text: str, index: int) -> None:
        self.text: Final = text
        self.index: Final = index

    def refusal(self, cause: str) -> InputError:
        start, stop = max(0, self.index - _QUOTED_AROUND), self.index + _QUOTED_AROUND
        before, after = "..." if start else "", "..." if stop < len(self.text) else ""
        quoted = repr(before + self.text[start:stop] + after)
        spot = f"character {self.index + 1}" if self.index < len(self.text) else "the end"
        return InputError(f"at {spot} of {quoted}: {cause}")


NOWHERE: Final = Place("", 0)
