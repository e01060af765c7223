"""What is kept of a fight: notes, awards, the exported log and the campaign file."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rulewright.engine.combatant import ABSENT, Combatant
from rulewright.errors import InputError
from rulewright.files.campaigns import MAX_AWARD
from rulewright.files.documents import Document, find
from rulewright.files.encounters import load_party
from rulewright.files.ledgers import Ledger
from rulewright.names import spelling_in
from rulewright.table import markdown
from rulewright.table.commands import naming
from rulewright.table.commands.registry import Family, command
from rulewright.table.play import Play
from rulewright.table.replies import Part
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
    amount = words.number("an amount", -MAX_AWARD, MAX_AWARD)
    what = naming.new_name(words.rest("")) if words else "experience"
    words.end()
    for who in everyone:
        awards = play.seats[who.id].awards
        name = spelling_in(awards, what)
        if abs(total := awards.get(name, 0) + amount) > MAX_AWARD:
            raise InputError(f"{who.name} would have more than the limit of {MAX_AWARD:,}")
        play.reseat(who, awards=awards | {name: total})
    text = f"{amount:,} {what} to {naming.listed(everyone)}"
    is_secret = any(play.seats[who.id].is_hidden for who in everyone)
    play.note(text, aloud="" if is_secret else text)


@command(Family.AFTERWARDS, "export [players] FILE.md", "Write the log as Markdown.")
def export(table: Table, words: Words) -> Iterable[Part]:
    write = markdown.for_players if words.keyword("players") else markdown.for_game_master
    path = words.path("a file's name")
    words.end()
    if path.suffix.lower() != ".md":
        raise InputError(f"{path}: the name has to end in .md")
    text = write(table.view(), [*table.lines_backwards()][::-1])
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
    if not play.fight.is_over or play.request is not None:
        raise InputError("the fight is still on; `end` it first")
    party = {play.setup.roles[who.id].member: who for who in play.fight.combatants}
    members = {name: _as_it_is_now(play, party[name], keys) for name, keys in old.members.items()}
    new = Ledger(members, old.conditions | _definitions(play, members))
    if new == old:
        return ["The campaign file says all that already."]
    play.ledger = new
    changes = [name for name, keys in members.items() if keys != old.members[name]]
    play.note(f"Recorded in {Path(play.setup.campaign).name}: {', '.join(changes)}")
    return []


def _as_it_is_now(play: Play, who: Combatant, keys: Document) -> Document:
    """An empty value is written only where it has to take the place of another."""
    seat = play.seats[who.id]
    has_come = who.fate != ABSENT and not (seat.is_removed and who.arrives > play.fight.now)
    now = (play.steward.lasting(who) if has_come else {}) | {"awards": seat.awards}
    in_files = keys | play.setup.roles[who.id].keys
    return keys | {key: value for key, value in now.items() if value or key in in_files}


def _definitions(play: Play, members: dict[str, Document]) -> dict[str, Document]:
    """Of conditions that the party keeps, but that only this fight's rules define."""
    defined: dict[str, Document] = {}
    for document in [*play.setup.rules, {"conditions": play.setup.modifiers}]:
        defined |= find(document, "conditions") or {}
    entries = [each for keys in members.values() for each in _as_list(keys.get("conditions"))]
    kept = {
        spelling_in(defined, each if isinstance(each, str) else find(each, "name"))
        for each in entries
    }
    if not kept & defined.keys():
        return {}
    known = play.steward.condition_names(load_party(play.setup.campaign).lineup.game)
    return {
        name: keys
        for name, keys in defined.items()
        if name in kept and spelling_in(known, name) not in known
    }


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
