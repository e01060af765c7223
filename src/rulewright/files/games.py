"""A user's own game as a system. It is known by what it says, and not by its name or its path."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from rulewright.engine.system import System
from rulewright.engine.written.house_rules import Source
from rulewright.engine.written.schema import HouseRulesFile
from rulewright.errors import InputError, Problems, about
from rulewright.files.bestiary import Bestiary
from rulewright.files.documents import Document, checked, find, read
from rulewright.systems import own_games


def is_game(document: Document) -> bool:
    """One that has yet to say `game` is told by its attack, so that it can be put right."""
    lacks_a_name = find(document, "system") is None and isinstance(find(document, "attack"), dict)
    return find(document, "game") is not None or lacks_a_name


def load_game(path: Path) -> System[Any, Any]:
    """It is read each time, so an edit is always seen."""
    document = read(path)
    with about(str(path)):
        if not is_game(document):
            raise InputError('this is no game, which begins with a line such as game = "Ironhold"')
        return parse_game(document)


def parse_game(document: Document) -> System[Any, Any]:
    return _game(json.dumps(document, default=str))


@lru_cache(maxsize=32)
def _game(text: str) -> System[Any, Any]:
    document = json.loads(text)
    system = own_games().define(document, checked)
    creatures = HouseRulesFile.model_construct(creatures=find(document, "creatures") or {})
    with Problems() as problems:
        Bestiary(system, system.game([], problems), [Source("", creatures)], problems)
    return system
