"""Whom the players know of, and by what names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from rulewright.engine.combatant import ABSENT, Combatant
from rulewright.names import plural_of
from rulewright.table.play import Play
from rulewright.table.position import Line

_UNKNOWN_SIDE = "Strangers"


class Veil:
    """It goes by how things now stand, so hiding or concealing someone covers the past too."""

    def __init__(self, play: Play, viewer: int | None = None) -> None:
        """A `viewer` always knows its own character."""
        self._play = play
        everyone = play.fight.combatants
        called = {who.id: who.name if who.id == viewer else _called(play, who) for who in everyone}
        self.unseen = frozenset(id for id, name in called.items() if name is None)
        self.names = {who.id: name for who in play.combatants if (name := called[who.id])}
        self.ids = {id: place for place, id in enumerate(self.names)}  # with no gaps
        in_the_open = [who for who in play.combatants if called[who.id] == who.name]
        veiled = [who for who in everyone if called[who.id] != who.name]
        shared = {name for who in in_the_open for name in self._other_names(who)}
        secrets = {
            name: called[who.id]
            for who in veiled
            for name in self._other_names(who)
            if name not in shared
        }
        self.sides = self._sides_as_known(in_the_open, secrets)
        self.winner = self.sides.get(play.fight.winner)
        self._exact = {name: self.sides.get(side) for side, name in enumerate(play.fight.sides)}
        self._exact |= {  # as a button's command spells them
            who.name.replace('"', ""): called[who.id] for who in veiled
        }
        self._exact |= {who.name: called[who.id] for who in everyone}
        self._loose = secrets | {k.lower(): v for k, v in self._exact.items() if k != v}
        self._aliases: dict[str, str | None] = {k: v for k, v in self._loose.items() if v}
        names = sorted({*self._exact, *self._loose}, key=lambda name: (-len(name), name))
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", re.I)

    def mask(self, text: str) -> str | None:
        """With the names that the players know. None if it names someone unseen."""
        return _whole(self._parts(text, {}))

    def mask_a_title(self, text: str) -> str | None:
        """The same, for a condition or the like, which may be named after someone concealed."""
        return _whole(self._parts(text, self._aliases))

    def without_numbers(self, text: str) -> str | None:
        """As `mask`, but also None if it has a digit outside a name."""
        return None if re.search(r"\d", self._pattern.sub("", text)) else self.mask(text)

    def log(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Those that have something `aloud`. What the game master has said is never left out."""
        for line in (each for each in lines if each.aloud):
            parts = [*self._parts(line.aloud, self._loose)]
            if line.kind == "note" or None not in parts:
                aloud = "".join("someone" if part is None else part for part in parts)
                yield replace(line, aloud=aloud)

    def _parts(self, text: str, loose: dict[str, str | None]) -> Iterator[str | None]:
        for place, part in enumerate(self._pattern.split(text)):
            is_a_name = place % 2
            yield self._exact.get(part, loose.get(part.lower(), part)) if is_a_name else part

    def _other_names(self, who: Combatant) -> set[str]:
        """As in `the ogre's club`, or from before it was renamed."""
        role = self._play.setup.roles[who.id]
        names = [who.name, re.sub(r" \d+$", "", who.name), role.listed_as, role.keys["name"]]
        return {name.lower() for name in (*names, *role.former_names) if name}

    def _sides_as_known(
        self, in_the_open: list[Combatant], secrets: Iterable[str]
    ) -> dict[int, str]:
        """A side's name can give away who is on it."""
        fight, named = self._play.fight, {who.side for who in in_the_open}
        seen = {who.side for who in fight.combatants if who.id not in self.unseen}
        words = [form for secret in secrets for form in (secret, plural_of(secret))]
        stand_ins = (f"{_UNKNOWN_SIDE} {n}" if n > 1 else _UNKNOWN_SIDE for n in count(1))
        return {
            side: name
            if side in named and not any(word in name.lower() for word in words)
            else next(stand_ins)
            for side, name in enumerate(fight.sides)
            if side in seen
        }


def _whole(parts: Iterable[str | None]) -> str | None:
    known = list(parts)
    return None if None in known else "".join(filter(None, known))


def is_in_the_open(play: Play, who: Combatant) -> bool:
    return _called(play, who) == who.name


def _called(play: Play, who: Combatant) -> str | None:
    seat = play.seats[who.id]
    return None if seat.is_hidden or who.fate == ABSENT else seat.alias or who.name
