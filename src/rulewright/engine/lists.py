"""Operations on lists that are worth having compiled."""

from typing import TypeVar

from librt.vecs import pop, vec
from mypy_extensions import i64

T = TypeVar("T")


def discard(items: list[T], item: T) -> None:
    """Removes an item that is there. It goes by identity, which `list.remove` is slow to try."""
    index: i64 = 0
    while items[index] is not item:
        index += 1
    items.pop(index)


def emptied(numbers: vec[i64]) -> vec[i64]:
    """It keeps its memory, which a new one would have to ask for."""
    while len(numbers):
        numbers, _ = pop(numbers)
    return numbers
