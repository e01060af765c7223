"""What a review is about: a feat, the builds that try it, and the feats that cost as much."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from os import PathLike
from pathlib import Path
from typing import Any

from rulewright.engine.system import System
from rulewright.errors import InputError, about
from rulewright.files.documents import Document, read
from rulewright.files.house_rules import Named
from rulewright.files.kinds import kind_of, system_of
from rulewright.lab.builds.bench import Bench, changed, listed, set_up
from rulewright.lab.builds.contrasts import Contrast
from rulewright.lab.builds.effects import Arms
from rulewright.lab.builds.heroes import Hero, Source, hero_of, is_a_file, ready_hero, system_if_one
from rulewright.lab.builds.ways import Ways
from rulewright.lab.changes.applying import Changes
from rulewright.names import fold, look_up

MAX_BUILDS = 10

_USUAL_BUILDS, _USUAL_FOES = 5, 2


@dataclass(frozen=True)
class Panel:
    rule: str
    name: str
    text: str
    builds: list[tuple[Ways, Contrast]]  # each with the feat and without it
    left_out: dict[str, str]  # builds that cannot have it, and why

    @property
    def cost(self) -> dict[str, int]:
        return self.builds[0][1].cost

    def arms(self) -> Arms:
        return reduce(add, (Arms.of(ways.bench, one) for ways, one in self.builds))

    def peers(self) -> dict[str, tuple[dict[str, int], Arms]]:
        """Those that cost the same, or else the nearest. One with no price meets the cheapest."""
        first, _ = self.builds[0]
        others = first.to_each([each for each in first.steps if each != self.rule])
        totals = {rule: sum(one.cost.values()) for rule, one in others.items()}
        own = sum(self.cost.values()) or min(filter(None, totals.values()), default=0)
        nearest = min(totals.values(), key=lambda total: abs(total - own), default=0)
        rules = [rule for rule, total in totals.items() if total == nearest]
        arms: dict[str, list[Arms]] = {}
        for ways, _ in self.builds:
            found = ways.to_each(rules)
            nothing = ways.bench.bouts(ways.bench.keys)
            for rule in rules:
                one = Arms.of(ways.bench, found[rule]) if rule in found else Arms(nothing, nothing)
                arms.setdefault(rule, []).append(one)
        names = first.bench.workshop.game.rules
        return {names[rule].name: (others[rule].cost, reduce(add, arms[rule])) for rule in rules}


def panel_for(
    source: str | PathLike[str],
    feat: str | None,
    builds: Sequence[Source],
    against: Sequence[Source] | Source,
    rules: Named,
    changes: Changes,
) -> Panel:
    if len(builds) > MAX_BUILDS:
        raise InputError(f"more than the limit of {MAX_BUILDS} builds")
    system, written = _opened(source)
    rules = [*(rules if isinstance(rules, list | tuple) else [rules]), *[source] * bool(written)]
    heroes = [_hero(each, system, rules) for each in builds] or _ready_builds(system, rules)
    benches = [set_up(each, against, rules, foes=_USUAL_FOES) for each in heroes]
    every = list(map(Ways, _told_apart(changed(benches, changes))))
    on_offer = [ways.bench.workshop.game.rules[id] for ways in every for id in ways.steps]
    known = {each.name: each for each in on_offer}
    if not known and not written:
        raise InputError(
            f"{system.name} has no feats. Write one in house rules, and review that file."
            f" For its weapons, try: rulewright rank {source}"
        )
    rule = look_up("feat", feat or _the_new_one(source, written, list(known)), known)
    found, left_out = [], {}
    for ways in every:
        try:
            found.append((ways, ways.to(rule.id)))
        except InputError as error:
            left_out[ways.bench.name] = str(error)
    if not found:
        raise InputError("\n".join(f"{name}: {reason}" for name, reason in left_out.items()))
    return Panel(rule.id, rule.name, rule.text, found, left_out)


def _opened(source: str | PathLike[str]) -> tuple[System[Any, Any], Document]:
    if system := system_if_one(source):
        return system, {}
    document = read(Path(source))
    with about(str(source)):
        if (kind := kind_of(document)) != "house-rules":
            raise InputError(f"give house rules or a system's name, not a file of the kind {kind}")
        return system_of(document, Path(source).parent), document


def _hero(build: Source, system: System[Any, Any], rules: Named) -> Hero:
    if isinstance(build, str) and not is_a_file(build):
        return ready_hero(system, build, rules)
    hero = hero_of(build, None, rules)
    if not hero.system.is_same_game_as(system):
        raise InputError(f"{hero.name} is for {hero.system.name}, not {system.name}")
    return hero


def _told_apart(benches: list[Bench]) -> Iterator[Bench]:
    """Versions of one character have one name, so each is given its place in the list."""
    names = [each.name for each in benches]
    for place, bench in enumerate(benches, start=1):
        suffix = f" #{place}" * (names.count(bench.name) > 1)
        yield replace(bench, keys=bench.keys | {"name": bench.name + suffix})


def _ready_builds(system: System[Any, Any], rules: Named) -> list[Hero]:
    """Those that are made by the rules of creation, as monsters are not."""
    usual = ready_hero(system, None, rules)
    workshop = set_up(usual, foes=0).workshop
    heroes = [
        replace(usual, keys=keys | {"name": name})
        for name, keys in usual.creatures.items()
        if not (verdict := workshop.judge(keys)).faults
        and any(each.left is not None for each in verdict.budgets)
    ]
    return heroes[:_USUAL_BUILDS] or [usual]


def _the_new_one(source: object, written: Document, feats: list[str]) -> str:
    sections = [each for each in written.values() if isinstance(each, dict)]
    named = {fold(name) for section in sections for name in section}
    new = [each for each in feats if fold(each) in named]
    if len(new) == 1:
        return new[0]
    if new or not written:
        some = listed(new) if new else f"such as {feats[0]}"
        raise InputError(f"say which feat to review: {some}")
    raise InputError(
        f"{source} has no feat that a character can pick. To try other house rules,"
        f" give `rulewright compare` the change rules+={source}"
    )
