"""Which of a system's rules and rulings exist, read from what its code really declares."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rulewright.engine.game import Game
from rulewright.engine.rule import Rule, name_from_id
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.rulings import Ruling, Rulings
from rulewright.names import fold

Status = Literal["automatic", "asked", "missing", "off"]


@dataclass(frozen=True)
class RuleEntry:
    id: str
    name: str
    status: Status
    text: str | None
    source: str | None  # the file and line that define it
    text_line: int | None  # where the author's text states it
    optional: bool = False  # house rules can switch it off


@dataclass(frozen=True)
class Alternative:
    name: str
    text: str
    available: bool


@dataclass(frozen=True)
class RulingEntry:
    id: str
    question: str
    default: str | int
    default_text: str
    alternatives: list[Alternative]
    source: str  # text, found or invented
    rule: str
    status: Status  # that of the rule
    changed_to: str | int | None  # by house rules


@dataclass(frozen=True)
class Catalogue:
    rules: list[RuleEntry]
    rulings: list[RulingEntry]


def catalogue(game: Game, plugins: list[Path]) -> Catalogue:
    """Every row of `data/inventory.toml` in its order, then any rules that it does not list."""
    text_lines = game.book.table("inventory")
    sources = _in_code(game.book, plugins) | _in_data(game)
    entries = {}
    for id in text_lines | game.rules:
        line = text_lines.get(id)
        if rule := game.rules.get(id):
            status: Status = "off" if id in game.off else "asked" if rule.asked else "automatic"
            optional = rule.is_optional or id in game.book.rulings
            entries[id] = RuleEntry(
                id, rule.name, status, rule.text, sources.get(id), line, optional
            )
        else:
            entries[id] = RuleEntry(id, name_from_id(id), "missing", None, None, line)
    rulings = [
        _describe(each, game.rulings, entries[each.rule_id].status)
        for each in game.book.rulings.values()
        if not each.is_switch
    ]
    return Catalogue(list(entries.values()), rulings)


def rulings_of(game: Game, rule: Rule) -> list[RulingEntry]:
    touching = [each for each in game.book.rulings.values() if each.rule_id == rule.id]
    return [_describe(each, game.rulings, "automatic") for each in touching if not each.is_switch]


def _describe(ruling: Ruling, rulings: Rulings, status: Status) -> RulingEntry:
    default: str | int
    if ruling.bounds:
        low, high = ruling.bounds
        default, text = ruling.number, ""
        others = [Alternative(f"{low} to {high}", "Any whole number in this range.", True)]
    else:
        (default, text), *rest = ruling.choices.items()
        others = [
            Alternative(name, wording, rulings.offers(ruling, value))
            for value, (name, wording) in enumerate(rest, start=1)
        ]
    changed_to = rulings.changes.get(ruling.id)
    return RulingEntry(
        *(ruling.id, ruling.question, default, text, others),
        *(ruling.source, ruling.rule_id, status, changed_to),
    )


def _in_code(book: Rulebook, plugins: list[Path]) -> dict[str, str]:
    """Finds each id in the source, since compiled code has no frames to tell where it ran."""
    found = _in_code(book.base, []) if book.base else {}
    own = sorted(book.folder.rglob("*.py")) if book.source.stem == "__init__" else [book.source]
    for path in [*plugins, *own]:
        for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1):
            for id in re.findall(r'"(\w+\.[\w-]+)"', line):
                found[id] = f"{path}:{number}"
    return found


def _in_data(game: Game) -> dict[str, str]:
    """Finds the header of each written rule's table, or else gives its file's first line."""
    found = {}
    for file in filter(lambda each: Path(each).is_file(), set(game.written_in.values())):
        lines = Path(file).read_text("utf-8-sig").splitlines()
        headers = {
            fold(line.partition("#")[0]): number
            for number, line in enumerate(lines, 1)
            if line.lstrip().startswith("[")
        }
        for id in (id for id, each in game.written_in.items() if each == file):
            own, of_a_section = fold(id.replace(".", "s.", 1)), fold(id.partition(".")[2])
            found[id] = f"{file}:{headers.get(own) or headers.get(of_a_section, 1)}"
    return found
