"""The keys that every fighter's file has, as parts of a character and lines of its sheet."""

from collections.abc import Iterable

from rulewright.engine.effects import Effect
from rulewright.engine.game import Game
from rulewright.engine.rounds.condition import Condition
from rulewright.engine.rounds.gauge import Gauge
from rulewright.engine.rounds.profile import Baggage, Profile
from rulewright.engine.rounds.schema import FighterFile
from rulewright.engine.rule import Rule
from rulewright.engine.schema import respelt
from rulewright.engine.sheet_lines import SheetLine
from rulewright.engine.state import NEVER
from rulewright.engine.written.house_rules import rules_of
from rulewright.errors import Problems
from rulewright.names import look_up


def conditions_of(game: Game) -> dict[str, Condition]:
    return {rule.name: rule for rule in game.rules.values() if isinstance(rule, Condition)}


def in_force(game: Game, kind: str, names: Iterable[str]) -> list[Rule]:
    """The rules of that kind with these names, less any that are switched off."""
    known, found = rules_of(game, kind), []
    with Problems() as problems:
        for name in names:
            with problems.about(f"{kind}s"):
                found.append(look_up(kind, name, known))
    return [rule for rule in found if rule.id not in game.off]


def baggage_of(file: FighterFile, game: Game, gauges: Iterable[Gauge]) -> Baggage:
    effects: dict[Rule, Effect] = {}
    with Problems() as problems:
        for each in file.conditions:
            with problems.about("conditions"):
                rule = look_up("condition", each.name, conditions_of(game))
                effects[rule] = Effect(rule, value=each.value, expires=each.rounds or NEVER)
        with problems.about("lost"):
            lost = respelt("pool", file.lost, [each.name for each in [*gauges, *game.reserves]])
    return Baggage(lost, [each for rule, each in effects.items() if rule.id not in game.off])


def feat_lines(profile: Profile) -> list[SheetLine]:
    feats = profile.feats
    return [
        SheetLine(each.name, feats.count(each), note=each.text) for each in dict.fromkeys(feats)
    ]
