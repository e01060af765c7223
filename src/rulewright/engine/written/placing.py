"""Finding the moment at which a part's deeds can see all that they need."""

from collections.abc import Sequence

from rulewright.engine.written.reading import Given, ReadPart
from rulewright.engine.written.vocabulary import Moment
from rulewright.errors import FieldError, InputError


def moment_for(read: ReadPart, deeds: list[Given], first: Sequence[Moment] = ()) -> Moment:
    """The one that the part names, or else the first that fits of `first` and the likely ones."""
    if read.named_moment is not None:
        if objection := objection_to(read.named_moment, read, deeds):
            raise InputError(objection)
        return read.named_moment
    for given in deeds:
        if read.needs(given.deed.unclear_with) or given.deed.needs_a_moment:
            raise FieldError("on", f"must say when {given.key} happens: {_moments_of(given, read)}")
    vocabulary = read.lexicon.vocabulary
    by_name = {each.name: each for each in vocabulary.moments}
    candidates = [*first, *(by_name[name] for name in vocabulary.likely)]
    for moment in candidates:
        if not objection_to(moment, read, deeds):
            return moment
    for moment in candidates:
        if all(set(moment.settings) & set(given.deed.ways) for given in deeds):
            raise InputError(objection_to(moment, read, deeds))
    raise InputError(
        f"{' and '.join(given.key for given in deeds)} cannot be done at one moment of play;"
        " put what should last in a condition that the rule applies for a time"
    )


def _moments_of(given: Given, read: ReadPart) -> str:
    moments = read.lexicon.vocabulary.moments
    return ", ".join(each.name for each in moments if given.setting_among(each.settings))


def objection_to(moment: Moment, read: ReadPart, deeds: list[Given]) -> str | None:
    for key, scope in read.opening.items():
        if unseen := scope.unseen_in(moment.settings[0]):
            return f"{key}: {unseen} is not known on {moment.name}"
    for given in deeds:
        if given.setting_among(moment.settings) is None:
            ways = [each for each in moment.settings if each in given.deed.ways]
            cause = f"{given.scope.unseen_in(ways[-1])} is not known" if ways else "cannot be done"
            return f"{given.key}: {cause} on {moment.name}"
    return None
