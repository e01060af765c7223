"""Dice and decisions fixed in advance, for tests."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from rulewright.engine.combatant import Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.requests import LOT, Answerer, Question, Roll
from rulewright.names import fold

S = TypeVar("S")
A = TypeVar("A")


class Scripted(Answerer):
    """Answers by the name of the purpose or question: `Scripted(to_hit=[11], target=["Bo"])`.

    Every roll must be scripted, except lots, which go to the first in line. A question with no
    answer left goes to the tactic. An answer is an option's label, or the value itself.
    """

    def __init__(self, **script: Iterable[object]) -> None:
        self._script = {fold(name): deque(answers) for name, answers in script.items()}

    def roll(self, roll: Roll) -> None:
        answers = self._script.get(fold(roll.purpose.name))
        if not answers and roll.purpose is not LOT:
            raise AssertionError(f"{roll.who.name} rolls {roll.purpose.name}, which is unscripted")
        total = answers.popleft() if answers else 1
        if not isinstance(total, int) or not roll.can_show(total):
            raise AssertionError(f"{roll.dice} cannot show {total}, for {roll.purpose.name}")
        roll.show(total)

    def decide(self, who: Combatant, question: Question[S, A], subject: S) -> A:
        answers = self._script.get(fold(question.name))
        if not answers:
            return question.advise(subject)
        answer = answers.popleft()
        return question.options(subject)[answer] if isinstance(answer, str) else cast(A, answer)

    def unused(self) -> dict[str, list[object]]:
        return {name: list(answers) for name, answers in self._script.items() if answers}


@contextmanager
def scripted(fight: Fight[Any], **script: Iterable[object]) -> Iterator[None]:
    """Scripts a fight for the length of a block, and fails if any answer is left over."""
    answerer = Scripted(**script)
    previous, fight.answerer = fight.answerer, answerer
    try:
        yield
    finally:
        fight.answerer = previous
    if unused := answerer.unused():
        raise AssertionError(f"never asked for: {unused}")
