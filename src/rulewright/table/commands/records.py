"""What is kept of a fight: notes, awards, the exported log and the campaign file."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.errors import InputError
from rulewright.files.campaigns import MAX_AWARD, award_key
from rulewright.table import markdown
from rulewright.table.commands import naming
from rulewright.table.commands.registry import Family, command
from rulewright.table.recording import recorded
from rulewright.table.replies import Part
from rulewright.table.veil import Veil
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table


@command(Family.AFTERWARDS, "note TEXT", "Write in the log, for the game master alone.")
def note(table: Table, words: Words) -> None:
    text = words.rest("some text")
    words.end()
    table.play.note(text)


@command(Family.AFTERWARDS, "say TEXT", "Write in the log, for the players too.")
def say(table: Table, words: Words) -> None:
    text = words.rest("some text")
    words.end()
    table.play.note(text, aloud=text)


@command(Family.AFTERWARDS, "award WHO AMOUNT [WHAT]", "Give each experience, or anything else.")
def award(table: Table, words: Words) -> None:
    play = table.play
    everyone = naming.group(play, words)
    named = play.steward.awards(play.fight.game)
    size = words.maybe(named)
    amount = named[size] if size else words.number("an amount", -MAX_AWARD, MAX_AWARD)
    what = naming.new_name(words.rest("")) if words else "experience"
    words.end()
    for who in everyone:
        awards = play.seats[who.id].awards
        name = next((each for each in awards if award_key(each) == award_key(what)), what)
        if abs(total := awards.get(name, 0) + amount) > MAX_AWARD:
            raise InputError(f"{who.name} would have more than the limit of {MAX_AWARD:,}")
        play.reseat(who, awards=awards | {name: total})
    text = f"{amount:,} {what} to {naming.listed(everyone)}"
    is_secret = any(play.seats[who.id].is_hidden for who in everyone)
    play.note(text, aloud="" if is_secret else text)


@command(Family.AFTERWARDS, "export [players] FILE.md", "Write the log as Markdown.")
def export(table: Table, words: Words) -> Iterable[Part]:
    is_for_players = words.keyword("players")
    path = words.path("a file's name")
    words.end()
    if path.suffix.lower() != ".md":
        raise InputError(f"{path}: the name has to end in .md")
    view, lines = table.view(), [*table.lines_backwards()][::-1]
    if is_for_players:
        text = markdown.for_players(view, lines, Veil(table.play))
    else:
        text = markdown.for_game_master(view, lines)
    try:
        with path.open("w" if words.is_forced else "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} exists already; to replace it, put `force` in front") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    return [f"Wrote {path}."]


@command(
    Family.AFTERWARDS, "record", "Write wounds, conditions, uses and awards to the campaign file."
)
def record(table: Table, words: Words) -> Iterable[Part]:
    words.end()
    play, old = table.play, table.play.ledger
    if old is None:
        raise InputError("this encounter names no campaign")
    if not play.fight.is_over:
        raise InputError("the fight is still on; `end` it first")
    if play.request is not None:
        raise InputError("a question is still waiting; answer it, or `undo`")
    new = recorded(play, old)
    if new == old:
        return ["Nothing has changed since the campaign file was read, or last recorded to."]
    play.ledger = new
    changes = [name for name, keys in new.members.items() if keys != old.members[name]]
    play.note(f"Recorded in {Path(play.setup.campaign).name}: {', '.join(changes)}")
    return []
