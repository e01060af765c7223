"""Playing an action again with the answers that it has had so far.

Rules are plain functions and cannot be suspended. So an action that waits for a person is the state
from before it plus those answers, and it runs from its start each time that another comes.
"""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from rulewright.engine.answerers.relay import Relay
from rulewright.engine.combatant import Combatant
from rulewright.engine.requests import LOT, Answerer, Question, Roll
from rulewright.engine.steward import Steward
from rulewright.engine.turns import Wish
from rulewright.errors import InputError
from rulewright.table.position import Answer

S = TypeVar("S")
A = TypeVar("A")


def request_for(roll: Roll) -> str:
    return f"{roll.dice} for {roll.purpose.name}".replace(" for to ", " to ")


class Replay(Relay):
    """Gives saved answers for as long as they match the requests, and passes on the rest."""

    def __init__(self, answers: Sequence[Answer], steward: Steward[Any], inner: Answerer) -> None:
        super().__init__(inner)
        self.answers = list(answers)
        self.set_aside: list[Answer] = []  # those that stopped matching
        self.steward = steward
        self._used = 0

    def roll(self, roll: Roll) -> None:
        answer = self.saved_roll(roll) or self.new_roll(roll)
        if answer is None:
            self.inner.roll(roll)
        else:
            self._use(answer)
            roll.show(cast(int, answer.value))

    def draw_lot(self, who: Combatant, among: int) -> int:
        request = f"a lot among {among}"
        if (answer := self._saved(who, request)) is None:
            answer = Answer(who.id, request, self.inner.draw_lot(who, among), "program")
        else:
            who.count_roll(LOT)
        self._use(answer)
        return cast(int, answer.value)

    def decide(self, who: Combatant, question: Question[S, A], subject: S) -> A:
        while True:
            answer = self._saved(who, question.name) or self.new_answer(who, question, subject)
            if answer.value is None:
                self._use(answer)
                return question.advise(subject)
            if (meanings := self._meaning(answer.value, who, question, subject)) != []:
                self._use(answer)
                return meanings[0]
            self.set_the_rest_aside()

    def saved_roll(self, roll: Roll) -> Answer | None:
        return self._saved(roll.who, request_for(roll))

    def new_roll(self, roll: Roll) -> Answer | None:
        return None

    def new_answer(self, who: Combatant, question: Question[S, A], subject: S) -> Answer:
        return Answer(who.id, question.name, None, "tactic")

    def set_the_rest_aside(self) -> None:
        self.set_aside += self.answers[self._used :]
        del self.answers[self._used :]

    def _meaning(self, value: object, who: Combatant, question: Question[S, A], of: S) -> list[A]:
        """Empty if it is no longer among the choices."""
        if not isinstance(value, Wish):
            return [each for label, each in question.options(of).items() if label == value]
        try:
            proposal = self.steward.propose(who, value)
        except InputError:
            return []
        return [cast(A, proposal.answer)] if value.is_forced or not proposal.refusal else []

    def _saved(self, who: Combatant, request: str) -> Answer | None:
        for answer in self.answers[self._used : self._used + 1]:
            if (answer.who, answer.request) == (who.id, request):
                return answer
        self.set_the_rest_aside()
        return None

    def _use(self, answer: Answer) -> None:
        if self._used == len(self.answers):
            self.answers.append(answer)
        self._used += 1
