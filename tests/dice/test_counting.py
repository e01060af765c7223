"""Exact odds against plain counting of every way that the dice can fall."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import ceil, floor, trunc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright import odds

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def counted(rule, *sides):
    falls = list(product(*(range(1, each + 1) for each in sides)))
    counts = Counter(rule(*fall) for fall in falls)
    return {total: Fraction(count, len(falls)) for total, count in counts.items()}


@pytest.mark.parametrize(
    ("expression", "dialect", "rule", "sides"),
    [
        ("1d4-1d6*2", None, lambda a, b: a - b * 2, [4, 6]),
        ("1d6/1d4+1d3/2", None, lambda a, b, c: Fraction(a, b) + Fraction(c, 2), [6, 4, 3]),
        ("(1d6-4)/2", "avrae", lambda a: trunc((a - 4) / 2), [6]),
        ("(1d6-4)//2", "avrae", lambda a: (a - 4) // 2, [6]),
        ("(1d6-4)%3", "avrae", lambda a: (a - 4) % 3, [6]),
        ("(1d6-4)%3", "roll20", lambda a: [0, -2, -1, 0, 1, 2][a - 1], [6]),
        ("round((1d6-4)/2)", "roll20", lambda a: [-1, -1, 0, 0, 1, 1][a - 1], [6]),
        ("-1d3**1d2**2", None, lambda a, b: -(a ** (b**2)), [3, 2]),
        ("2**-1d3", None, lambda a: Fraction(1, 2**a), [3]),
        ("floor(sqrt(1d20))+ceil(1d4/3)", None, lambda a, b: floor(a**0.5) + ceil(b / 3), [20, 4]),
        ("max(d4, d6, 3) - abs(d3-2)", None, lambda a, b, c: max(a, b, 3) - abs(c - 2), [4, 6, 3]),
        ("2d6*1000000+1d4", None, lambda a, b, c: (a + b) * 10**6 + c, [6, 6, 4]),
        ("1d6+1 >= 1d8", None, lambda a, b: int(a + 1 >= b), [6, 8]),
        ("{2d4+1d6+2}k2", "roll20", lambda *dice: sum(dice) - min(dice) + 2, [4, 4, 6]),
        ("{2d4+1d6+2}k2", "foundry", lambda *dice: sum(dice) + 2, [4, 4, 6]),
        ("{2d6-1}>4f<1", "roll20", lambda *dice: sum((d > 4) - (d < 3) for d in dice), [6, 6]),
        ("{1d4/2, 1d3}kl", "foundry", lambda a, b: min(Fraction(a, 2), b), [4, 3]),
        ("{1d4,1d6,1d8}kh2cs>3", None, lambda *d: sum(x > 3 for x in sorted(d)[1:]), [4, 6, 8]),
        ("2d6cs>4df", "foundry", lambda *dice: sum(1 if d > 4 else -1 for d in dice), [6, 6]),
        ("2d6cf<3df", "foundry", lambda *dice: -sum(d < 3 for d in dice), [6, 6]),
        ("2d6df1", "foundry", lambda *dice: sum(-1 if d == 1 else d for d in dice), [6, 6]),
        ("2d6ms<9", "foundry", lambda a, b: 9 - a - b, [6, 6]),
        ("2dc+2dF=-1", None, lambda a, b, c, d: a + b - 2 + (c == 1) + (d == 1), [2, 2, 3, 3]),
        ("(1d2)d3", None, lambda count, *dice: sum(dice[:count]), [2, 3, 3]),
        ("1d(1d2*2)", None, lambda size, a: a if size == 2 else (a + 1) // 2, [2, 4]),
        ("1d20+1d4 dis", None, lambda a, b, c: min(a, b) + c, [20, 20, 4]),
        ("0d6+()", None, lambda: 0, []),
    ],
)  # fmt: skip
def test_expressions_match_counting(expression, dialect, rule, sides):
    assert odds(expression, dialect).pmf == counted(rule, *sides)


def select(dice, selectors):
    """The indexes that Avrae's selectors pick from ascending dice."""
    picked = set()
    for kind, number in selectors:
        places = range(len(dice))
        picked |= {
            "": {place for place in places if dice[place] == number},
            "<": {place for place in places if dice[place] < number},
            ">": {place for place in places if dice[place] > number},
            "l": set(places[:number]),
            "h": set(places[::-1][:number]),
        }[kind]
    return picked


def after(dice, operator, selectors):
    """The dice that stay, and how many new ones are thrown."""
    picked = select(dice, selectors)
    others = [die for place, die in enumerate(dice) if place not in picked]
    numbers = [number for _, number in selectors]
    return {
        "k": ([dice[place] for place in picked], 0),
        "p": (others, 0),
        "ro": (others, len(picked)),
        "ra": (dice, min(1, len(picked))),
        "mi": ([max(die, *numbers) for die in dice], 0),
        "ma": ([min(die, *numbers) for die in dice], 0),
    }[operator]


def throw(falls, sides):
    thrown = defaultdict(Fraction)
    for (dice, more), chance in falls:
        for new in product(range(1, sides + 1), repeat=more):
            thrown[tuple(sorted([*dice, *new]))] += chance / sides**more
    return thrown


def selectors(*kinds):
    return st.lists(st.tuples(st.sampled_from(kinds), st.integers(0, 4)), min_size=1, max_size=2)


OPERATIONS = st.tuples(
    st.sampled_from(["k", "p", "ro", "ra"]), selectors("", "<", ">", "l", "h")
) | st.tuples(st.sampled_from(["mi", "ma"]), selectors(""))


@seeded
@given(
    st.integers(1, 4), st.integers(1, 4), st.lists(OPERATIONS, max_size=3, unique_by=lambda o: o[0])
)
def test_any_run_of_modifiers_matches_counting(count, sides, operations):
    text = f"{count}d{sides}"
    falls = throw([(([], count), Fraction(1))], sides)
    for operator, chosen in operations:
        text += "".join(f"{operator}{kind}{number}" for kind, number in chosen)
        falls = throw([(after(dice, operator, chosen), p) for dice, p in falls.items()], sides)
    expected = defaultdict(Fraction)
    for dice, chance in falls.items():
        expected[sum(dice)] += chance
    assert odds(text, "avrae").pmf == expected


@seeded
@given(st.lists(st.integers(1, 5), min_size=2, max_size=4), st.integers(0, 5), st.booleans())
def test_a_group_of_unlike_dice_matches_counting(sides, keep, highest):
    text = f"{{{','.join(f'd{each}' for each in sides)}}}k{'h' if highest else 'l'}{keep}"
    assert odds(text).pmf == counted(lambda *d: sum(sorted(d, reverse=highest)[:keep]), *sides)


@pytest.mark.parametrize("cap", [0, 1, 2, 3])
def test_capped_explosions_match_counting(cap):
    def rule(*stream):
        used = 2
        while used < 2 + min(cap, sum(die >= 3 for die in stream[:used])):
            used += 1
        return sum(sorted(stream[:used])[-3:])

    assert odds(f"2d4x{cap}>=3kh3", "foundry").pmf == counted(rule, *[4] * (2 + cap))


def test_exploding_the_highest_goes_on_while_a_new_die_beats_it():
    def rule(first, second, *extra):
        dice = [first, second]
        for die in extra:
            dice.append(die)
            if die <= max(dice[:-1]):
                break
        return sum(dice)

    assert odds("2d4eh1", "avrae").pmf == counted(rule, *[4] * 6)


def test_the_questions_that_odds_answer():
    two = odds("2d6")
    assert (two.exactly(7), two.at_least(11), two.at_most(3.5)) == (
        Fraction(1, 6),
        Fraction(1, 12),
        Fraction(1, 12),
    )
    assert (two.exactly(13), two.at_least(-5), two.between(9, 4)) == (0, 1, 0)
    assert two.spread == pytest.approx((35 / 6) ** 0.5)
    contest = two.versus(odds("1d12"))
    signs = counted(lambda a, b, c: (a + b > c) - (a + b < c), 6, 6, 12)
    assert (contest.higher, contest.equal, contest.lower) == (signs[1], signs[0], signs[-1])
