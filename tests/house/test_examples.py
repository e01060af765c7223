"""Each example against odds worked out by hand.

Unless a test changes them, the hero hits on 9 or more, which is 12 faces, for 1d8+2, whose mean is
13/2. A 20 doubles that, so it counts as two faces.
"""

from fractions import Fraction

import pytest

import rulewright
from tests.house.staging import EXAMPLES, options
from tests.segment.staging import built, dummy, encounter, hero, weapon

FACE = Fraction(1, 20)
MEAN = Fraction(13, 2)


def example(name):
    return str(EXAMPLES / f"{name}.toml")


def solved(name, first, second):
    rules = [example(name), {"rulings": {"fumble-effect": "miss"}}]
    return rulewright.solve(encounter(first, second, rules=rules))


def test_gritty():
    attack = options(example("gritty"), hero(conditions="pained"), dummy(body=7))["sword"]
    assert (attack.hit, attack.critical, attack.damage) == (8 * FACE, 0, 8 * FACE * MEAN)
    assert attack.kill == 8 * FACE * Fraction(
        4, 8
    )  # 0 Body is death, and 5 to 8 on the die does it


def test_narrow_modifiers():
    strong = built(abilities={"strength": 18, "dexterity": 12}, weapon="long sword")
    attack = options(example("narrow-modifiers"), strong, dummy())["long sword"]
    assert attack.hit == 7 * FACE  # +0, where 12 would give +1
    assert attack.damage == 8 * FACE * (Fraction(9, 2) + 3)  # where 18 would give +4


def test_armory():
    swordsman = built(weapon="falchion", attack={"falchion": 1})
    elf = built(name="Elf", armor="elven chain", skills={"dodge": 0, "body": 20})
    attack = options(example("armory"), swordsman, elf)["falchion"]
    assert (attack.hit, attack.critical) == (12 * FACE, 3 * FACE)
    # Past Absorption 4, 2d4 leaves (4 + 6 + 6 + 4) / 16, and twice 2d4 leaves 10 - 4.
    assert attack.losses["Body"].mean == 9 * FACE * Fraction(20, 16) + 3 * FACE * 6


@pytest.mark.parametrize(("lost", "faces"), [(6, 12), (7, 14)])
def test_cornered(lost, faces):
    cornered = hero(body=13, body_lost=lost, feats="Cornered")
    assert options(example("cornered"), cornered, dummy())["sword"].hit == faces * FACE


def test_power_attack():
    strong = hero(abilities={"strength": 13}, feats={"name": "Power Attack", "ranks": 2})
    found = options(example("power-attack"), strong, dummy())
    assert found["sword"].damage == 13 * FACE * MEAN
    assert found["sword, Power Attack"].hit == 10 * FACE
    assert found["sword, Power Attack"].damage == 11 * FACE * (MEAN + 6)


def test_undead():
    paladin = hero(abilities={"virtue": 12}, feats={"name": "Smite", "ranks": 2})
    found = options(example("undead"), paladin, {"like": "Skeleton Knight"})
    assert found["sword, Smite"].damage == 15 * FACE * (MEAN + 7)  # Armor Class 12
    assert "sword, Smite" not in options(example("undead"), paladin, dummy())
    faithless = paladin | {"abilities": {"virtue": 11}}
    assert "sword, Smite" not in options(example("undead"), faithless, {"like": "Skeleton"})


def test_lucky():
    attack = options(example("lucky"), hero(feats="Lucky"), dummy())["sword, Lucky"]
    assert (attack.hit, attack.critical) == (1 - (8 * FACE) ** 2, FACE + 8 * FACE * FACE)


@pytest.mark.parametrize(("absorption", "plain_hit"), [(0, Fraction(76, 8)), (1, MEAN)])
def test_keen_edge(absorption, plain_hit):
    """Half as much again as 3 to 10, rounded down, is 4, 6, 7, 9, 10, 12, 13 and 15."""
    duellist = hero(weapon=weapon(name="long sword"), feats="Keen Edge")
    attack = options(example("keen-edge"), duellist, dummy(absorption=absorption))["long sword"]
    critical_hit = MEAN * (2 if absorption else 3)
    assert attack.critical == 3 * FACE
    assert attack.damage == 9 * FACE * plain_hit + 3 * FACE * critical_hit


def test_burning():
    """The hero has one blow, which no Body is lost to, before it is felled on segment 59."""
    arsonist = hero(weapon=weapon(damage="1", initiative=30), feats="Flaming Blade", body=1)
    arsonist["armor_class"] = -50
    executioner = dummy(body=6, absorption=2, weapon=weapon(initiative=59))
    rules = [example("burning"), {"off": "core.fumble"}]
    solution = rulewright.solve(encounter(arsonist, executioner, rules=rules))
    # A hit, a Dodge check at +1 that fails on 11 faces, and 6 or more on two d4.
    assert solution.wins["Side 0"] == pytest.approx(12 / 20 * 11 / 20 * 6 / 16)


def test_riposte():
    """Only the hero gets round to a blow of its own, and one hit fells either."""
    waiting = dummy(body=1, feats="Riposte", weapon=weapon(initiative=300))
    solution = solved("riposte", hero(body=1, weapon=weapon(initiative=10)), waiting)
    answered = 4 / 20 * 10 / 20  # a miss on 1 to 4, and an answer that hits on 11
    assert solution.wins["Side 1"] == pytest.approx(answered / (answered + 12 / 20))


def test_second_wind():
    """The hero rests until segment 4, and lives to strike on 14 only if 8 Dodge came back."""
    sure = {"accuracy": 100, "initiative": 10}
    winded = hero(body=1, dodge=12, dodge_lost=12, feats="Second Wind")
    winded["weapon"] = weapon(**sure)
    foe = hero(name="Foe", body=1, weapon=weapon(damage="8", **sure))
    rules = [example("second-wind"), {"off": ["core.fumble", "core.critical-hit"]}]
    solution = rulewright.solve(encounter(winded, foe, rules=rules))
    assert solution.wins["Side 0"] == pytest.approx(15 / 36)


def test_the_crypt_brings_every_one_of_its_feats_into_play():
    crypt = rulewright.load_encounter(example("crypt"))
    stories = [rulewright.narrate(crypt, seed=1, number=number) for number in range(20)]
    log = "".join(map(str, stories))
    for feat in (
        "Smite",
        "Keen Edge",
        "Second Wind",
        "Cornered",
        "Power Attack",
        "Lucky",
        "Riposte",
    ):
        assert feat in log
    assert "is burning" in log


def test_simulation_follows_the_same_rules(fights_to_sample):
    fight = encounter(
        hero(body=1, weapon=weapon(initiative=10)),
        dummy(body=1, feats="Riposte"),
        rules=[example("riposte"), {"rulings": {"fumble-effect": "miss"}}],
    )
    share = rulewright.simulate(fight, fights_to_sample, seed=1).win_rate["Side 1"].value
    assert share == pytest.approx(1 / 7, abs=1.5 / fights_to_sample**0.5)
