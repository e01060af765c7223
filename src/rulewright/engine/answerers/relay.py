"""A base for answerers that take some requests themselves, and pass the rest on."""

from typing import Final, TypeVar

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.combatant import Combatant
from rulewright.engine.requests import Answerer, Question, Roll

S = TypeVar("S")
A = TypeVar("A")


@mypyc_attr(allow_interpreted_subclasses=True)
class Relay(Answerer):
    def __init__(self, inner: Answerer) -> None:
        self.inner: Final = inner

    def roll(self, roll: Roll) -> None:
        self.inner.roll(roll)

    def draw_lot(self, who: Combatant, among: i64) -> i64:
        return self.inner.draw_lot(who, among)

    def split(self, roll: Roll, threshold: i64) -> None:
        self.inner.split(roll, threshold)

    def reveal(self, roll: Roll) -> None:
        self.inner.reveal(roll)

    def decide(self, who: Combatant, question: Question[S, A], subject: S) -> A:
        return self.inner.decide(who, question, subject)
