"""Random characters, which between them bring every rule into play."""

from functools import cache
from random import Random
from typing import Any

from rulewright.engine.game import Game
from rulewright.systems.segment.aims import AIMS
from rulewright.systems.segment.book import ABILITIES, BOOK, DAMAGE_TYPES, SIZES
from rulewright.systems.segment.condition import conditions_of
from rulewright.systems.segment.equipment import Weapon, tables_of
from rulewright.systems.segment.feat import HAND, feats_of
from rulewright.systems.segment.house.amend import amend
from rulewright.systems.segment.skills import SKILLS


def sample(random: Random) -> dict[str, Any]:
    game = _standard_game()
    tables = tables_of(game)
    size = random.choices(range(len(SIZES)), weights=[1, 2, 10, 2, 1])[0]
    usable = [weapon for weapon in tables.weapons.values() if weapon.hands(size) <= 2]
    weapon = random.choice(usable)
    file: dict[str, Any] = {
        "size": SIZES[size],
        "abilities": {ability: random.randint(9, 18) for ability in ABILITIES},
        "skills": {skill: random.randint(1, 3) for skill in SKILLS if skill != "ironskin"},
        "attack": {weapon.name: random.randint(0, 7), "hand": random.randint(1, 4)},
        "weapon": {"name": weapon.name},
        "carries": [each.name for each in random.sample(usable, random.randint(0, 2))],
        "feats": _feats(random, weapon),
        "holding": random.random() < 0.2,
    }
    one_handed = [each.name for each in usable if each.hands(size) == 1]
    if weapon.name in one_handed:
        file |= random.choice(
            [
                {},
                {"off_hand": random.choice(one_handed)},
                {"shield": random.choice(list(tables.shields))},
            ]
        )
    occasional = {
        "armor": random.choice(list(tables.armor)),
        "aim": random.choice(list(AIMS)),
        "conditions": [_condition(random, "name")],
        "falls": random.choice([10, 20]),
    }
    file |= {key: value for key, value in occasional.items() if random.random() < 0.2}
    if random.random() < 0.2:
        file["weapon"]["damage_type"] = random.choice(DAMAGE_TYPES)
        file["weapon"]["on_hit"] = [
            _condition(random, "condition"),
            {"poison": "1d4", "check": "body"},
        ]
    return file


@cache
def _standard_game() -> Game:
    game = Game(BOOK)
    amend(game, [])
    return game


def _feats(random: Random, weapon: Weapon) -> list[dict[str, Any]]:
    open_to_it = [
        feat
        for feat in feats_of(_standard_game())
        if not feat.innate
        and (feat.weapons is None or feat.weapons is HAND or feat.weapons.fits(weapon))
    ]
    chosen = random.sample(sorted(open_to_it, key=lambda feat: feat.id), random.randint(0, 5))
    needed = {name for feat in chosen for name in feat.needs}
    chosen += [feat for feat in open_to_it if feat.name in needed and feat not in chosen]
    return [
        {
            "name": feat.name,
            "ranks": random.randint(1, 1 if feat.requirement else min(feat.max_ranks, 3)),
        }
        | ({} if feat.weapons in (None, HAND) else {"weapon": weapon.name})
        for feat in chosen
    ]


def _condition(random: Random, key: str) -> dict[str, Any]:
    conditions = [
        each.original for each in conditions_of(_standard_game()) if not each.needs_another
    ]
    condition = random.choice(sorted(conditions, key=lambda each: each.id))
    timed = {"segments": random.randint(1, 30)} if condition.takes_a_duration else {}
    return {key: condition.name, "value": random.randint(0, 1), **timed}
