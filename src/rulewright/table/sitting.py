"""Answering for one action as each combatant's seat says, and stopping where a person must."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rulewright.engine.combatant import Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.requests import Answerer, Question, Roll
from rulewright.engine.snapshot import effects_by_name
from rulewright.engine.stakes import MISS, RollKind, Stakes
from rulewright.engine.steward import Steward
from rulewright.engine.turns import Wish
from rulewright.errors import InputError
from rulewright.table.calls import answer_for, dice_in
from rulewright.table.position import Answer, Call, Harm, Seat, StandingOrder
from rulewright.table.replay import Replay, request_for

S = TypeVar("S")
A = TypeVar("A")

# Among standing answers: whether to be offered each chance to change a pending action.
RECONSIDER = "reconsider"

_SOURCES = {
    "program": "rolled by the program",
    "typed": "typed",
    "total": "worked back from a total",
    "outcome": "standing for an outcome that was called",
}


@dataclass(frozen=True)
class RollRequest:
    who: Combatant
    roll: Roll
    stakes: Stakes | None


@dataclass(frozen=True)
class QuestionRequest:
    who: Combatant
    question: Question[Any, Any]
    subject: object

    @property
    def options(self) -> list[str]:
        return list(self.question.options(self.subject))


Request = RollRequest | QuestionRequest


class Waiting(Exception):
    def __init__(self, request: Request) -> None:
        self.request = request


class Sitting(Replay):
    """It changes `seats` as it uses up orders and calls. Those then stand among its answers."""

    def __init__(
        self,
        fight: Fight[Any],
        answers: Sequence[Answer],
        steward: Steward[Any],
        dice: Answerer,
        seats: list[Seat],
        left_to_the_program: Collection[int] = (),
        just_called: Collection[Call] = (),
    ) -> None:
        super().__init__(answers, steward, dice)
        self.notes: list[str] = []
        # These go with events, by their place in the fight's list.
        self.rolls: defaultdict[int, list[str]] = defaultdict(list)
        self.called: set[int] = set()
        self.harms: dict[int, Harm] = {}
        self._seats = seats
        self._left_to_the_program = left_to_the_program
        self._just_called = just_called
        self._fight = fight
        self._stakes: Stakes | None = None
        self._damage: int | None = None  # a total that was called, until its dice are all in
        self._outcome: str | None = None  # that was called for the last roll to hit

    def foresee(self, stakes: Stakes) -> None:
        self._stakes = stakes

    def witness(
        self, victim: Combatant, amount: int, traits: dict[str, Any], losses: dict[str, int]
    ) -> None:
        pools = {pool.name: pool.value + losses.get(pool.name, 0) for pool in victim.pools()}
        harm = Harm(victim.id, amount, traits, losses, pools, effects_by_name(victim.effects))
        self.harms[len(victim.fight.events)] = harm

    def as_called(self, who: Combatant, attack: str, damage: int) -> int:
        called, self._damage = self._damage, None
        if called is None and (unrolled := self._waiting_call(who, "damage", attack)):
            called = unrolled.total
        if called is None or called == damage:
            return damage
        self.called.add(len(self._fight.events))
        return called

    def roll(self, roll: Roll) -> None:
        super().roll(roll)
        answer, events = self.answers[self._used - 1], self._fight.events
        if self._stakes and self._stakes.kind == "attack":
            self._outcome = answer.outcome
        stakes, self._stakes = f" ({self._stakes.text})" if self._stakes else "", None
        result = f"{roll.value}, {_SOURCES[answer.source]}"
        self.rolls[len(events)].append(f"{roll.who.name}, {request_for(roll)}{stakes}: {result}")
        if answer.source == "outcome":
            self.called.add(len(events))
        if answer.total is not None:
            self._damage = answer.total

    def saved_roll(self, roll: Roll) -> Answer | None:
        answer = super().saved_roll(roll)
        if answer is None or answer.outcome is None:
            return answer
        try:
            self.answers[self._used] = answer_for(Call(outcome=answer.outcome), roll, self._stakes)
        except InputError:
            self.set_the_rest_aside()
            return None
        return self.answers[self._used]

    def new_roll(self, roll: Roll) -> Answer:
        who, stakes = roll.who, self._stakes
        if stakes and stakes.confirms == self._outcome:
            return answer_for(Call(outcome=self._outcome), roll, stakes)
        if answer := self._called_ahead(roll):
            return answer
        is_typed = self._seats[who.id].types_dice and who.id not in self._left_to_the_program
        if is_typed and roll.low != roll.high and self._damage is None:
            raise Waiting(RollRequest(who, roll, stakes))
        self.inner.roll(roll)
        return Answer(who.id, request_for(roll), roll.value, "program")

    def _called_ahead(self, roll: Roll) -> Answer | None:
        who, stakes = roll.who, self._stakes
        if stakes is None or not (call := self._waiting_call(who, stakes.kind, stakes.attack)):
            return None
        self._use_up(who, call)
        try:
            answer = answer_for(self._with_all_its_dice(call, roll), roll, stakes)
        except InputError as error:
            if call in self._just_called:
                raise
            self.notes.append(f"The roll that was given for {who.name} does not fit: {error}")
            return None
        if is_a_miss(answer, stakes):
            self._use_up(who, self._waiting_call(who, "damage", stakes.attack))
        return answer

    def _with_all_its_dice(self, call: Call, roll: Roll) -> Call:
        """Ahead of an attack, all numbers but the first were taken to be its damage."""
        who, lacking = roll.who, dice_in(roll.dice) - len(call.faces)
        rest = self._waiting_call(who, "damage", call.attack)
        if call.kind != "attack" or not call.faces or lacking < 1 or rest is None or not rest.faces:
            return call
        self._use_up(who, rest)
        if faces := rest.faces[lacking:]:
            self._reseat(who, calls=(*self._seats[who.id].calls, replace(rest, faces=faces)))
        return replace(call, faces=call.faces + rest.faces[:lacking])

    def _waiting_call(self, who: Combatant, kind: RollKind, attack: str) -> Call | None:
        calls = self._seats[who.id].calls
        return next((each for each in calls if (each.kind, each.attack) == (kind, attack)), None)

    def _use_up(self, who: Combatant, call: Call | None) -> None:
        self._reseat(
            who, calls=tuple(each for each in self._seats[who.id].calls if each is not call)
        )

    def new_answer(self, who: Combatant, question: Question[S, A], subject: S) -> Answer:
        seat, as_advised = self._seats[who.id], super().new_answer(who, question, subject)
        if question is self.steward.turn and seat.order and (wish := self._follow(who, seat.order)):
            return Answer(who.id, question.name, wish, "person")
        if question.name in seat.always:
            label = "yes" if seat.always[question.name] else "no"
            is_an_option = label in question.options(subject)
            return Answer(who.id, question.name, label, "person") if is_an_option else as_advised
        if who.id in self._left_to_the_program or (seat.by_tactic and not question.for_game_master):
            return as_advised
        is_routine = question is self.steward.turn and not seat.always.get(RECONSIDER)
        if is_routine and (wish := self.steward.carrying_on(who)):
            return Answer(who.id, question.name, wish, "person")
        raise Waiting(QuestionRequest(who, question, subject))

    def _follow(self, who: Combatant, order: StandingOrder) -> Wish | None:
        """An order stands until it has been carried out or, if it repeats, it has no foe left."""
        wish, is_spent = order.wish, order.is_begun and not order.repeats
        self._reseat(who, order=None)
        target = None if wish.target is None else who.fight.combatants[wish.target]
        if target is not None and order.is_begun:
            has_changed_sides = order.repeats and target.side == who.side
            if has_changed_sides or not target.is_standing:
                return None
        try:
            proposal = self.steward.propose(who, wish)
            refusal: Exception | None = proposal.refusal
        except InputError as error:
            refusal = error
        else:
            if proposal.meanwhile is not None and not is_spent:
                self._reseat(who, order=order)
                return proposal.meanwhile
        if refusal is not None:
            self.notes += [] if is_spent else [f"The order for {who.name} lapses: {refusal}"]
            return None
        if is_spent and not proposal.continues:
            return None
        self._reseat(who, order=replace(order, is_begun=True))
        return wish

    def _reseat(self, who: Combatant, **changes: Any) -> None:
        self._seats[who.id] = replace(self._seats[who.id], **changes)


def is_a_miss(answer: Answer, stakes: Stakes | None) -> bool:
    return stakes is not None and answer.value in stakes.outcomes.get(MISS, ())
