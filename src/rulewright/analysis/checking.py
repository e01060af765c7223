"""Finding everything that is wrong with a file."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from rulewright.analysis.simulation import simulate
from rulewright.errors import RulewrightError, about
from rulewright.files.characters import load_creatures, load_sheet
from rulewright.files.documents import read
from rulewright.files.encounters import Encounter, load_encounter, load_party
from rulewright.files.house_rules import Named
from rulewright.files.kinds import kind_of

_TRIAL_COMBATANTS = 400


def check(path: str | PathLike[str], rules: Named = ()) -> list[str]:
    """The problems of a file of any kind, and of the files that it names."""
    try:
        document = read(Path(path))
        with about(str(path)):
            kind = kind_of(document)
        if kind == "encounter":
            return [f"{path}: {each}" for each in _problems_in_play(load_encounter(path, rules))]
        loaders: dict[str, Callable[[str | PathLike[str], Named], object]] = {
            "character": load_sheet,
            "house-rules": load_creatures,
            "campaign": load_party,
        }
        loaders[kind](path, rules)
    except RulewrightError as error:
        return str(error).splitlines()
    return []


def _problems_in_play(encounter: Encounter) -> list[str]:
    """Some show only in a fight, such as reactions that never end."""
    try:
        simulate(encounter, max(1, _TRIAL_COMBATANTS // len(encounter.lineup.entrants)), seed=0)
    except RulewrightError as error:
        return [str(error)]
    return []
