"""Finding the feats and conditions that a file names."""

from functools import cache

from rulewright.engine.game import Game
from rulewright.errors import InputError
from rulewright.names import fold, look_up
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.condition import Condition, conditions_of
from rulewright.systems.segment.feat import Feat, feats_of


def condition_named(game: Game, name: str, is_timed: bool = False) -> Condition:
    _refuse_if_missing(game, "condition", name)
    condition = look_up("condition", name, {each.name: each for each in conditions_of(game)})
    if condition.needs_another:
        raise InputError(f"{condition.name} can come only from a foe's grab, in play")
    if is_timed and not condition.original.takes_a_duration:
        raise InputError(f"{condition.name} keeps its own time, so it takes no segments")
    return condition.original


def feat_named(game: Game, name: str) -> Feat:
    _refuse_if_missing(game, "feat", name)
    feat = look_up("feat", name, {each.name: each for each in feats_of(game)})
    if feat.innate:
        raise InputError(f"everyone has {feat.name}, so it is not listed")
    return feat


def _refuse_if_missing(game: Game, kind: str, name: str) -> None:
    id = _inventory().get(fold(f"{kind}.{name}"))
    if id is not None and fold(id) not in map(fold, game.rules):
        raise InputError(
            f"the {kind} {name!r} is in the rules, but rulewright does not play it yet;"
            " house rules can supply it"
        )


@cache
def _inventory() -> dict[str, str]:
    return {fold(id): id for id in BOOK.table("inventory")}
