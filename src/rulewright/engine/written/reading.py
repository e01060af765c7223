"""Reading one part of a rule's entry: finding all its mistakes, and what it needs to see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.engine.rule import Rule
from rulewright.engine.written import limits
from rulewright.engine.written.limits import Limit
from rulewright.engine.written.schema import Part
from rulewright.engine.written.scope import Lexicon, Scope
from rulewright.engine.written.settings import FOE, Setting
from rulewright.engine.written.vocabulary import Deed, Moment
from rulewright.errors import FieldError, InputError, Problems
from rulewright.names import look_up

BRANCHES = ("if_passed", "if_failed")


@dataclass(frozen=True)
class Given:
    """One deed of a part. Its `scope` has noted what it needs."""

    branch: str  # one of BRANCHES, or empty
    key: str
    value: Any
    deed: Deed
    scope: Scope

    def setting_among(self, settings: Sequence[Setting]) -> Setting | None:
        fits = (each for each in settings if each in self.deed.ways)
        return next((each for each in fits if not self.scope.unseen_in(each)), None)


class ReadPart:
    """`number` tells it from the rule's other parts. Within another part, it shares that roll."""

    def __init__(
        self,
        lexicon: Lexicon,
        rule: Rule,
        part: Part,
        where: str,
        number: int = 0,
        shares_a_roll: bool = False,
    ) -> None:
        self.lexicon, self.rule, self.part = lexicon, rule, part
        self.check = getattr(part, "check", None)
        self.named_moment: Moment | None = None
        self.opening: dict[str, Scope] = {}  # what is read as it fires, by key
        self.deeds: list[Given] = []
        self.limits: list[Limit] = []
        self._where = where
        self._has_roll = shares_a_roll or part.roll is not None
        with Problems() as problems:
            self._read_opening(problems)
            self._read_limits(f"{rule.id} part {number}", problems)
            for branch in ("", *BRANCHES):
                self._read_deeds(branch, problems)
            if not problems.found:
                self._vet()

    def scope(self, key: str, setting: Setting | None = None, is_deed: bool = False) -> Scope:
        setting = setting or self.lexicon.vocabulary.bearer
        where = f"{self._where} > {key}"
        return Scope(self.lexicon, self.rule, setting, where, is_deed and self._has_roll)

    def needs(self, roles: int) -> bool:
        scopes = [*self.opening.values(), *(each.scope for each in self.deeds)]
        return any(role & roles for each in scopes for role in each.needs)

    def can_foresee(self, key: str, setting: Setting) -> bool:
        scope = self.opening.get(key)
        return scope is None or not (scope.rolls_dice or scope.unseen_in(setting))

    @property
    def is_chosen(self) -> bool:
        part = self.part
        if part.use:
            return part.use == "chosen"
        return bool(part.use_when or (self.deeds and (part.uses or part.cost)))

    @property
    def acts_as_one(self) -> bool:
        """Otherwise each deed can go where it suits, such as on the sheet."""
        has_dice = any(scope.rolls_dice for scope in self.opening.values())
        return bool(
            self.named_moment or self.limits or self.is_chosen or has_dice or self.part.roll
        )

    def _read_opening(self, problems: Problems) -> None:
        part, vocabulary = self.part, self.lexicon.vocabulary
        with problems.about("on"):
            moments = {each.name: each for each in vocabulary.moments}
            if part.on is not None or part.every is not None:
                self.named_moment = look_up("moment", part.on or "tick", moments)
        for key in ("when", "use_when", "roll"):
            with problems.about(key):
                if (text := getattr(part, key)) is not None:
                    self.opening[key] = self.scope(key)
                    self.opening[key].formula(text)
        with problems.about("check"):
            if self.check is not None and vocabulary.check is not None:
                self.opening["check"] = self.scope("check", is_deed=True)
                vocabulary.check(self.check, self.opening["check"])

    def _read_limits(self, label: str, problems: Problems) -> None:
        part, state = self.part, self.lexicon.game.state
        settled = "for a limit or a cost"
        with problems.about("cooldown"):
            if part.cooldown is not None:
                length = self.scope("cooldown").settled(part.cooldown, settled)
                self.limits.append(limits.Cooldown(length, state.time(f"{label} ready")))
        with problems.about("uses"):
            if part.uses is not None:
                most = self.scope("uses").settled(part.uses, settled)
                spent = state.value(f"{label} uses")
                self.lexicon.game.slot_owners[spent] = self.rule
                self.limits.append(limits.Uses(most, spent))
        if part.once_per_foe:
            mark = Rule(f"{label} used", "")
            self.lexicon.game.marks.append(mark)
            self.limits.append(limits.OncePerFoe(mark))
            self.opening["once_per_foe"] = self.scope("once_per_foe")
            self.opening["once_per_foe"].need(FOE, "a foe")
        for name, price in part.cost.items():
            with problems.about("cost"):
                scope = self.scope("cost")
                self.limits.append(limits.Cost(scope.settled(price, settled), scope.purse(name)))

    def _read_deeds(self, branch: str, problems: Problems) -> None:
        table = getattr(self.part, branch, None) if branch else self.part
        for key, deed in self.lexicon.vocabulary.deeds.items():
            if value := getattr(table, key, None):
                place = f"{branch} > {key}" if branch else key
                scope = self.scope(place, is_deed=True)
                self.deeds.append(Given(branch, place, value, deed, scope))
                with problems.about(place):
                    next(iter(deed.ways.values()))(value, scope)

    def _vet(self) -> None:
        part, moment = self.part, self.named_moment
        if (self.check is None) == any(given.branch for given in self.deeds):
            raise FieldError("check", "goes together with if_passed or if_failed")
        says_when = part.model_fields_set & Part.model_fields.keys()
        if says_when and not self.deeds and not (moment and part.cost):
            raise InputError("says when it applies, but not what it does")
        if (part.every is not None) != (moment is not None and moment.name == "tick"):
            raise FieldError("every", 'goes together with on = "tick"')
        if part.use == "announced" and not self.lexicon.vocabulary.has_declarations:
            raise FieldError("use", "this system has no announced feats")
        if part.use == "automatic" and part.use_when is not None:
            raise FieldError("use_when", "an automatic rule is never chosen; use `when`")
