"""What can be counted in each fight."""

from typing import NamedTuple


class Measure(NamedTuple):
    label: str
    is_chance: bool  # each fight gives 0 or 1; or else any whole number, whose mean is wanted


def win(side: str) -> Measure:
    return Measure(f"Win for {side}", True)


def death(side: str) -> Measure:
    """That at least one of its members is dead at the end."""
    return Measure(f"A death for {side}", True)


def dealt(side: str) -> Measure:
    return Measure(f"Damage dealt by {side}", False)


def taken(side: str) -> Measure:
    return Measure(f"Damage taken by {side}", False)


NO_WINNER = Measure("No winner", True)
LENGTH = Measure("Length", False)  # an unfinished fight counts as lasting to the time limit
