"""What a technique notes as attacks land, to act on once their combo is over."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.requests import Question
from rulewright.engine.rule import Rule
from rulewright.systems.combo.book import BOOK, CONSCIOUSNESS
from rulewright.systems.combo.checks import withstands
from rulewright.systems.combo.fighter import Fighter
from rulewright.systems.combo.flurry import Flurry

Noted = list[tuple[Fighter, int]]


def _hardest_hit(noted: Noted) -> int:
    amounts = [amount for _, amount in noted]
    return amounts.index(max(amounts))


def _by_name(noted: Noted) -> dict[str, int]:
    return {victim.name: place for place, (victim, _) in enumerate(noted)}


WHICH: Final = Question("rider", "Which of them has to withstand it?", _hardest_hit, _by_name)


@final
class Rider:
    """Keeps the highest number that is noted for each victim."""

    def __init__(self, rule: Rule) -> None:
        self._rule: Final = rule
        self._slot: Final = BOOK.state.value(f"noted for {rule.id}")

    def note(self, victim: Fighter, amount: i64) -> None:
        victim[self._slot] = max(victim[self._slot], max(amount, i64(1)))

    def is_noted(self, victim: Fighter) -> bool:
        return victim[self._slot] > 0

    def collect(self, flurry: Flurry) -> Noted:
        noted: Noted = []
        for victim in flurry.victims:
            if amount := victim[self._slot]:
                noted.append((victim, amount))
                victim[self._slot] = 0
        return noted

    def test_one(self, flurry: Flurry, condition: Rule, value: i64) -> None:
        """One who is still conscious gains the condition, unless Fortitude reaches its number."""
        noted = [each for each in self.collect(flurry) if not each[0][CONSCIOUSNESS.lost]]
        if noted:
            victim, difficulty = noted[flurry.user.decide(WHICH, noted) if len(noted) > 1 else 0]
            victim.tell(self._rule, "reels from the " + self._rule.name)
            if not withstands(victim, self._rule, difficulty):
                victim.incur(condition, value)
