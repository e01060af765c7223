"""Giving a rule the hooks that one part of its entry describes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.engine.rule import Rule, Timer
from rulewright.engine.written import limits, triggers
from rulewright.engine.written.acts import Act, in_turn
from rulewright.engine.written.limits import Limit
from rulewright.engine.written.schema import Part
from rulewright.engine.written.scope import Lexicon, Scope
from rulewright.engine.written.settings import FOE, Setting
from rulewright.engine.written.terms import Formula
from rulewright.engine.written.vocabulary import Deed, Moment
from rulewright.errors import FieldError, InputError, Problems, about
from rulewright.names import look_up

_BRANCHES = ("", "if_passed", "if_failed")


@dataclass(frozen=True)
class _Given:
    """One deed of a part, and what it needs to see."""

    branch: str
    key: str
    value: Any
    deed: Deed
    scope: Scope

    def setting_among(self, settings: Sequence[Setting]) -> Setting | None:
        fits = (each for each in settings if each in self.deed.ways)
        return next((each for each in fits if not self.scope.unseen_in(each)), None)


class PartWriter:
    """Reads every formula first, so that all mistakes are found together, and then `write`s."""

    def __init__(
        self, lexicon: Lexicon, rule: Rule, part: Part, where: str, number: int = 0
    ) -> None:
        self._lexicon, self._vocabulary = lexicon, lexicon.vocabulary
        self._rule, self._part, self._where = rule, part, where
        self._label = f"{rule.id} part {number}"  # for its slots
        self._check = getattr(part, "check", None)
        self._opening: dict[str, Scope] = {}  # what is read as it fires
        self._deeds: list[_Given] = []
        self.limits: list[Limit] = []
        self._named: Moment | None = None
        with Problems() as problems:
            self._read_opening(problems)
            self._read_limits(problems)
            for branch in _BRANCHES:
                self._read_deeds(branch, problems)
            if not problems.found:
                self._vet()

    @property
    def needs_a_foe(self) -> bool:
        scopes = [*self._opening.values(), *(each.scope for each in self._deeds)]
        return any(role & self._vocabulary.foe_roles for each in scopes for role in each.needs)

    def formula(self, key: str, setting: Setting) -> Formula | None:
        """`when` or `use_when` again, for a setting where a choice is made in advance."""
        text = getattr(self._part, key)
        if text is None:
            return None
        with about(key):
            return self._scope(key, setting).settled(text, "before it is declared")

    def can_foresee(self, key: str, setting: Setting) -> bool:
        scope = self._opening.get(key)
        return scope is None or not (scope.rolls_dice or scope.unseen_in(setting))

    def write(self, off_the_sheet: bool = False) -> None:
        if self._named is not None or self._acts_as_one():
            self._write_at(self._moment(), self._deeds)
            return
        standing = [] if off_the_sheet else self._vocabulary.standing
        on_the_sheet = [Moment("the sheet", [each]) for each in standing]
        with Problems() as problems:
            for given in self._deeds:
                with problems.about():
                    self._write_at(self._first_fit([given], on_the_sheet), [given])

    def write_declared(self) -> Moment:
        """For a rule that is chosen before its moment comes, and so is not offered again."""
        moment = self._moment()
        self._write_at(moment, self._deeds, is_declared=True)
        return moment

    # Reading

    def _scope(self, key: str, setting: Setting | None = None, is_deed: bool = False) -> Scope:
        has_roll = is_deed and self._part.roll is not None
        where = f"{self._where} > {key}"
        return Scope(self._lexicon, self._rule, setting or self._vocabulary.bearer, where, has_roll)

    def _read_opening(self, problems: Problems) -> None:
        part, vocabulary = self._part, self._vocabulary
        with problems.about("on"):
            moments = {each.name: each for each in vocabulary.moments}
            if part.on is not None or part.every is not None:
                self._named = look_up("moment", part.on or "tick", moments)
        for key in ("when", "use_when", "roll"):
            with problems.about(key):
                if (text := getattr(part, key)) is not None:
                    self._opening[key] = self._scope(key)
                    self._opening[key].formula(text)
        with problems.about("check"):
            if self._check is not None and vocabulary.check is not None:
                self._opening["check"] = self._scope("check", is_deed=True)
                vocabulary.check(self._check, self._opening["check"])

    def _read_limits(self, problems: Problems) -> None:
        part, state = self._part, self._lexicon.game.state

        def own(key: str, text: str) -> Formula:
            return self._scope(key).settled(text, "for a limit or a cost")

        with problems.about("cooldown"):
            if part.cooldown is not None:
                ready = state.time(f"{self._label} ready")
                self.limits.append(limits.Cooldown(own("cooldown", part.cooldown), ready))
        with problems.about("uses"):
            if part.uses is not None:
                spent = state.value(f"{self._label} uses")
                self.limits.append(limits.Uses(own("uses", part.uses), spent))
        if part.once_per_foe:
            self.limits.append(limits.OncePerFoe(Rule(f"{self._label} used", "")))
            self._opening["once_per_foe"] = self._scope("once_per_foe")
            self._opening["once_per_foe"].need(FOE, "a foe")
        for name, price in part.cost.items():
            with problems.about("cost"):
                purse = self._scope("cost").purse(name)
                self.limits.append(limits.Cost(own("cost", price), purse))

    def _read_deeds(self, branch: str, problems: Problems) -> None:
        table = getattr(self._part, branch, None) if branch else self._part
        for key, deed in self._vocabulary.deeds.items():
            value = getattr(table, key, None)
            if value:
                place = f"{branch} > {key}" if branch else key
                scope = self._scope(place, is_deed=True)
                self._deeds.append(_Given(branch, place, value, deed, scope))
                with problems.about(place):
                    next(iter(deed.ways.values()))(value, scope)

    def _vet(self) -> None:
        part = self._part
        if (self._check is None) == any(given.branch for given in self._deeds):
            raise FieldError("check", "goes together with if_passed or if_failed")
        if part.model_fields_set & Part.model_fields.keys() and not self._deeds:
            raise InputError("says when it applies, but not what it does")
        if (part.every is not None) != (self._named is not None and self._named.name == "tick"):
            raise FieldError("every", 'goes together with on = "tick"')
        if part.use == "announced" and not self._vocabulary.has_declarations:
            raise FieldError("use", "this system has no announced feats")
        if part.use == "automatic" and part.use_when is not None:
            raise FieldError("use_when", "an automatic rule is never chosen; use `when`")

    # Finding the moment

    @property
    def _is_chosen(self) -> bool:
        part = self._part
        return part.use == "chosen" if part.use else bool(part.uses or part.cost or part.use_when)

    def _acts_as_one(self) -> bool:
        """Otherwise each deed can go where it suits, such as on the sheet."""
        has_dice = any(scope.rolls_dice for scope in self._opening.values())
        return bool(self.limits or self._is_chosen or has_dice or self._part.roll or self._check)

    def _moment(self) -> Moment:
        if self._named is None:
            return self._first_fit(self._deeds, [])
        if objection := self._objection(self._named, self._deeds):
            raise InputError(objection)
        return self._named

    def _first_fit(self, deeds: list[_Given], first: list[Moment]) -> Moment:
        by_name = {each.name: each for each in self._vocabulary.moments}
        candidates = [*first, *(by_name[name] for name in self._vocabulary.likely)]
        for moment in candidates:
            if not self._objection(moment, deeds):
                return moment
        for moment in candidates:
            if all(set(moment.settings) & set(given.deed.ways) for given in deeds):
                raise InputError(self._objection(moment, deeds))
        keys = " and ".join(given.key for given in deeds)
        raise InputError(
            f"{keys} cannot be done at one moment of play. Give each a part under `also`,"
            " and put what belongs on a sheet in a condition to gain"
        )

    def _objection(self, moment: Moment, deeds: list[_Given]) -> str | None:
        for key, scope in self._opening.items():
            if unseen := scope.unseen_in(moment.settings[0]):
                return f"{key}: {unseen} is not known on {moment.name}"
        for given in deeds:
            if given.setting_among(moment.settings) is None:
                ways = [each for each in moment.settings if each in given.deed.ways]
                cause = (
                    f"{given.scope.unseen_in(ways[-1])} is not known" if ways else "cannot be done"
                )
                return f"{given.key}: {cause} on {moment.name}"
        return None

    # Writing

    def _write_at(self, moment: Moment, deeds: list[_Given], is_declared: bool = False) -> None:
        part, rule, setting = self._part, self._rule, moment.settings[0]

        def branch(name: str) -> list[Act]:
            return list(self._acts(moment, [given for given in deeds if given.branch == name]))

        acts = branch("")
        if self._check is not None and self._vocabulary.check is not None:
            check = self._vocabulary.check(self._check, self._scope("check", setting, is_deed=True))
            acts.append(triggers.Fork(check, *(in_turn(branch(name)) for name in _BRANCHES[1:])))
        act = in_turn(acts)
        if part.roll is not None:
            act = triggers.AfterRolling(self._scope("roll", setting).formula(part.roll), act)
        offer = self._offer(setting) if self._is_chosen and not is_declared else None
        if self.limits or offer or is_declared:
            act = triggers.Paid(rule, setting, self.limits, offer, act)
        texts = [text for text in (moment.only_if, part.when) if text]
        text = f"{texts[0]} and ({texts[1]})" if len(texts) > 1 else "".join(texts)
        when = self._scope("when", setting).formula(text) if text else None
        bearer = rule
        if moment.is_timed:
            bearer = Timer(rule, part.every or 0)
            rule.timers.append(bearer)
        bearer.add_hook(triggers.Trigger(rule, setting, when, act, part.priority))

    def _offer(self, setting: Setting) -> triggers.Offer:
        text = self._part.use_when
        with about("use_when"):
            scope = self._scope("use_when", setting)
            use_when = scope.settled(text, "to a tactic") if text else None
        offer = triggers.Offer(self._rule, use_when)
        self._rule.choices[f" ({len(self._rule.choices) + 1})" if self._rule.choices else ""] = {
            offer: 1
        }
        return offer

    def _acts(self, moment: Moment, deeds: list[_Given]) -> Iterator[Act]:
        """What is done at once. For the rest it adds hooks, and gives the act that cues them."""
        placed: dict[Setting, list[Act]] = {each: [] for each in moment.settings}
        for given in deeds:
            setting = given.setting_among(moment.settings)
            assert setting is not None
            placed[setting].append(self._act(given, setting))
        first, *later = moment.settings
        cue = triggers.Cue(first)
        for setting in later:
            if placed[setting]:
                act = in_turn(placed[setting])
                self._rule.add_hook(triggers.Sequel(self._rule, setting, cue, act))
        if any(placed[setting] for setting in later):
            yield cue
        yield from placed[first]

    def _act(self, given: _Given, setting: Setting) -> Act:
        act = given.deed.ways[setting](given.value, self._scope(given.key, setting, is_deed=True))
        if not given.deed.sets_off_rules:
            return act
        game = self._lexicon.game
        slot = game.state.statistic(f"{self._label} {given.key} under way")
        game.under_way.append((self._rule, slot))
        return triggers.Guarded(setting, slot, self._part.repeats, act)
