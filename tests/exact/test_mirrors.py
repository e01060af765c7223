"""No feat favours a side: two fighters who are alike win equally often."""

import pytest

from rulewright import TooLarge, solve
from rulewright.errors import Problems
from rulewright.systems import load_system
from rulewright.systems.segment.feat import feats_of
from tests.exact.duels import duel, needs_compiling

FEATS = {feat.name: feat for feat in feats_of(load_system("segment").game([], Problems()))}
# One of each sort. The others add timers and counters that take longer to solve than CI has.
LEARNED = [
    FEATS[name]
    for name in (
        *("Bladedance", "Cat Style", "Cleave", "Combat Reflexes", "Deathblow", "Feint"),
        *("Gamblers Strike", "Initiative", "Kia", "Precise Shot", "Rage", "Throw"),
        *("Two-handed farewell", "Vital Strike", "Way of Earth", "Way of Fire"),
    )
]
# These change a simultaneous attack, or its order, and so could favour whoever is listed first.
IN_SHORT_DUELS_TOO = [
    FEATS[name]
    for name in ("Back Swing", "Disarm", "Dominguez Double-Dive", "Leg Slash", "Stay the Hand")
]

SLIGHT = {"armor_class": 12, "dodge": 0, "body": 2, "absorption": 1}
STURDY = {"skills": {"body": 2, "dodge": 1, "defense": 2}, "armor": "leather"}
# These give each step so many outcomes that sturdy fighters are past what `solve` allows.
SEVERAL_ATTACKS_AT_ONCE = ["Bladedance", "Two-handed farewell"]
LIGHT = {"armor_class": 12, "dodge": 1, "body": 5, "absorption": 1}
# What a feat needs in hand to come into play, if a long sword will not do.
GEAR = {
    "Dominguez Double-Dive": {"weapon": "short sword", "off_hand": "dagger"},
    "Precise Shot": {"weapon": "short bow"},
    "Throw": {"weapon": "hand"},
    "Two-handed farewell": {"weapon": "short sword", "off_hand": "dagger"},
}


def assert_mirror_is_fair(feat, build, **keys):
    gear = GEAR.get(feat.name, {"weapon": "long sword"})
    feats = [*feat.needs, feat.name]
    fighter = build | gear | {"attack": {gear["weapon"]: 3}, "feats": feats}
    solution = solve(duel("segment", fighter, fighter, **keys))
    assert solution.wins["Red"] == pytest.approx(solution.wins["Blue"], abs=1e-9)
    assert solution.wins["Red"] > 0.1
    assert solution.cut_off < 2e-9
    assert sum(solution.wins.values()) + solution.draw + solution.cut_off == pytest.approx(1)


@pytest.mark.parametrize("feat", LEARNED + IN_SHORT_DUELS_TOO, ids=lambda feat: feat.id)
def test_a_short_mirrored_duel_is_fair(feat):
    assert_mirror_is_fair(feat, SLIGHT, rulings={"fumble-effect": "miss"})


@needs_compiling
@pytest.mark.parametrize("feat", LEARNED, ids=lambda feat: feat.id)
def test_an_ordinary_mirrored_duel_is_solved_and_fair(feat):
    if feat.name in SEVERAL_ATTACKS_AT_ONCE:
        assert_mirror_is_fair(feat, LIGHT, rulings={"fumble-effect": "miss"})
    else:
        assert_mirror_is_fair(feat, STURDY)


@needs_compiling
def test_a_duel_that_is_too_much_work_is_refused_long_before_the_work_is_used_up():
    dancer = STURDY | {"weapon": "long sword", "feats": "Bladedance"}
    used = []
    with pytest.raises(TooLarge):
        solve(duel("segment", dancer, dancer), progress=used.append)
    assert max(used) < 0.25
