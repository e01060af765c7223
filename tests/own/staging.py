"""The smallest game, and fights in it."""

import tomllib

import pytest

from rulewright import testing
from rulewright.errors import InputError
from rulewright.files.games import parse_game

BASE = """
game = "Test"
stats = { skill = 5, guard = 15, grit = 0 }
health.hp = 20
attack = { roll = "1d20 + skill", at_least = "foe.guard" }
damage.roll = "1d8"
check = { roll = "1d20 + stat", at_least = "difficulty", difficulty = 10 }
"""
UNDER = 'attack = { roll = "3d6", at_most = "skill + 5" }\n'
POOL = 'attack = { roll = "(skill)d6cs>=5", at_least = 2 }\n'


def game(text=""):
    """A section of the text takes the place of the whole of that in the base."""
    return tomllib.loads(BASE) | tomllib.loads(text)


def duel(text="", mine=None, theirs=None, **keys):
    ann, bob = {"name": "Ann"} | (mine or {}), {"name": "Bob"} | (theirs or {})
    return testing.encounter(game(text), ann, bob, **keys)


def pair(text="", mine=None, theirs=None, **keys):
    fight = duel(text, mine, theirs, **keys).start()
    fight.listening = True
    return fight.combatants


def left(who):
    pools = [each.value for each in who.pools()]
    return pools[0] if len(pools) == 1 else tuple(pools)


def log(who):
    return [each.text for each in who.fight.events]


def refusal(text):
    with pytest.raises(InputError) as caught:
        parse_game(game(text))
    return str(caught.value)
