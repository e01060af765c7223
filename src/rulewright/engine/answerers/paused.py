"""Waiting for a person in the middle of an action.

Rules are plain functions and cannot be suspended. So a waiting action is the state from before it
plus the answers so far, and it runs again from the start when the next answer comes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rulewright.engine.combatant import Combatant
from rulewright.engine.events import Event
from rulewright.engine.fight import Fight
from rulewright.engine.requests import LOT, Answerer, Question, Roll
from rulewright.errors import InputError
from rulewright.names import look_up

S = TypeVar("S")
A = TypeVar("A")


@dataclass(frozen=True)
class Request:
    """A roll, with the `totals` that it can show, or a decision, with its `options`."""

    who: str
    name: str
    prompt: str
    totals: tuple[int, ...] = ()
    options: tuple[str, ...] = ()
    for_game_master: bool = False

    @property
    def identity(self) -> str:
        return f"{self.who}: {self.prompt}"

    def allows(self, value: int | str) -> bool:
        return value in self.options or value in self.totals


@dataclass(frozen=True)
class Answer:
    request: str  # the identity of what was asked
    value: int | str


class _Waiting(Exception):
    def __init__(self, request: Request) -> None:
        self.request = request


class PausedStep(Answerer):
    """One step of a fight, in which people answer the requests that `is_theirs` picks.

    The fight's own answerer takes the rest. The fight does not change until the step is complete.
    To resume elsewhere, pass the same state and the saved `answers`.
    """

    def __init__(
        self,
        fight: Fight[Any],
        is_theirs: Callable[[Request], bool],
        answers: Sequence[Answer] = (),
    ) -> None:
        self.answers = list(answers)
        self.discarded: list[Answer] = []  # saved answers that stopped matching the requests
        self.waiting_for: Request | None = None
        self.events: list[Event] = []  # those of this step so far
        self._fight = fight
        self._program = fight.answerer
        self._is_theirs = is_theirs
        self._answers_used = 0
        self._run()

    def answer(self, value: int | str) -> None:
        request = self.waiting_for
        if request is None:
            raise InputError("nothing is waiting for an answer")
        if request.options:
            value = look_up("option", str(value), {label: label for label in request.options})
        elif not request.allows(value):
            raise InputError(f"{request.prompt}: those dice cannot show {value!r}")
        self.answers.append(Answer(request.identity, value))
        self._run()

    def roll(self, roll: Roll) -> None:
        def by_program() -> int:
            self._program.roll(roll)
            return roll.value

        name = roll.purpose.name
        totals = tuple(filter(roll.can_show, range(roll.low, roll.high + 1)))
        request = Request(roll.who.name, name, f"Roll {roll.dice} for {name}", totals)
        theirs = roll.purpose is not LOT and self._is_theirs(request)
        roll.show(int(self._next_answer(request, None if theirs else by_program)))

    def decide(self, who: Combatant, question: Question[S, A], subject: S) -> A:
        request = Request(
            who.name, question.name, question.prompt, for_game_master=question.for_game_master
        )
        if not self._is_theirs(request):
            # A tactic's answer follows from the state and from lots, and those are saved.
            return self._program.decide(who, question, subject)
        options = question.options(subject)
        return options[str(self._next_answer(replace(request, options=tuple(options)), None))]

    def _next_answer(self, request: Request, by_program: Callable[[], int] | None) -> int | str:
        place = self._answers_used
        if place < len(self.answers):
            saved = self.answers[place]
            if saved.request != request.identity or not request.allows(saved.value):
                self._discard_from(place)
        if place == len(self.answers):
            if by_program is None:
                raise _Waiting(request)
            self.answers.append(Answer(request.identity, by_program()))
        self._answers_used += 1
        return self.answers[place].value

    def _discard_from(self, place: int) -> None:
        self.discarded += self.answers[place:]
        del self.answers[place:]

    def _run(self) -> None:
        fight = self._fight
        before, events_before = fight.snapshot(), len(fight.events)
        self._answers_used = 0
        self.waiting_for = None
        fight.answerer = self
        complete = False
        try:
            fight.step()
            self._discard_from(self._answers_used)
            complete = True
        except _Waiting as waiting:
            self.waiting_for = waiting.request
        finally:
            fight.answerer = self._program
            self.events = fight.events[events_before:]
            if not complete:
                fight.restore(before)
                del fight.events[events_before:]
