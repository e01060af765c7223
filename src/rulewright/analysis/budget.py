"""How much memory and work solving a fight may take."""

from collections.abc import Callable

from rulewright.errors import TooLarge

DEFAULT_MEGABYTES = 1_000
MAX_MEGABYTES = 1_000_000

# A word is 8 bytes, but an array that grows is copied, and for a moment there are two.
_BYTES_PER_WORD = 12
# A fight can take long without taking room, so work is limited too, in step with memory.
_REPLAYS_PER_MEGABYTE = 5_000
_CALCULATIONS_PER_REPLAY = 500


class Budget:
    """This module is not compiled, so each call to it lets compiled code hear Ctrl-C."""

    def __init__(self, megabytes: int, progress: Callable[[float], None] | None = None) -> None:
        self._progress = progress
        self._megabytes = megabytes
        self._words_left = megabytes * 1_000_000 // _BYTES_PER_WORD
        self._replays_left = megabytes * _REPLAYS_PER_MEGABYTE
        self._held: dict[str, int] = {}

    def hold(self, holder: str, words: int) -> None:
        """Notes how much memory one part of the solver now has."""
        self._words_left -= words - self._held.get(holder, 0)
        self._held[holder] = words
        if self._words_left < 0:
            raise TooLarge(f"its states do not fit in {self._megabytes:,} MB")

    def replay(self, times: int) -> None:
        self.foresee(times)
        self._replays_left -= times
        if self._progress is not None:
            self._progress(1 - self._replays_left / (self._megabytes * _REPLAYS_PER_MEGABYTE))

    def foresee(self, replays: int) -> None:
        if replays > self._replays_left:
            raise TooLarge(f"it takes more work than a limit of {self._megabytes:,} MB allows")

    def calculate(self, operations: int) -> None:
        self.replay(operations // _CALCULATIONS_PER_REPLAY)

    def listen(self) -> None:
        """For a long loop that has nothing to report."""
