"""The hooks that a written rule becomes, and the nodes that steer its deeds."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.game import Game
from rulewright.engine.requests import Question, yes_or_no
from rulewright.engine.rule import Rule
from rulewright.engine.stages import Hook
from rulewright.engine.written.acts import Act
from rulewright.engine.written.limits import Limit, OncePerFoe, all_allow
from rulewright.engine.written.settings import Mark, Setting
from rulewright.engine.written.terms import Formula, Term
from rulewright.errors import RunawayRule

MAX_NESTING: Final = 60


@final
class Trigger(Hook):
    def __init__(
        self, rule: Rule, setting: Setting, when: Formula | None, act: Act, priority: int
    ) -> None:
        assert setting.stage is not None
        super().__init__(rule.id, setting.stage, priority)
        self._when: Final = when
        self._act: Final = act

    def run(self, subject: object) -> None:
        if self._when is None or self._when.holds(subject):
            self._act.do(subject, 0.0)


@final
class Cue(Act):
    """Marks the attack for its sequels."""

    def __init__(self, setting: Setting, waiting: Act) -> None:
        self._setting: Final = setting
        self._waiting: Final = waiting

    def is_possible(self, subject: object) -> bool:
        return self._waiting.is_possible(subject)

    def do(self, subject: object, rolled: float) -> None:
        self._setting.mark(subject, Mark(self, rolled, self._setting.marks(subject)))


@final
class Sequel(Hook):
    """Does what a trigger left for a later stage of the same attack."""

    def __init__(self, rule: Rule, setting: Setting, cue: Cue, act: Act) -> None:
        assert setting.stage is not None
        super().__init__(rule.id, setting.stage)
        self._setting: Final = setting
        self._cue: Final[object] = cue
        self._act: Final = act

    def run(self, subject: object) -> None:
        mark = self._setting.marks(subject)
        while mark is not None and mark.cue is not self._cue:
            mark = mark.earlier
        if mark is not None:
            self._act.do(subject, mark.rolled)


@final
class AfterRolling(Act):
    def __init__(self, roll: Formula, act: Act) -> None:
        self._roll: Final = roll
        self._act: Final = act

    def do(self, subject: object, rolled: float) -> None:
        self._act.do(subject, self._roll.value(subject))

    def is_possible(self, subject: object) -> bool:
        return self._act.is_possible(subject)


@final
class Fork(Act):
    def __init__(self, check: Term, if_passed: Act, if_failed: Act) -> None:
        self._check: Final = check
        self._if_passed: Final = if_passed
        self._if_failed: Final = if_failed

    def do(self, subject: object, rolled: float) -> None:
        passed = self._check.value(subject, rolled) != 0.0
        (self._if_passed if passed else self._if_failed).do(subject, rolled)


@final
class Offer(Question[object, bool]):
    """Whether to use a rule. A tactic does if `use_when` holds, or if there is none."""

    def __init__(self, rule: Rule, use_when: Formula | None) -> None:
        super().__init__(f"use {rule.name}", f"Use {rule.name}?", bool, yes_or_no)
        self._use_when: Final = use_when

    def advise(self, subject: object) -> bool:
        return self._use_when is None or self._use_when.holds(subject)


@final
class Paid(Act):
    """An act within limits which, if there is an `offer`, its owner also has to choose."""

    def __init__(
        self, rule: Rule, setting: Setting, limits: list[Limit], offer: Offer | None, act: Act
    ) -> None:
        self._rule: Final = rule
        self._setting: Final = setting
        self._limits: Final = vec[Limit](limits)
        self._minds_the_foe: Final = any(isinstance(each, OncePerFoe) for each in limits)
        self._offer: Final = offer
        self._act: Final = act

    def do(self, subject: object, rolled: float) -> None:
        setting, offer = self._setting, self._offer
        if offer is not None and not setting.has_room_for(subject, self._rule):
            return
        who = setting.who(subject)
        foe = setting.foe(subject) if self._minds_the_foe else who
        if not all_allow(self._limits, who, foe) or not self._act.is_possible(subject):
            return
        if offer is not None:
            if not who.decide(offer, subject):
                return
            setting.admit(subject, self._rule)
        for limit in self._limits:
            limit.charge(who, foe)
        if who.fight.listening:
            who.report(self._rule, f"uses {self._rule.name}")
        self._act.do(subject, rolled)


@final
class Guarded(Act):
    """An act that can set off other rules, such as an extra attack.

    Unless it `repeats`, it is not done within any such act of the same combatant.
    """

    def __init__(self, rule: Rule, setting: Setting, game: Game, repeats: bool, act: Act) -> None:
        self._setting: Final = setting
        self._any_under_way: Final = game.under_way(None)
        self._this_under_way: Final = game.under_way(rule)
        self._repeats: Final = repeats
        self._act: Final = act

    def is_possible(self, subject: object) -> bool:
        return self._is_free(subject) and self._act.is_possible(subject)

    def do(self, subject: object, rolled: float) -> None:
        if not self._is_free(subject):
            return
        who = self._setting.who(subject)
        if who.fight[who.fight.game.book.nesting] == MAX_NESTING:
            raise _runaway(who.fight)
        self._count(who, 1)
        self._act.do(subject, rolled)
        self._count(who, -1)

    def _is_free(self, subject: object) -> bool:
        return self._repeats or self._setting.who(subject)[self._any_under_way] == 0

    def _count(self, who: Combatant, change: i64) -> None:
        who.fight[who.fight.game.book.nesting] += change
        who[self._any_under_way] += change
        who[self._this_under_way] += change


def _runaway(fight: Fight[Any]) -> RunawayRule:
    names = {
        rule.name
        for rule, slot in fight.game.nesting_slots.items()
        if rule is not None and any(each[slot] for each in fight.combatants)
    }
    return RunawayRule(
        f"these rules set each other off without end: {', '.join(sorted(names))}."
        f" One action went {MAX_NESTING} deep; give one a cooldown, or take out its `repeats`"
    )
