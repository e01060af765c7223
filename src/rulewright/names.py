"""Matching the names that people type to the names that exist."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rulewright.errors import InputError

T = TypeVar("T")

_FEW_ENOUGH_TO_LIST = 12


@lru_cache(maxsize=10_000)
def fold(name: str) -> str:
    """A name without the differences that mean nothing: case, spacing and punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    wanted = fold(name)
    for candidate, value in known.items():
        if fold(candidate) == wanted:
            return value
    raise InputError(unknown(kind, name, known))


def spelling_in(known: Iterable[str], name: str) -> str:
    """The known spelling of a name, or the name itself if it is new."""
    wanted = fold(name)
    return next((candidate for candidate in known if fold(candidate) == wanted), name)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Says that there is no such name, and what was probably meant."""
    from difflib import get_close_matches

    by_folded = {fold(candidate): candidate for candidate in known}
    message = f"unknown {kind} {name[:60]!r}"
    few = len(by_folded) <= _FEW_ENOUGH_TO_LIST
    for nearest in get_close_matches(fold(name[:60]), by_folded, n=1, cutoff=0.6 if few else 0.4):
        return f"{message}; did you mean {by_folded[nearest]!r}?"
    if by_folded and few:
        return f"{message}; choose from {', '.join(by_folded.values())}"
    return message
