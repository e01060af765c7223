"""Giving a rule the hooks for a part that has been read."""

from collections.abc import Iterator

from rulewright.engine.options import AS_ADVISED
from rulewright.engine.rule import Timer
from rulewright.engine.written import triggers
from rulewright.engine.written.acts import Act, in_turn
from rulewright.engine.written.placing import moment_for
from rulewright.engine.written.reading import BRANCHES, Given, ReadPart
from rulewright.engine.written.settings import Setting
from rulewright.engine.written.vocabulary import Moment
from rulewright.errors import Problems, about


def write(read: ReadPart, off_the_sheet: bool = False) -> list[Moment]:
    """Gives the moments at which it fires."""
    if read.acts_as_one:
        groups, first = [read.deeds], []
    else:
        standing = [] if off_the_sheet else read.lexicon.vocabulary.standing
        groups, first = (
            [[each] for each in read.deeds],
            [Moment("the sheet", [each]) for each in standing],
        )
    moments = []
    with Problems() as problems:
        for deeds in groups:
            with problems.about():
                moments.append(moment_for(read, deeds, first))
                offer = _offer(read, moments[-1].settings[0]) if read.is_chosen else None
                _add_trigger(read, moments[-1], act_for(read, moments[-1], deeds), offer)
    return moments


def write_declared(read: ReadPart) -> tuple[Moment, Act]:
    """For a rule that is chosen before its moment comes, and so is not offered again."""
    moment = moment_for(read, read.deeds)
    act = act_for(read, moment, read.deeds)
    _add_trigger(read, moment, act, is_declared=True)
    return moment, act


def act_for(read: ReadPart, moment: Moment, deeds: list[Given]) -> Act:
    """The roll, the deeds and the check. Deeds that have to wait get hooks of their own."""
    setting, check = moment.settings[0], read.lexicon.vocabulary.check

    def branch(name: str) -> list[Act]:
        return list(_acts(read, moment, [given for given in deeds if given.branch == name]))

    acts = branch("")
    if read.check is not None and check is not None:
        test = check(read.check, read.scope("check", setting, is_deed=True))
        acts.append(triggers.Fork(test, *(in_turn(branch(name)) for name in BRANCHES)))
    if read.part.roll is None:
        return in_turn(acts)
    return triggers.AfterRolling(read.scope("roll", setting).formula(read.part.roll), in_turn(acts))


def _acts(read: ReadPart, moment: Moment, deeds: list[Given]) -> Iterator[Act]:
    placed: dict[Setting, list[Act]] = {each: [] for each in moment.settings}
    for given in deeds:
        setting = given.setting_among(moment.settings)
        assert setting is not None
        act = given.deed.ways[setting](given.value, read.scope(given.key, setting, is_deed=True))
        if given.deed.sets_off_rules:
            act = triggers.Guarded(read.rule, setting, read.lexicon.game, read.part.repeats, act)
        placed[setting].append(act)
    first, *later = moment.settings
    if waiting := [act for setting in later for act in placed[setting]]:
        cue = triggers.Cue(first, in_turn(waiting))
        for setting in filter(placed.get, later):
            read.rule.add_hook(triggers.Sequel(read.rule, setting, cue, in_turn(placed[setting])))
        yield cue
    yield from placed[first]


def _add_trigger(
    read: ReadPart,
    moment: Moment,
    act: Act,
    offer: triggers.Offer | None = None,
    is_declared: bool = False,
) -> None:
    rule, part, setting = read.rule, read.part, moment.settings[0]
    if read.limits or offer or is_declared:
        act = triggers.Paid(rule, setting, read.limits, offer, act)
    text = moment.only_if or part.when
    if moment.only_if and part.when:
        text = f"{moment.only_if} and ({part.when})"
    when = read.scope("when", setting).formula(text) if text else None
    bearer = rule
    if moment.is_timed:
        bearer = Timer(rule, part.every or 0)
        rule.timers.append(bearer)
    bearer.add_hook(triggers.Trigger(rule, setting, when, act, part.priority))


def _offer(read: ReadPart, setting: Setting) -> triggers.Offer:
    rule, text = read.rule, read.part.use_when
    scope = read.scope("use_when", setting)
    with about("use_when"):
        offer = triggers.Offer(rule, scope.settled(text, "to a tactic") if text else None)
    # What is chosen on seeing the dice would be misjudged if `odds` took it up whatever they show.
    sees_the_dice = any(role & read.lexicon.vocabulary.dice_roles for role in scope.needs)
    detail = f" ({len(rule.choices) + 1})" if rule.choices else ""
    rule.choices[detail] = {offer: AS_ADVISED if sees_the_dice else 1}
    return offer
