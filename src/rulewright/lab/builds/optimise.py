"""The strongest legal build that a search can find."""

from collections.abc import Sequence
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Unpack

import tomlkit

from rulewright.analysis.seeds import within
from rulewright.engine.picks import DROP, Move
from rulewright.engine.schema import MAX_NUMBER
from rulewright.errors import FieldError
from rulewright.files.choices import Verdict, Workshop
from rulewright.files.documents import Document
from rulewright.files.house_rules import Named
from rulewright.files.kinds import as_named_from
from rulewright.files.rewriting import inline
from rulewright.lab.builds import effects
from rulewright.lab.builds.bench import Bench, set_up
from rulewright.lab.builds.bouts import WIN, Bouts
from rulewright.lab.builds.contrasts import holdings
from rulewright.lab.builds.heroes import Source, game_file_of, hero_of
from rulewright.lab.builds.limits import Limits
from rulewright.lab.builds.search import Search
from rulewright.lab.cautions import is_lopsided
from rulewright.lab.changes.applying import Changes
from rulewright.lab.changes.house import named_rules
from rulewright.lab.findings import Cell, Chart, Figure, Finding, Series, Table
from rulewright.lab.formats.wording import in_full, number
from rulewright.lab.sample import Sample
from rulewright.lab.study import Options, Study
from rulewright.names import look_up

USUAL_ROUNDS, MAX_ROUNDS = 20, 200

_ROOM_TO_GROW = 0.1  # how often it should beat the foes that are chosen for it, to begin with


def optimise(
    character: Source,
    against: Sequence[Source] | Source = (),
    *,
    name: str | None = None,
    budget: int | None = None,
    keep: Sequence[str] = (),
    rounds: int = USUAL_ROUNDS,
    folder: str | PathLike[str] = ".",
    rules: Named = (),
    changes: Changes = (),
    **options: Unpack[Options],
) -> Finding:
    """It starts from `character`, given as for `rank`, and leaves the kinds in `keep` as they are.

    `budget` is of its main points, and by default what it has. The answer has the build's `keys`,
    the text of a `file` to put in `folder`,
    its chance to win `before` and `after`, and the `difference`.
    """
    within("rounds", rounds, 1, MAX_ROUNDS)
    hero = hero_of(character, name, rules)
    bench = set_up(hero, against, rules, changes, near=_ROOM_TO_GROW)
    start, limits = _start(bench, budget, [keep] if isinstance(keep, str) else keep)
    game = game_file_of(character)
    game_file = as_named_from(Path(folder), str(game)) if game else None
    kept = list(dict.fromkeys(each.kind for each in limits.kept))
    settings = {"character": bench.name, "budget": budget, "keep": kept, "rounds": rounds}
    with Study("optimise", bench.encounters, settings, options) as study:
        search = Search(study, bench, limits)
        best = search.best_from(start, rounds)
        keys = best.draft.keys
        # The search never used the study's own seed.
        groups = [bench.matches, *([each] for each in bench.matches if len(bench.matches) > 1)]
        trials = [
            Bouts([(e, own) for e in group]) for group in groups for own in (bench.keys, keys)
        ]
        pairs = [(each, each + 1) for each in range(0, len(trials), 2)]
        sample = study.run(trials, pairs, watch=[WIN], stage="Confirming")
        before, after = sample.figure(0, WIN), sample.figure(1, WIN)
        difference = sample.difference(0, 1, WIN)
        _warn(study, bench, best, after, search.is_cut_short)
        foes = ["All", *(each.foes for each in bench.matches)] if pairs[1:] else [bench.foes]
        return study.finding(
            f"The strongest {bench.name} against {bench.foes}",
            _headline(before, after, difference, search.rounds),
            [_wins(sample, foes), _build(bench, best), *_budgets(best, limits)],
            [_chart(sample, foes)],
            keys=keys,
            file=_file(bench, keys, game_file),
            before=before,
            after=after,
            difference=difference,
            rounds=search.rounds,
        )


def _start(bench: Bench, budget: int | None, keep: Sequence[str]) -> tuple[Verdict, Limits]:
    """What the game master has allowed this one character, a search would abuse."""
    workshop, key = bench.workshop, bench.system.budget_key
    now = workshop.judge(_less(bench.keys, ["allow"]))
    picks = workshop.picks(now)
    kinds = {look_up("kind", each, {e.kind: e.kind for e in picks}) for each in keep}
    kept = [each for each in picks if each.kind in kinds]
    if budget is not None:
        within("budget", budget, 0, MAX_NUMBER)
    if key is not None:
        return _made_afresh(workshop, now, key, budget), Limits(kept)
    if budget is None:
        return now, Limits(kept)
    if not now.budgets or (first := now.budgets[0]).left is None:
        raise FieldError("budget", f"{bench.name} is not built on points")
    if budget > (most := first.spent + first.left):
        raise FieldError("budget", f"the rules give {most} {first.name}; house rules can give more")
    return now, Limits(kept, {first.name: budget})


def _made_afresh(workshop: Workshop, now: Verdict, key: str, budget: int | None) -> Verdict:
    """What it has earned is part of its budget, and must not come on top of that as well."""
    keys, shop = now.draft.keys, workshop.system.advancement
    if budget is None:
        budget = workshop.judge(_less(keys, [key])).budgets[0].spent
        budget += shop().prospects(now.draft.file, workshop.game).left if shop else 0
    return workshop.judge(_less(keys, shop().account_keys if shop else ()) | {key: budget})


def _less(keys: Document, unwanted: Sequence[str]) -> Document:
    return {key: each for key, each in keys.items() if key not in unwanted}


def _warn(study: Study, bench: Bench, best: Verdict, wins: Figure, is_cut_short: bool) -> None:
    if not best.budgets:
        study.warn(f"No points bind {bench.name}, so its numbers are left as they are.")
    if bench.keys.get("allow"):
        study.warn("What the game master allowed the starting build is not allowed to this one.")
    if is_lopsided(wins):
        study.warn(
            f"So near to {round(wins.value):.0%}, wins hardly tell builds apart, and the search"
            " went by their share of the damage. Try foes that are a closer match for the result."
        )
    if is_cut_short:
        study.warn("The search used all of its rounds, and more might find a better build.")
    effects.warn_of_unspent_points(study, Bench(bench.matches, best.draft.keys))


def _headline(before: Figure, after: Figure, difference: Figure, rounds: int) -> str:
    if difference.low == difference.high:
        return f"No better build was found than the starting one, which wins {number(before)}."
    figures = f"{number(after)} on fresh dice, and the starting build {number(before)}"
    noise = ", which is within noise" * difference.is_noise
    searched = f"{rounds} round{'s' * (rounds > 1)}"
    return f"After {searched}, the best build wins {figures}: {in_full(difference)}{noise}."


def _wins(sample: Sample, foes: list[str]) -> Table:
    rows: list[list[Cell]] = [
        [name, sample.figure(i, WIN), sample.figure(i + 1, WIN), sample.difference(i, i + 1, WIN)]
        for name, i in zip(foes, count(0, 2))
    ]
    note = "These dice had no part in the search."
    return Table("Chance to win", ["Against", "Starting build", "Best build", "Gain"], rows, note)


def _build(bench: Bench, best: Verdict) -> Table:
    def amount(holding: Move | None) -> Cell:
        if holding is None:
            return None
        return "yes" if holding.verb == DROP else str(holding.rank + 1)

    workshop = bench.workshop
    old, new = holdings(workshop, workshop.judge(bench.keys)), holdings(workshop, best)
    kinds = [each.kind for each in workshop.picks(best)]
    things = sorted(old | new, key=lambda each: [*kinds, each[0]].index(each[0]))
    rows = [[*each, amount(old.get(each)), amount(new.get(each))] for each in things]
    return Table("The builds", ["Kind", "Choice", "Starting", "Best"], rows)


def _budgets(best: Verdict, limits: Limits) -> list[Table]:
    rows: list[list[Cell]] = [[n, best.spent[n], left] for n, left in limits.left(best).items()]
    note = "What is left buys nothing that was found to help here." * any(row[2] for row in rows)
    return [Table("What it spends", ["Budget", "Spent", "Left"], rows, note)] * bool(rows)


def _chart(sample: Sample, foes: list[str]) -> Chart:
    series = [
        Series(name, [sample.figure(2 * place + offset, WIN) for place in range(len(foes))])
        for offset, name in enumerate(["Starting build", "Best build"])
    ]
    return Chart("bars", "Chance to win", foes, series)


def _file(bench: Bench, keys: Document, game_file: str | None) -> str:
    """Its house rules are written into it, since they may have come from several places."""
    document = tomlkit.document()
    document.add(
        tomlkit.comment(f"The best that `rulewright optimise` found against {bench.foes}.")
    )
    for key, value in (
        {"system": game_file or bench.system.reference, "name": bench.name} | keys
    ).items():
        document[key] = inline(value)
    if rules := named_rules(bench.encounters[0]):
        document["rules"] = rules
    return tomlkit.dumps(document)
