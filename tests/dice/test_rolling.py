"""What a roll shows, and that rolls come up as often as the odds say."""

from collections import Counter
from itertools import count
from math import sqrt

import pytest

from rulewright import odds, roll, rolls
from rulewright.dice.mixer import face, mix


def seed_showing(sides, faces):
    """A seed with which the first dice fall so."""
    return next(
        seed
        for seed in count()
        if all(face(mix(seed, 0), index, sides) == each for index, each in enumerate(faces))
    )


@pytest.mark.parametrize(
    ("expression", "dialect", "sides", "faces", "working"),
    [
        ("3d6+10", None, 6, [4, 4, 1], "3d6 (4, 4, 1) + 10 = 19"),
        ("4d6kh3", None, 6, [5, 1, 3, 6], "4d6kh3 (5, 1 dropped, 3, 6) = 14"),
        ("2d6r1", "roll20", 6, [1, 4, 1, 2], "2d6r1 (1 rerolled, 4, 1 rerolled, 2) = 6"),
        ("2d6r1", "foundry", 6, [1, 4, 1], "2d6r1 (1 rerolled, 4, 1) = 5"),
        ("2d6!", None, 6, [6, 2, 6, 3], "2d6! (6!, 2, 6!, 3) = 17"),
        ("2d6!!", None, 6, [6, 2, 6, 3], "2d6!! (6!+6!+3=15, 2) = 17"),
        ("1d6!p", None, 6, [6, 6, 1], "1d6!p (6!, 6->5!, 1->0) = 11"),
        ("2d6min3", None, 6, [1, 5], "2d6min3 (1->3, 5) = 8"),
        ("3d6>5f1", None, 6, [5, 1, 3], "3d6>5f1 (5 success, 1 failure, 3) = 0"),
        ("2d6cs6sd", "roll20", 6, [2, 6], "2d6cs6sd (6 critical, 2) = 8"),
        ("{1d6+1, 4}kh1", None, 6, [2], "{1d6 (2) + 1 = 3 dropped, 4}kh1 = 4"),
        ("1d6[Fire]/2", None, 6, [3], "1d6 (3)[Fire] / 2 = 1.5"),
        ("1d20+1 adv", "avrae", 20, [3, 17], "2d20kh1 (3 dropped, 17) + 1 = 18"),
    ],
)
def test_a_roll_shows_each_die(expression, dialect, sides, faces, working):
    assert str(roll(expression, dialect, seed_showing(sides, faces))) == working


def test_counting_with_no_target_counts_the_highest_face():
    assert roll("8d4cs", "foundry", seed_showing(4, [4, 4, 4, 1, 2, 3, 1, 2])).total == 3
    assert odds("8d4cs", "foundry").mean == 2


def test_the_dice_of_a_dropped_member_are_not_kept():
    dice = roll("{2d6, 1d6}kl1", seed=seed_showing(6, [3, 4, 2])).dice
    assert [(die.value, die.kept) for die in dice] == [(3, False), (4, False), (2, True)]


def test_a_seed_gives_the_published_splitmix64_stream():
    """So compiled and interpreted builds, which both run this, roll alike."""
    assert mix(1234567, 0) == 6457827717110365317
    key = mix(1234567, 0)
    assert roll("9d1000", seed=1234567).total == sum(mix(key, i) % 1000 + 1 for i in range(9))


def test_rolls_without_a_seed_differ():
    assert len({roll("1d1000000").total for _ in range(10)}) > 1


@pytest.mark.parametrize(
    ("expression", "dialect"),
    [
        ("4d6!k3", "roll20"),
        ("3d6r<2!>5dl1", "roll20"),
        ("3d4!p>3>3f0", "roll20"),
        ("3d4!!3!!4k2", "roll20"),
        ("{2d4!+2d6r1+1}k3>4", "roll20"),
        ("4d6kh2r<4", "foundry"),
        ("3d6x2>=5xo1dh", "foundry"),
        ("(1d3)d(1d3+1)xkl2", "foundry"),
        ("{2d4x, 1d8rr1, 3}dlodd", "foundry"),
        ("4d6rol1rol2kh3", "avrae"),
        ("3d4eh2", "avrae"),
        ("3d6el1pl1", "avrae"),
        ("5d6kh1kl1k3ra>4", "avrae"),
        ("2d%e>70mi20/7", "avrae"),
    ],
)
def test_rolls_come_up_as_often_as_the_odds_say(expression, dialect):
    times = 4_000
    seen = Counter(each.total for each in rolls(expression, times, dialect, seed=7))
    exact = odds(expression, dialect)
    assert set(seen) <= set(exact.totals)
    so_far = 0
    for total in sorted(seen):
        so_far += seen[total]
        # Kolmogorov-Smirnov: fair rolls stray this far less than once in 1,000 seeds.
        assert abs(so_far / times - exact.at_most(total)) < 1.95 / sqrt(times)
