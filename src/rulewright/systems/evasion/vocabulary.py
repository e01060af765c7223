"""What this game's house rules can say, besides what those of any game of rounds can."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from rulewright.engine.game import Game
from rulewright.engine.rounds.vocabulary import vocabulary_for
from rulewright.systems.evasion.book import ATTRIBUTES
from rulewright.systems.evasion.pools import EVASION, HIT_POINTS
from rulewright.systems.evasion.sheet import Character


def _numbers(_game: Game) -> dict[str, Callable[[Character], int]]:
    scores = {name: partial(_score, name) for name in ATTRIBUTES}
    modifiers = {f"{name} modifier": partial(_modifier, name) for name in ATTRIBUTES}
    skills = {"level": attrgetter("level"), "first aid": attrgetter("first_aid.value")}
    return {**skills, **scores, **modifiers}


def _score(attribute: str, character: Character) -> int:
    return character.scores[attribute]


def _modifier(attribute: str, character: Character) -> int:
    return character.modifiers[attribute]


VOCABULARY = vocabulary_for([EVASION, HIT_POINTS], _numbers)
