"""`solve` against arithmetic, and `simulate` against both."""

from math import sqrt

import pytest

import rulewright
from tests.encounters.staging import pawn, setup, side
from tests.segment.staging import hero, weapon

# In plain, whoever of two pawns strikes first wins 1/2 + 1/8 + ... of the time.
FIRST = 2 / 3


def duellist(name, **changes):
    """For segment: it hits another half the time, every 8 segments, and one hit drops it."""
    arm = weapon(accuracy=3, **changes.pop("arm", {}))
    return hero(name=name, body=1, weapon=arm) | changes


def race(ours, theirs):
    """Our chance of being the only one to hit, when both strike together until someone does."""
    return ours * (1 - theirs) / (1 - (1 - ours) * (1 - theirs))


EVEN = race(0.5, 0.5)
HARMLESS = {"arm": {"initiative": 10_000}, "move": 0}
BOW = {"category": "missile", "range": 200}


def plain(us, them):
    return setup(us, them, system="plain")


def segment(us, them, **keys):
    return setup(us, them, rulings={"fumble-effect": "miss"}, **keys)


A, B = side("Us", pawn("A")), side("Them", pawn("B"))
ONE, TWO = side("Us", duellist("A")), side("Them", duellist("B"))
CASES = {
    "plain surprise": (plain(A, B | {"surprised": True}), 1 / 2 + FIRST / 2),
    "plain survival": (plain(A, B | {"victory": {"survive_until": 2}}), 1 / 2 + 1 / 8),
    # A must hit before the two who strike back do: 1/2 a round, and all miss 1/8 of rounds.
    "plain named foe": (
        plain(A | {"victory": {"drop": "B"}}, side("Them", pawn("B"), pawn("C"))),
        (1 / 2) / (1 - 1 / 8),
    ),
    "plain morale": (
        plain(A, side("Them", pawn("B", hit_points=2), morale={"health": "50%"})),
        FIRST,
    ),
    # B drops in round 1 or, after two misses, A faces both and then has the second strike on C.
    "plain reinforcement": (
        plain(A, side("Them", pawn("B"), pawn("C", arrives=2))),
        FIRST / 2 + 1 / 4 * (1 / 2) / (1 - 1 / 8) * (1 - FIRST),
    ),
    # One attack at +4, on segment 8, from which both count afresh.
    "surprise": (segment(ONE, TWO | {"surprised": True}), 0.7 + 0.3 * EVEN),
    "survival": (segment(ONE, TWO | {"victory": {"survive_until": 16}}), 1 / 4 + 1 / 16),
    # B, who arrives on segment 4, is set upon at once: the same duel, later.
    "late duel, cut short": (
        segment(ONE, side("Them", duellist("B", arrives=4), victory={"survive_until": 19})),
        1 / 4,
    ),
    # A also wins if both drop.
    "named foe": (segment(ONE | {"victory": {"drop": "B"}}, TWO), 0.5 / 0.75),
    "surrender": (
        segment(
            ONE, side("Them", duellist("B", body=50), morale={"health": "99%", "then": "surrender"})
        ),
        EVEN,
    ),
    "flight": (
        segment(ONE, side("Them", duellist("B", body=50), morale={"health": "99%"})),
        EVEN,
    ),
    "cover": (
        segment(ONE | {"at": [0, 0]}, TWO | {"at": [0, 1]}, map={"cover": [0, 1]}),
        race(0.4, 0.5),
    ),
    # 9 steps take 8 segments, and 15 through mud. So A strikes at 10, 18 and 26, or 15 and 23.
    **{
        name: (
            segment(
                ONE | {"at": [0, 0]},
                side("Them", duellist("B", at=[0, 10], **HARMLESS), victory={"survive_until": 26}),
                map={"drawing": f"{symbol}\n" * 11},
            ),
            chance,
        )
        for name, symbol, chance in [("corridor", ".", 7 / 8), ("mud", "~", 3 / 4)]
    },
    # The step round the wall puts the first shot off from segment 8 to 10.
    "wall": (
        segment(
            side("Us", duellist("A", at=[0, 0], arm=BOW)),
            side("Them", duellist("B", at=[0, 8], **HARMLESS), victory={"survive_until": 17}),
            map={"walls": [0, 1]},
        ),
        1 / 2,
    ),
}


@pytest.mark.parametrize(("encounter", "chance"), CASES.values(), ids=CASES)
def test_solve_and_simulate_give_what_arithmetic_does(encounter, chance, fights_to_sample):
    assert rulewright.solve(encounter).wins["Us"] == pytest.approx(chance)
    sampled = rulewright.simulate(encounter, fights_to_sample, seed=1).win_rate["Us"].value
    assert abs(sampled - chance) < 4 * sqrt(chance * (1 - chance) / fights_to_sample)
