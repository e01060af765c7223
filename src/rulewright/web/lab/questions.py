"""What the lab's page can ask of an encounter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import rulewright
from rulewright.web.lab import answers
from rulewright.web.lab.asking import (
    Ask,
    actor,
    another_encounter,
    changes,
    feat,
    its_file,
    later_encounters,
    number,
    one_of,
    side,
    source_of_feats,
    target,
    values,
    words,
)


@dataclass(frozen=True)
class Question:
    """`answer` takes an encounter, and what was read from each field under that field's key."""

    name: str
    about: str
    answer: Callable[..., Any]
    fields: dict[str, Ask]
    is_exact: bool = False  # so that it plays no fights, and gives no finding
    needs_combos: bool = False


_MEASURES = ["wins", "deaths", "dealt", "taken", "length"]

QUESTIONS = [
    Question(
        "Compare",
        "What a change does to the fight. Both are played over the same dice.",
        answers.compare,
        {"changes": changes, "other": another_encounter, "side": side},
    ),
    Question(
        "Sweep",
        "The fight as a value runs over a range: a curve, or with two values a heat map.",
        rulewright.sweep,
        {
            "across": values("Vary"),
            "down": values("And also", is_optional=True),
            "measure": one_of("Draw", lambda _: _MEASURES),
            "side": side,
        },
    ),
    Question(
        "Tune",
        "The number that makes the fight as hard as you want.",
        rulewright.tune,
        {
            "vary": values("Vary"),
            "win": number("Chance to win", 70, 100, "%"),
            "deaths": number("Most chance of a death", None, 100, "%"),
            "side": side,
        },
    ),
    Question(
        "Rank",
        "Feats, techniques or gear, by what each adds to one combatant's win rate.",
        answers.rank,
        {"name": actor, "kind": one_of("What", lambda each: each.kinds, "feats and the like")},
    ),
    Question(
        "Optimise",
        "A search for one combatant's strongest legal build, confirmed on fresh dice.",
        answers.optimise,
        {
            "file": its_file,
            "name": actor,
            "budget": number("Points, if not those it has", None, 100_000),
            "rounds": number("Most rounds of search", 20, 100),
        },
    ),
    Question(
        "Review",
        "One feat of this system: across ready builds and foes, beside others, and in pairs.",
        answers.review,
        {"source": source_of_feats, "feat": feat},
    ),
    Question(
        "A day",
        "Encounters in a row, with wounds, uses and rests carried over.",
        answers.day,
        {"then": later_encounters, "rest": words("Rest between them", "1 hour"), "side": side},
    ),
    Question(
        "Sensitivity",
        "The invented rulings and the tactics that sway the fight most.",
        rulewright.sensitivity,
        {
            "of": one_of("The chance of a", lambda _: ["win", "death"]),
            "only": one_of("Try", lambda _: ["rulings", "tactics"], "rulings and tactics"),
            "side": side,
        },
    ),
    Question(
        "Attack",
        "The exact odds of each way to attack, as the fight begins.",
        answers.attack,
        {"actor": actor, "target": target},
        is_exact=True,
    ),
    Question(
        "Combos",
        "Legal combos, by their exact chance to kill.",
        answers.combos,
        {"actor": actor, "target": target},
        is_exact=True,
        needs_combos=True,
    ),
]
