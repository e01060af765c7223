"""Two or three characters that tell each combatant from the others on a map."""

from collections.abc import Iterable, Iterator
from itertools import count

from rulewright.table.view import Figure

_MOST_DIGITS = 2


def tags_for(figures: Iterable[Figure], only_ascii: bool = False) -> dict[int, str]:
    tags: dict[int, str] = {}
    taken: set[str] = set()
    for figure in figures:
        tags[figure.id] = next(tag for tag in _possible(figure, only_ascii) if tag not in taken)
        taken.add(tags[figure.id])
    return tags


def _possible(figure: Figure, only_ascii: bool) -> Iterator[str]:
    allowed = filter(str.isascii, figure.name) if only_ascii else figure.name
    letters = [each for each in allowed if each.isalpha()] or ["X"]
    number = figure.name.rpartition(" ")[2]
    if number.isascii() and number.isdecimal() and len(number) <= _MOST_DIGITS:
        yield letters[0] + number
    yield from (letters[0] + each.lower() for each in letters[1:])
    yield from map(str, count(figure.id))
