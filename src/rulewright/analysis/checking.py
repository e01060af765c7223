"""Finding everything that is wrong with a file."""

from collections.abc import Callable
from itertools import cycle
from os import PathLike
from pathlib import Path
from random import Random

from rulewright.analysis.simulation import simulate
from rulewright.errors import RulewrightError, about
from rulewright.files.characters import load_creatures, load_sheet
from rulewright.files.documents import Document, read
from rulewright.files.encounters import Encounter, load_encounter, load_party, parse_encounter
from rulewright.files.games import load_game
from rulewright.files.house_rules import Named
from rulewright.files.kinds import kind_of

_TRIAL_COMBATANTS = 400
_TRIAL_CREATURES = 40


def check(path: str | PathLike[str], rules: Named = ()) -> list[str]:
    """The problems of a file of any kind, and of the files that it names."""
    try:
        document = read(Path(path))
        with about(str(path)):
            kind = kind_of(document)
        if kind == "system":
            return [f"{path}: {each}" for each in _problems_of_a_game(Path(path), rules)]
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


def _problems_of_a_game(path: Path, rules: Named) -> list[str]:
    """It has its creatures fight, and some who have a little of everything."""
    system, random = load_game(path), Random(0)
    sides: list[Document] = [
        {"name": side, "member": [system.sample(random) | {"name": f"{side}{n}"} for n in range(8)]}
        for side in "AB"
    ]
    for name, side in zip(list(system.creatures)[:_TRIAL_CREATURES], cycle(sides)):
        side["member"].append({"like": name})
    return _problems_in_play(
        parse_encounter({"system": system.reference, "side": sides}, rules=rules)
    )


def _problems_in_play(encounter: Encounter) -> list[str]:
    """Some show only in a fight, such as reactions that never end."""
    try:
        simulate(encounter, max(1, _TRIAL_COMBATANTS // len(encounter.lineup.entrants)), seed=0)
    except RulewrightError as error:
        return [str(error)]
    return []
