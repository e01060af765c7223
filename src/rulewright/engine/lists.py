"""A list operation that is worth having compiled."""

from typing import TypeVar

from mypy_extensions import i64

T = TypeVar("T")


def discard(items: list[T], item: T) -> None:
    """Removes an item that is there. It goes by identity, which `list.remove` is slow to try."""
    index: i64 = 0
    while items[index] is not item:
        index += 1
    items.pop(index)
