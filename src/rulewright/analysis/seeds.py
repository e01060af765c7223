"""Choosing and checking the numbers that pick a fight."""

from random import SystemRandom

from rulewright.dice.limits import MAX_SEED
from rulewright.errors import FieldError

MAX_FIGHTS = 10**12


def seed_or_new(seed: int | None) -> int:
    """A new seed is short, so that it is easy to type again."""
    if seed is None:
        return SystemRandom().randrange(1_000_000)
    return within("seed", seed, 0, MAX_SEED)


def within(name: str, number: int, low: int, high: int) -> int:
    if not low <= number <= high:
        raise FieldError(name, f"must be from {low:,} to {high:,}")
    if not isinstance(number, int):
        raise FieldError(name, "must be an int")
    return number
