"""A character with one thing and without it, and all that it took to get there."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import dropwhile

from rulewright.engine.picks import DROP, RAISE, RETRAIN, TAKE, Move, Pick
from rulewright.errors import InputError
from rulewright.files.choices import Verdict, Workshop
from rulewright.lab.builds.mending import Mender
from rulewright.lab.builds.steps import SWAPS, Step, steps_from
from rulewright.names import look_up


@dataclass(frozen=True)
class Contrast:
    """Both sides of it have whatever was `added`, so that it is credited only with its own part."""

    step: Step
    without: Verdict
    having: Verdict
    added: list[str]  # since it cannot be had without them
    waived: list[str]  # the rules of creation that it breaks

    @property
    def is_held(self) -> bool:
        return self.step.is_a_loss

    @property
    def name(self) -> str:
        move = self.step.move
        return f"{move.name} {move.rank}" if move.verb == RAISE else move.name

    @property
    def cost(self) -> dict[str, int]:
        return {k: cost for k, cost in self.having.cost_over(self.without).items() if cost > 0}

    @property
    def is_passive(self) -> bool:
        """Whether it changes a number on the sheet, other than what there is to spend."""
        sheet, ignored = self.step.workshop.system.sheet, [*self.having.spent, "allowed"]
        before = {line.name: line.value for line in sheet(self.without.draft.character)}
        return any(
            before.get(line.name, line.value) != line.value
            and line.name != self.step.move.name
            and not any(name in line.name for name in ignored)
            for line in sheet(self.having.draft.character)
        )


def candidates(workshop: Workshop, now: Verdict, kinds: Collection[str] = ()) -> list[Step]:
    """What it could gain, and the rules that it has. By default they are all that are rules, such
    as feats and techniques, or else its weapons, or else whatever it picks."""
    steps = list(steps_from(workshop, now))
    known = {each.move.kind: each.move.kind for each in steps}
    if kinds:
        wanted = {look_up("kind", each, known) for each in kinds}
        steps = [each for each in steps if each.move.kind in wanted]
    else:
        rules = [each for each in steps if each.move.rule]
        steps = rules or [each for each in steps if each.move.kind == "weapon"] or steps
    first_picks = {each.move.rule: each.pick for each in reversed(steps) if each.move.rule}
    best: dict[tuple[str, str, bool], Step] = {}
    for step in steps:
        if step.move.rule:
            is_wanted = _is_news(step, first_picks[step.move.rule], now)
        else:
            is_wanted = not step.is_a_loss and not _is_a_spare(step, steps)
        key = (*step.thing, step.is_a_loss)
        if is_wanted and (key not in best or step.move.verb == RETRAIN):
            best[key] = step
    return list(best.values())


def _is_news(step: Step, first: Pick, now: Verdict) -> bool:
    """Not a rule that another pick has offered already, nor a rank that it does not have."""
    if step.pick is not first and (step.is_a_loss or step.move.kind == first.kind):
        return False
    if step.move.verb != RAISE:
        return True
    after = step.workshop.judge(step.move.made_to(now.draft.keys))
    return _broken(after) <= _broken(now)


def _broken(verdict: Verdict) -> set[str]:
    return {str(each) for each in verdict.breaches if each.budget is None}


def _is_a_spare(step: Step, steps: list[Step]) -> bool:
    """A weapon that would only be carried, where it can be tried in hand instead."""
    return step.is_a_gain and any(e.pick is step.pick and e.move.verb in SWAPS for e in steps)


def contrast(step: Step, now: Verdict) -> Contrast:
    """Raises InputError if no character can be built for one side of it."""
    if step.is_a_loss:
        return _of_what_it_has(step, now)
    start = now if step.move.wielding is None else _wielding(step.move.wielding, step, now)
    having = _mended(step, bare := step.made(start))
    if step.is_a_gain and step.move.rule:
        without = start if having is bare else _sound(step.undone(having))
        added = list(_differences(step.workshop, now, without))
        having = _in_use(step, having) if step.move.verb == TAKE else having
    else:
        without = now
        added = list(_differences(step.workshop, bare or now, having))
    old = _broken(without)
    waived = [each.text for each in having.breaches if str(each) not in old]
    return Contrast(step, without, having, added, waived)


def _of_what_it_has(step: Step, now: Verdict) -> Contrast:
    """Whatever cannot be had without it goes from both sides."""
    without = _mended(step, bare := step.made(now))
    having = now if without is bare else _sound(step.undone(without))
    return Contrast(step, without, having, list(_differences(step.workshop, now, having)), [])


def _mended(step: Step, verdict: Verdict | None) -> Verdict:
    mender = Mender(step.workshop, lambda each: each.errors, lambda _: True)
    return _sound(verdict and (mender.mended(verdict, step) or verdict))


def _sound(verdict: Verdict | None) -> Verdict:
    if verdict is None or verdict.errors:
        raise InputError(verdict.errors[0] if verdict else "it cannot be had")
    return verdict


def _wielding(weapon: str, step: Step, now: Verdict) -> Verdict:
    ways = [e for e in candidates(step.workshop, now, ["weapon"]) if e.move.name == weapon]
    return _mended(ways[0], ways[0].made(now)) if ways else now


def _in_use(step: Step, having: Verdict) -> Verdict:
    """Taken again under a later kind, as a component is learned and then put into a combo."""
    workshop, rule = step.workshop, step.move.rule
    for pick in dropwhile(lambda pick: pick.kind != step.move.kind, workshop.picks(having)):
        is_a_use = pick.kind != step.move.kind and any(each.rule == rule for each in pick.things)
        for move in workshop.moves(having, pick) if is_a_use else ():
            if move.rule == rule and move.verb == TAKE:
                in_use = workshop.judge(move.made_to(having.draft.keys))
                return having if in_use.errors else in_use
    return having


def _differences(workshop: Workshop, before: Verdict, after: Verdict) -> Iterator[str]:
    if before.draft.keys == after.draft.keys:
        return
    old, new = holdings(workshop, before), holdings(workshop, after)
    for thing, move in new.items():
        is_given = before.draft.keys.get(move.key) != after.draft.keys.get(move.key)
        if is_given and (thing not in old or old[thing].rank != move.rank):
            yield _describe(move)
    kept = {each.rule or each.kind for each in new.values()}
    yield from (f"no {each.name}" for each in old.values() if (each.rule or each.kind) not in kept)


def holdings(workshop: Workshop, verdict: Verdict) -> dict[tuple[str, str], Move]:
    """All that it has, each as the move that would give up one of it."""
    return {each.thing: each.move for each in steps_from(workshop, verdict) if each.is_a_loss}


def _describe(holding: Move) -> str:
    rank = "" if holding.verb == DROP else f" {holding.rank + 1}"
    return f"{holding.kind}: " * (holding.rule is None) + holding.name + rank
