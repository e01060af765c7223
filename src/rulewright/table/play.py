"""A live fight in memory: it plays on until a person is needed, and takes overrides meanwhile."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.combatant import ABSENT, Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.plans import UNDECIDED
from rulewright.engine.snapshot import Snapshot
from rulewright.engine.state import NEVER
from rulewright.errors import InputError
from rulewright.files.encounters import Encounter
from rulewright.table.position import Answer, Call, Errand, Line, LineKind, Position, Seat
from rulewright.table.scribe import lines_of
from rulewright.table.setups import Setup, build
from rulewright.table.sitting import Request, Sitting, Waiting

T = TypeVar("T")

MAX_STEPS = 20_000  # in one command

# The fight's dice are those of fight 0, and forecasts use 1 and up. A command's own rolls come from
# another, or they could repeat a die that a waiting action has already shown.
_OF_ERRANDS = -1


class Play:
    """While it waits, `fight` is as the waiting action has left it. Any change first rewinds."""

    def __init__(
        self,
        setup: Setup,
        encounter: Encounter,
        seed: int,
        position: Position,
        run: Callable[[str], object],
    ) -> None:
        """`run` does a command, for an errand that has had another answer."""
        self.setup, self.encounter, self.seed = setup, encounter, seed
        self.steward = encounter.system.steward
        self.fight, self.unknown_effects = _loaded(encounter, position.state)
        self.seats = list(position.seats)
        self.answers = position.answers
        self.errand = position.errand
        self.corrections = dict(position.corrections)
        self.ledger = position.ledger
        self.request: Request | None = None
        self.command = ""  # the one that is being done
        self.is_changed = False
        self.notes: list[str] = []
        self.logged: list[Line] = []  # and not yet saved
        self.under_way: list[Line] = []  # of what is waiting
        self._lines = position.lines
        self._run = run
        self._before: Snapshot | None = None  # the state to rewind to
        self._is_resuming = False
        self._left_to_the_program: Collection[int] = ()
        self._just_called: list[Call] = []

    def wake(self) -> None:
        """Brings a position that was waiting back to its question."""
        if self.errand is not None or self.answers is not None:
            self.go_on()
        self.is_changed = False

    def position(self) -> Position:
        return Position(
            state=(self._before or self.fight.snapshot()).by_name(),
            seats=tuple(self.seats),
            answers=self.answers,
            errand=self.errand,
            lines=self.lines,
            corrections=dict(self.corrections),
            ledger=self.ledger,
        )

    def mark_saved(self) -> None:
        self._lines, self.logged = self.lines, []
        self.is_changed, self._just_called = False, []

    @property
    def lines(self) -> int:
        return self._lines + len(self.logged)

    @property
    def combatants(self) -> list[Combatant]:
        return [each for each in self.fight.combatants if not self.seats[each.id].is_removed]

    def copy_of_the_fight(self) -> Fight[Any]:
        """As it was before whatever is waiting, for trying things out."""
        fight = self.encounter.start()
        fight.restore(self._before or self.fight.snapshot())
        return fight

    # Changes

    def log(self, text: str, kind: LineKind = "override", aloud: str = "") -> None:
        self.is_changed = True
        self.logged.append(Line(self.lines + 1, self.fight.now, text, aloud, kind))

    def note(self, text: str, aloud: str = "") -> None:
        """Logs it ahead of whatever is waiting, and has that look at the seats again."""
        self.log(text, "note", aloud)
        self.go_on()

    def reseat(self, who: Combatant, **changes: Any) -> None:
        self.is_changed = True
        self.seats[who.id] = replace(self.seats[who.id], **changes)

    def call_ahead(self, who: Combatant, calls: Sequence[Call], keep_earlier: bool = False) -> None:
        if not self._is_resuming:
            self._just_called += calls
            self.reseat(who, calls=(*(self.seats[who.id].calls if keep_earlier else ()), *calls))

    def answer(self, answer: Answer) -> None:
        if self.errand is not None:
            self.errand = replace(self.errand, answers=(*self.errand.answers, answer))
        else:
            self.answers = (*(self.answers or ()), answer)
        self.go_on()

    def auto(self) -> None:
        """Leaves whoever is being asked to its tactic and the program's dice, for this action."""
        self._left_to_the_program = [self.request.who.id] if self.request else []
        self.go_on(must_act=True)

    def intervene(
        self,
        text: str,
        deed: Callable[[], object],
        kind: LineKind = "override",
        revives: bool = True,
    ) -> None:
        """Does something outside the order of play, which may itself have to wait for dice.

        If it `revives` a side that had lost, the fight goes on.
        """
        self.rewind()
        answers = self.errand.answers if self.errand else ()
        fight, beaten = self.fight, [side for side in self.fight.standing if not side]
        self.log(text, kind)
        waiting = self._attempt(deed, answers, Seeded(self.seed, _OF_ERRANDS))
        self.errand = None if waiting is None else Errand(self.command, waiting)
        if self.errand is not None:
            self.under_way.insert(0, self.logged.pop())
            return
        if revives and any(beaten):
            fight.winner = UNDECIDED
        self.judge()
        self._is_resuming = False
        self.go_on()

    def judge(self) -> None:
        """Looks for a winner after a change that the clock knows nothing of."""
        if not self.fight.is_over and self.steward.can_judge(self.fight):
            self._do_unasked(self.fight.end_if_decided)

    def recast(
        self,
        text: str,
        setup: Setup,
        then: Callable[[], object] = tuple,
        kind: LineKind = "override",
    ) -> None:
        """Carries the fight over to other characters or rules."""
        encounter = build(setup)
        self.rewind()
        for who in self.fight.combatants:
            self.steward.prepare_for(who, encounter.lineup.entrants[who.id].character)
        is_changed = _changed_roles(self.setup, setup)
        self.fight, lapsed = _loaded(encounter, self.fight.snapshot().by_name())
        self.setup, self.encounter = setup, encounter
        self.seats += [Seat()] * (len(setup.roles) - len(self.seats))
        self.notes += [f"{id} is no longer a rule, so its effects end." for id in sorted({*lapsed})]

        def deed() -> None:
            for who in self.fight.combatants:
                self.steward.refit(who)
            self.settle(each for each in self.fight.combatants if is_changed(each.id))
            then()

        self._left_to_the_program = range(len(self.seats))  # an errand could not recast twice
        self.intervene(text, deed, kind)

    def settle(self, combatants: Iterable[Combatant]) -> None:
        for who in combatants:
            if who.fate != ABSENT:
                self.steward.settle(who)

    def rewind(self) -> None:
        if self.errand is not None and not self._is_resuming:
            raise InputError(f"`{self.errand.command}` is still waiting; answer it, or `undo`")
        self._rewind()

    # Playing on

    def go_on(self, must_act: bool = False) -> None:
        """With nobody to ask, it plays only what is waiting or, if it `must_act`, one action."""
        self._rewind()
        if self.errand is not None:
            self._resume(self.errand)
            return
        fight, deadline = self.fight, self.fight.now + self.encounter.time_limit
        for _ in range(MAX_STEPS):
            is_wanted = must_act or self.answers is not None or self._has_anyone_to_ask()
            if not is_wanted or fight.is_over or fight.now > deadline:
                break
            lines = self.lines
            if not self._do_unasked(partial(self.steward.find_work, fight)):
                break
            self.answers = self._attempt(self._step, self.answers or (), Seeded(self.seed))
            if self.answers is not None:
                return
            must_act = must_act and self.lines == lines
        self.answers = None

    def _resume(self, errand: Errand) -> None:
        self._is_resuming = True
        try:
            self._run(errand.command)
        finally:
            self._is_resuming = False

    def _has_anyone_to_ask(self) -> bool:
        seats = (self.seats[each.id] for side in self.fight.standing for each in side)
        return any(seat.types_dice or not seat.by_tactic for seat in seats)

    def _step(self) -> None:
        fight, now = self.fight, self.fight.now
        fight.step()
        if fight.now >= NEVER:  # nobody can act, but the game master may yet change that
            fight.now = now
            fight.rebuild()

    def _do_unasked(self, chore: Callable[[], T]) -> T:
        """For the clock's own work, in which nobody has a say."""
        self.fight.answerer = dice = Seeded(self.seed, _OF_ERRANDS)
        result = chore()
        if self.fight.events:
            self._take_events(Sitting(self.fight, (), self.steward, dice, self.seats))
        return result

    def _attempt(
        self, action: Callable[[], object], answers: Sequence[Answer], dice: Seeded
    ) -> tuple[Answer, ...] | None:
        """Gives the answers so far if it has to wait."""
        fight, before = self.fight, self.fight.snapshot()
        automatic, self._left_to_the_program = self._left_to_the_program, ()
        sitting = Sitting(
            fight, answers, self.steward, dice, self.seats, automatic, self._just_called
        )
        fight.answerer = sitting
        try:
            action()
            sitting.set_the_rest_aside()
        except Waiting as waiting:
            self.request, self._before = waiting.request, before
        self._take_events(sitting)
        if self.request is not None:
            return tuple(sitting.answers)
        self._drop_unused_damage({each.who for each in sitting.answers if each.source != "tactic"})
        return None

    def _take_events(self, sitting: Sitting) -> None:
        lines = lines_of(self.fight, self.seats, sitting, self.lines)
        self.fight.events.clear()
        (self.logged if self.request is None else self.under_way).extend(lines)
        self.notes += sitting.notes
        if lost := [each for each in sitting.set_aside if each.source not in ("program", "tactic")]:
            requests = ", ".join(each.request for each in lost)
            self.notes.append(f"Things have changed, so these answers no longer apply: {requests}.")

    def _drop_unused_damage(self, ids: Iterable[int]) -> None:
        """Damage that was called for an attack which is over, and never rolled any."""
        for id in ids:
            calls = self.seats[id].calls
            if calls and calls[0].role == "damage":
                self.seats[id] = replace(self.seats[id], calls=calls[1:])

    def _rewind(self) -> None:
        self.is_changed = True
        if self._before is not None:
            self.fight.restore(self._before)
        self.request, self._before, self.under_way = None, None, []


def _loaded(encounter: Encounter, state: dict[str, Any]) -> tuple[Fight[Any], list[str]]:
    fight = encounter.start()
    unknown_effects = fight.load(state)
    fight.listening = True
    return fight, unknown_effects


def _changed_roles(old: Setup, new: Setup) -> Callable[[int], bool]:
    if (old.rules, old.rulings) != (new.rules, new.rulings):
        return lambda id: True
    return lambda id: old.roles[id : id + 1] != new.roles[id : id + 1]
