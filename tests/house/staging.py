"""Fights under a house rule or two."""

from pathlib import Path

import rulewright
from tests.segment.staging import dummy, encounter, hero, stage

EXAMPLES = Path(__file__).parents[2] / "examples/house-rules"


def knack(**keys):
    """House rules with one feat, Knack, whose own dice are scripted as `knack`."""
    return {"feats": {"Knack": keys}}


def duel(rules, attacker=None, victim=None, knows="Knack"):
    """The hero, who has the feat, and a dummy."""
    return stage(hero(feats=knows, **attacker or {}), dummy(**victim or {}), rules=rules)


def ambushed(rules, victim=None, attacker=None):
    """The hero, and a foe who has the feat."""
    return stage(
        hero(**attacker or {}), hero(name="Foe", feats="Knack", **victim or {}), rules=rules
    )


def options(rules, attacker, victim):
    """The odds of each of the hero's ways to attack, by name."""
    odds = rulewright.action_odds(encounter(attacker, victim, rules=rules), "Hero")
    return {option.name: option for option in odds.options}
