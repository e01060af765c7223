"""What the game master keeps from the players."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulewright.table.commands import naming
from rulewright.table.commands.registry import Family, command
from rulewright.table.play import Play
from rulewright.table.veil import Veil
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table

_STRANGER = "Stranger"


@command(Family.OVERRIDES, "hide WHO", "Keep someone, and all that they do, from the players.")
def hide(table: Table, words: Words) -> None:
    _set_hidden(table.play, words, True)


@command(Family.OVERRIDES, "reveal WHO", "Stop hiding someone.")
def reveal(table: Table, words: Words) -> None:
    _set_hidden(table.play, words, False)


def _set_hidden(play: Play, words: Words, is_hidden: bool) -> None:
    everyone = naming.group(play, words, naming.is_anyone)
    words.end()
    for who in everyone:
        play.reseat(who, is_hidden=is_hidden)
    play.log(f"{'Hidden' if is_hidden else 'Revealed'}: {naming.listed(everyone)}")
    play.go_on()


@command(Family.OVERRIDES, "conceal WHO [as NAME|none]", "Show the players another name for it.")
def conceal(table: Table, words: Words) -> None:
    play = table.play
    everyone = naming.group(play, words, naming.is_anyone)
    is_lifted = words.keyword("as", "none") == "none"
    name = (
        naming.new_name(words.rest("").replace('"', "")) if words and not is_lifted else _STRANGER
    )
    words.end()
    for who in everyone:
        play.reseat(who, alias="")
    if is_lifted:
        play.log(f"Known by name: {naming.listed(everyone)}")
    else:
        aliases = _free_aliases(play, name, is_one=len(everyone) == 1)
        unseen = Veil(play).unseen  # come last, to leave no gap in the numbers
        for who in sorted(everyone, key=lambda each: each.id in unseen):
            play.reseat(who, alias=next(aliases))
        play.log(f"Concealed as {name}: {naming.listed(everyone)}")
    play.go_on()


def conceal_like_its_kind(play: Play, id: int) -> None:
    """Or one more of a kind would give the name of them all away."""
    kind = play.setup.roles[id].keys["name"]
    for role, seat in zip(play.setup.roles, play.seats, strict=True):
        if seat.alias and role.keys["name"] == kind:
            alias = next(_free_aliases(play, seat.alias.rstrip("0123456789").strip() or _STRANGER))
            play.reseat(play.fight.combatants[id], alias=alias)
            return


def _free_aliases(play: Play, name: str, is_one: bool = True) -> Iterator[str]:
    taken = [*(role.name for role in play.setup.roles), *(seat.alias for seat in play.seats)]
    return naming.free_names(taken, name, is_one)


@command(Family.OVERRIDES, "jot WHO [TEXT]", "Keep a note on someone, for the game master alone.")
def jot(table: Table, words: Words) -> None:
    play = table.play
    who = naming.someone(play, words)
    text = words.rest("") if words else ""
    words.end()
    play.reseat(who, note=text)
    play.note(f"On {who.name}: {text or 'no note'}")
