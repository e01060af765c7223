"""Exact odds that were worked out apart from the program."""

from fractions import Fraction

from rulewright.engine.answerers.enumerated import outcomes
from rulewright.engine.combatant import DEAD
from rulewright.systems.combo.dying import linger
from tests.combo.staging import (
    act,
    ailments,
    dummy,
    hero,
    new_turn,
    order,
    placed,
    stage,
    swordsman,
    using,
)


def odds(who, verb, foe, view=None):
    def play():
        order(who, verb, foe).action.do(order(who, verb, foe))
        return view() if view else (foe.wounds, foe.is_standing)

    return {result: str(chance) for result, chance in outcomes(who.fight, play).chances.items()}


def test_one_attack():
    who, foe = stage(hero(), dummy(defenses={}))
    assert odds(who, "attack", foe) == {(0, True): "3/4", (1, True): "5/32", (1, False): "3/32"}
    who, foe = stage(hero(), dummy(defenses={}), rulings={"kill-threshold": "exceed"})
    assert odds(who, "attack", foe) == {(0, True): "3/4", (1, True): "3/16", (1, False): "1/16"}


def test_two_mighty_attacks_against_one_dodge():
    keys = using(
        "Attack",
        "Extra Attack",
        "Mighty Strike",
        skills={"Weapon Skill": 4},
        abilities={"strength": 4},
    )
    who, foe = stage(keys, dummy(toughness=13, defenses={}, modifiers={"Reflex": 2}))
    standing = {(0, True): "11/32", (1, True): "25/72", (2, True): "25/288"}
    assert odds(who, "Go", foe) == standing | {(1, False): "5/36", (2, False): "1/12"}


def test_a_dagger_and_a_punch():
    keys = using("Attack", "Punch", weapons="dagger", skills={"Weapon Skill": 2})
    who, foe = stage(keys, swordsman(skills={"Weapon Skill": 2}))
    assert odds(who, "Go", foe) == {(0, True): "53/108", (1, True): "43/108", (2, True): "1/9"}


def test_a_throw_into_a_wall():
    keys = using("Grab", "Throw", skills={"Wrestle": 4}, abilities={"strength": 4})
    who, foe = placed(keys, dummy(modifiers={"Acrobatics": 2}), 0, walls=[[2, 0]])
    assert odds(who, "Go", foe) == {(0, True): "5/18", (1, True): "13/27", (1, False): "13/54"}
    failed = odds(who, "Go", foe, lambda: "prone" in ailments(foe))
    assert failed[True] == "65/108"


def test_dying_unaided():
    who, foe = stage(hero(), dummy())
    act(who, "attack", foe, to_hit=[4], damage=[8])
    dies = Fraction(1)
    for _ in range(2):
        before = foe.fight.snapshot().key()

        def turn(before=before):
            linger(foe)
            return "same" if foe.fight.snapshot().key() == before else "stable" in ailments(foe)

        chances = outcomes(foe.fight, turn).chances
        dies *= chances[False] / (1 - chances["same"])
        new_turn(foe, stabilizing=[1], fortitude=[1])
    assert (foe.fate, dies) == (DEAD, Fraction(90, 119))
