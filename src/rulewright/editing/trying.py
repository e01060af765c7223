"""Playing a file that has not been saved: an encounter's odds, and what a house rule changes."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from rulewright.analysis.estimates import Estimate, proportion
from rulewright.analysis.workers import in_batches
from rulewright.editing.reviews import Unsaved
from rulewright.editing.values import Place, field_at, with_value
from rulewright.errors import InputError, about
from rulewright.files.documents import Document, as_if_saved, parse, read
from rulewright.files.encounters import Encounter, load_encounter, parse_encounter
from rulewright.lab import measures
from rulewright.lab.changes.applying import change
from rulewright.lab.changes.syntax import Change
from rulewright.lab.trials import Fights

_GLANCE_FIGHTS = 10_000
_GLANCE_SECONDS = 0.8


@dataclass(frozen=True)
class Glance:
    fights: int
    wins: dict[str, Estimate]
    deaths: dict[str, Estimate]  # that at least one of the side dies
    no_winner: Estimate


def glance(unsaved: Unsaved) -> Glance:
    """Always over the same dice, so that what moves the odds is the change and not luck."""
    with as_if_saved(unsaved.path, unsaved.document):
        trial = Fights(load_encounter(unsaved.path))
    totals, fights, started = dict.fromkeys(trial.measures(), 0), 0, perf_counter()
    for batch, columns, _ in in_batches(trial.prepare(0), range(_GLANCE_FIGHTS)):
        fights = batch.stop
        for measure, column in zip(totals, columns, strict=True):
            totals[measure] += sum(column)
        if perf_counter() - started > _GLANCE_SECONDS:
            break
    sides = trial.encounter.lineup.sides
    return Glance(
        fights,
        {side: proportion(totals[measures.win(side)], fights) for side in sides},
        {side: proportion(totals[measures.death(side)], fights) for side in sides},
        proportion(totals[measures.NO_WINNER], fights),
    )


@dataclass(frozen=True)
class Trial:
    """One entry of some house rules, to be tried in an encounter or else in the template's."""

    rules: Unsaved
    place: Place
    encounter: Path | None = None
    holder: str | None = None  # a side or a combatant that is given it

    def loaded(self, document: Document) -> Encounter:
        path = self.rules.path
        with as_if_saved(path, document):
            if self.encounter is not None:
                return load_encounter(self.encounter, path)
            system = self.rules.system
            sample = parse(system.template("encounter", "")) | {"system": system.reference}
            return parse_encounter(sample, rules=path)

    def without_and_with(self) -> tuple[Encounter, Encounter]:
        """Without is as it was last saved; or if it is the same there, with no such entry."""
        root, document = self.rules.root, self.rules.document
        saved = None
        with suppress(InputError):
            saved = field_at(root, read(self.rules.path), self.place)[1]
        earlier = None if saved == field_at(root, document, self.place)[1] else saved
        after = self._given(self.loaded(document))
        try:
            with about("without it"):
                before = self._given(self.loaded(with_value(root, document, self.place, earlier)))
        except InputError:
            if not is_a_rule(self.rules, self.place):
                raise
            before = change(after, Change(("rules", "off"), "+=", self.place[-1]))  # it is in use
        return before, after

    def _given(self, encounter: Encounter) -> Encounter:
        """Whatever it costs, since the question is what it does."""
        if self.holder is None:
            return encounter
        changes = [Change((self.holder, str(self.place[0])), "+=", self.place[-1])]
        if "allow" in encounter.system.character_file.known_keys():
            changes.append(Change((self.holder, "allow"), "=", True))
        return change(encounter, changes)


def is_a_rule(rules: Unsaved, place: Place) -> bool:
    """As a feat or a condition is."""
    return "when" in field_at(rules.root, rules.document, place)[0].fields


def holders(trial: Trial) -> list[str]:
    document = trial.loaded(trial.rules.document).document
    names = [(side, *side["member"]) for side in document["side"]]
    return list(dict.fromkeys(each["name"] for side in names for each in side))
