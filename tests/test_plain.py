"""The plain system, against the loop that it imitates."""

import random
import sys
from math import sqrt
from pathlib import Path

import pytest

import rulewright
from benchmarks import bare_loop
from rulewright.engine.answerers.scripted import scripted
from rulewright.files.documents import read

SKIRMISH = read(Path(__file__).parent.parent / "examples/plain/skirmish.toml")


def bare_fight():
    """The loop returns only its attacks, so the winner is read from its frame as it returns."""
    seen = {}
    sys.setprofile(
        lambda frame, event, _: frame.f_code.co_name == "fight" and seen.update(frame.f_locals)
    )
    try:
        attacks = bare_loop.fight()
    finally:
        sys.setprofile(None)
    return attacks, seen["side"]


def test_with_the_same_dice_it_is_the_same_fight_as_the_bare_loop(monkeypatch):
    dice, rolled = random.Random(1), {}

    def randint(low, high):
        rolled[high].append(dice.randint(low, high))
        return rolled[high][-1]

    monkeypatch.setattr(bare_loop, "randint", randint)
    for _ in range(50):
        rolled.update({20: [], 8: []})
        attacks, winner = bare_fight()
        fight = rulewright.parse_encounter(SKIRMISH).start()
        with scripted(fight, to_hit=rolled[20], damage=rolled[8]):
            fight.play(1_000)
        assert (fight.attacks, fight.winner) == (attacks, winner)


def test_with_its_own_dice_it_wins_as_often():
    random.seed(1)
    fights = 1_000
    theirs = sum(bare_fight()[1] == 0 for _ in range(fights))
    ours = rulewright.simulate(rulewright.parse_encounter(SKIRMISH), fights, seed=1).wins["Red"]
    assert abs(ours - theirs) < 4 * sqrt(fights / 2)


@pytest.mark.parametrize(("damage", "hits"), [([7, 4], False), ([7, 5], True)])
def test_desperate_adds_2_below_half_hit_points(damage, hits):
    red, blue = ({**side, "member": side["member"][0] | {"count": 1}} for side in SKIRMISH["side"])
    blue["member"]["feats"] = "Desperate"
    fight = rulewright.parse_encounter(SKIRMISH | {"side": [red, blue]}).start()
    with scripted(fight, to_hit=[10, 2, 10, 8], damage=damage + [1] * hits):
        fight.play(2)
    assert (fight.combatants[0].taken > 0) is hits
