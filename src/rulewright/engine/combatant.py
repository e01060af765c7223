"""One creature in a fight: its state, and its way to ask for rolls and decisions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, Self, TypeVar

from mypy_extensions import i64, mypyc_attr

from rulewright.dice.pool import Dice
from rulewright.engine.effects import Effect
from rulewright.engine.events import Event
from rulewright.engine.hexes import distance
from rulewright.engine.lineup import Entrant
from rulewright.engine.requests import Purpose, Question, Roll
from rulewright.engine.rule import Rule
from rulewright.engine.slots import NEVER, NOBODY, Slot, Slotted
from rulewright.engine.standard_slots import FATE, HEX, LOT, STANDING

if TYPE_CHECKING:
    from rulewright.engine.fight import Fight

S = TypeVar("S")
A = TypeVar("A")


@dataclass(frozen=True)
class Pool:
    """Hit points and the like. `lowest` is None where a pool has no floor."""

    name: str
    value: int
    highest: int
    lowest: int | None = None


@mypyc_attr(allow_interpreted_subclasses=True)
class Combatant(Slotted):
    """Its state is its slots and its effects. A subclass may keep only what follows from those."""

    def __init__(self, fight: Fight[Self], entrant: Entrant) -> None:
        super().__init__(fight.book.state)
        self.fight: Final[Fight[Self]] = fight
        self.id: Final[i64] = len(fight.combatants)
        self.name: Final = entrant.name
        self.side: Final[i64] = entrant.side
        self.seat: Final[i64] = len(fight.standing[entrant.side])
        self.effects: Final[list[Effect]] = []
        self[HEX] = entrant.hex

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def pools(self) -> list[Pool]:
        raise NotImplementedError

    def rebuild(self) -> None:
        """Works out again whatever follows from the state, after it has been replaced."""

    @property
    def is_standing(self) -> bool:
        return self[FATE] == STANDING

    def distance_to(self, other: Combatant) -> i64:
        return distance(self[HEX], other[HEX])

    def is_ready(self, cooldown: Slot) -> bool:
        return self[cooldown] <= self.fight.now

    # Requests

    def roll(self, purpose: Purpose, dice: Dice) -> Roll:
        roll = Roll(self, purpose, dice)
        self.fight.answerer.roll(roll)
        self[purpose.rolls_made] += 1
        return roll

    def draw_lot(self, among: i64) -> i64:
        """An index below `among`, each as likely as another."""
        return self.roll(LOT, Dice(1, among)).value - 1 if among > 1 else 0

    def decide(self, question: Question[S, A], subject: S) -> A:
        return self.fight.answerer.decide(self, question, subject)

    def tell(
        self, rule: Rule, template: str, other: Combatant | None = None, amount: i64 = 0
    ) -> None:
        """Logs what this combatant does. The template may use `{other}` and `{amount}`."""
        if self.fight.listening:
            self.report(rule, template.format(other=other.name if other else "", amount=amount))

    def report(self, rule: Rule, deed: str) -> None:
        """Like `tell`, for text that a caller builds after checking `fight.listening`."""
        self.fight.events.append(Event(self.fight.now, rule.id, self.name, f"{self.name} {deed}"))

    # Effects

    def effect(self, rule: Rule, other: i64 = NOBODY) -> Effect | None:
        """The effect of this rule that is in force, if any; with `other`, the one about them."""
        for effect in self.effects:
            if effect.rule is rule and not effect.pending and other in (NOBODY, effect.other):
                return effect
        return None

    def has(self, rule: Rule, other: i64 = NOBODY) -> bool:
        return self.effect(rule, other) is not None

    def add_effect(self, effect: Effect) -> None:
        index = len(self.effects)
        self.effects.append(effect)
        while index > 0 and effect.precedes(self.effects[index - 1]):
            self.effects[index] = self.effects[index - 1]
            index -= 1
        self.effects[index] = effect

    def remove_effect(self, effect: Effect) -> None:
        index = 0
        while self.effects[index] is not effect:
            index += 1
        self.effects.pop(index)

    def next_expiry(self) -> i64:
        soonest: i64 = NEVER
        for effect in self.effects:
            if effect.expires < soonest and not effect.pending:
                soonest = effect.expires
        return soonest
