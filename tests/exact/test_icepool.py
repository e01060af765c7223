"""Duels written again from the rule texts, as chains that icepool solves in fractions."""

from typing import NamedTuple

import icepool
import pytest
from icepool import Die, d, d20

from rulewright import solve
from tests.exact.duels import duel, monster, plain


def test_a_plain_duel_between_unequals():
    def after_blows(red, blue, by_red, by_blue):
        return (red, 0) if by_red >= blue else (max(red - by_blue, 0), blue - by_red)

    def play_round(red, blue):
        if red == 0 or blue == 0:
            return red, blue
        desperate = 2 if red * 2 < 9 else 0
        by_red = (d20 + 3 + desperate >= 12).if_else(2 @ d(4), 0)
        by_blue = (d20 + 6 >= 15).if_else(d(6) - 1, 0)
        return icepool.map(after_blows, red, blue, by_red, by_blue)

    blue_left = Die([(9, 13)]).map(play_round, star=True, repeat="inf").marginals[1]
    red = plain(hit_points=9, armor_class=15, to_hit=3, damage="2d4", feats=["Desperate"])
    blue = plain(hit_points=13, armor_class=12, to_hit=6, damage="1d6-1")
    assert solve(duel("plain", red, blue)).wins["Red"] == pytest.approx(
        blue_left.probability(0), abs=1e-12
    )


class Numbers(NamedTuple):
    initiative: int
    accuracy: int
    die: int
    armor_class: int
    dodge: int
    body: int
    absorption: int

    def as_member(self):
        keys = self._asdict()
        return monster(damage=f"1d{keys.pop('die')}+1", **keys)


RED = Numbers(initiative=4, accuracy=5, die=3, armor_class=14, dodge=1, body=3, absorption=1)
BLUE = Numbers(initiative=8, accuracy=2, die=4, armor_class=11, dodge=2, body=3, absorption=0)


def attack(attacker, victim, wait):
    """The damage that is dealt over the next four segments, and the wait that is left."""

    def with_face(face):
        if face == 1:
            return 0, attacker.initiative + 4
        hits = face + attacker.accuracy >= victim.armor_class
        damage = (d(attacker.die) + 1) * (2 if face == 20 else 1 if hits else 0)
        return damage.map(lambda amount: (amount, attacker.initiative))

    return d20.map(with_face) if wait == 4 else Die([(0, wait - 4)])


def wounded(victim, dodge, body, damage):
    return max(dodge - damage, 0), body - max(damage - dodge - victim.absorption, 0)


def test_a_segment_duel_with_fumbles_criticals_and_ties():
    def four_segments(state):
        red, blue, red_wait, blue_wait = state

        def after(by_red, by_blue):
            new_red, new_blue = wounded(RED, *red, by_blue[0]), wounded(BLUE, *blue, by_red[0])
            if new_red[1] < 1 or new_blue[1] < 1:
                return (0, int(new_red[1] > 0)), (0, int(new_blue[1] > 0)), 0, 0
            return new_red, new_blue, by_red[1], by_blue[1]

        if red_wait == 0:
            return state
        blows = attack(RED, BLUE, red_wait), attack(BLUE, RED, blue_wait)
        return icepool.map(after, *blows, star=False)

    start = (RED.dodge, RED.body), (BLUE.dodge, BLUE.body), RED.initiative, BLUE.initiative
    end = Die([start]).map(four_segments, star=False, repeat="inf")
    standing = end.map(lambda state: (state[0][1], state[1][1]), star=False)
    solution = solve(duel("segment", RED.as_member(), BLUE.as_member()))
    assert [*solution.wins.values(), solution.draw] == pytest.approx(
        [standing.probability(each) for each in [(1, 0), (0, 1), (0, 0)]], abs=1e-12
    )
