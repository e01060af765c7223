"""Reading the combatants, places and times that commands name."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import count

from rulewright.engine.combatant import ABSENT, DEAD, FLED, Combatant
from rulewright.engine.hexes import NOWHERE, hex_name
from rulewright.engine.schema import MAX_NAME, MAX_TIME
from rulewright.engine.terrain import WALL
from rulewright.errors import InputError
from rulewright.files.maps import off_the_map
from rulewright.names import fold, plural_of, unknown
from rulewright.table.play import Play
from rulewright.table.words import WHOLLY, Words, best_fits, starts_like

_NAMES_SPELT_OUT = 4


def is_anyone(_who: Combatant) -> bool:
    return True


def is_on_the_field(who: Combatant) -> bool:
    return who.fate not in (ABSENT, FLED, DEAD)


def nameable(play: Play, words: Words) -> dict[str, Combatant]:
    if words.names is None:
        return {each.name: each for each in play.combatants}
    return {name: play.fight.combatants[id] for id, name in words.names.items()}


def maybe_someone(play: Play, words: Words, prefer: Collection[int] = ()) -> Combatant | None:
    known = nameable(play, words)
    name = words.maybe(known, [name for name, each in known.items() if each.id in prefer])
    return None if name is None else known[name]


def someone(play: Play, words: Words) -> Combatant:
    return maybe_someone(play, words) or _nobody(play, words)


def _nobody(play: Play, words: Words) -> Combatant:
    if words:
        raise InputError(unknown("combatant", words.next, nameable(play, words)))
    words.lack("a combatant")


def group(
    play: Play, words: Words, fits: Callable[[Combatant], bool] = is_on_the_field
) -> list[Combatant]:
    """Names between commas. A side, a plural, `gob*` or `all` stands for those of it who fit."""
    found = _one_group(play, words, fits)
    while words.skip(","):
        found += _one_group(play, words, fits)
    return list(dict.fromkeys(found))


def _one_group(play: Play, words: Words, fits: Callable[[Combatant], bool]) -> list[Combatant]:
    groups, known = _groups(play), {each.name: each for each in play.combatants}
    if words.next.endswith("*"):
        name = words.word("")
        members = [each for each in play.combatants if name == "*" or starts_like(name, each.name)]
    elif name := _longest_name(words, groups, known):
        if name in known:
            return [known[name]]
        members = groups[name]
    else:
        name = words.maybe(groups) or _nobody(play, words).name
        members = groups[name]
    if fitting := list(filter(fits, members)):
        return fitting
    raise InputError(f"{name!r} has nobody to whom that applies")


def _longest_name(words: Words, groups: Collection[str], combatants: Collection[str]) -> str:
    """A group has to be spelt out to count here, and even so Red 2 is not Red and then 2."""
    if any(best_fits(words.next, [each], WHOLLY) for each in groups):
        return words.maybe([*groups, *combatants], only_whole=True) or ""
    return words.maybe(groups, only_whole=True) or words.maybe(combatants) or ""


def _groups(play: Play) -> dict[str, list[Combatant]]:
    """A combatant keeps its name, if a group would have the same."""
    groups: defaultdict[str, list[Combatant]] = defaultdict(list)
    names = {each.name for each in play.combatants}
    for who in play.combatants:
        stem = re.sub(r" [0-9]+$", "", who.name)
        plurals = [plural_of(stem)] if stem != who.name or f"{stem} 2" in names else []
        for name in dict.fromkeys(["all", play.fight.sides[who.side], *plurals]):
            groups[name].append(who)
    taken = set(map(fold, names))
    return {name: each for name, each in groups.items() if fold(name) not in taken}


def arrived(combatants: Iterable[Combatant]) -> None:
    for who in combatants:
        if who.fate == ABSENT:
            raise InputError(f"{who.name} has yet to arrive; `place` brings it on")


def listed(combatants: Iterable[Combatant]) -> str:
    names = [each.name for each in combatants]
    if len(names) > _NAMES_SPELT_OUT + 1:
        names[_NAMES_SPELT_OUT:] = [f"{len(names) - _NAMES_SPELT_OUT} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def place(play: Play, words: Words) -> int:
    """A column and a row, as `3 4` or `[3, 4]`."""
    words.drop_brackets()
    column = words.number("a column and a row")
    words.skip(",")
    row = words.number("a row")
    hex, terrain = play.setup.system.grid(column, row), play.fight.terrain
    if not has_a_map(play):
        raise InputError("this fight has no map")
    if terrain is not None and not terrain.contains(hex):
        raise InputError(off_the_map((column, row), terrain.columns, terrain.rows))
    if terrain is not None and terrain.has(hex, WALL):
        raise InputError(f"{hex_name(hex)} is a wall")
    return hex


def has_a_map(play: Play) -> bool:
    return any(each.hex != NOWHERE for each in play.fight.combatants)


def length_of_time(play: Play, words: Words) -> tuple[int, str]:
    """In the system's unit, and in words."""
    own = play.encounter.system.time_unit
    lengths = play.steward.lengths_of_time(play.fight.game, own)
    words.split_number()
    count = words.number("a length of time", 1, MAX_TIME)
    plurals = {f"{each}s": each for each in lengths}
    unit = plurals.get(words.maybe(plurals) or "", own)
    length = lengths[unit](count)
    if play.fight.now + length > MAX_TIME:
        raise InputError(f"the clock stops at {own} {MAX_TIME:,}; `record`, and start a new table")
    return length, f"{count:,} {unit}{'s' * (count != 1)}"


def free_names(names: Iterable[str], name: str, is_one: bool) -> Iterator[str]:
    taken = set(map(fold, names))
    if is_one and fold(name) not in taken and fold(f"{name} 1") not in taken:
        yield name
    numbered = (f"{name} {number}" for number in count(2 if fold(name) in taken else 1))
    yield from (each for each in numbered if fold(each) not in taken)


def new_name(name: str) -> str:
    if not fold(name) or len(name) > MAX_NAME:
        raise InputError(f"a name needs a letter or a digit, and at most {MAX_NAME} characters")
    return name.strip()
