"""Which of a system's rules and rulings exist, read from what its code really declares."""

import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Literal

from rulewright.engine.rule import name_from_id
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.rulings import Ruling

Status = Literal["automatic", "asked", "missing"]


@dataclass(frozen=True)
class RuleEntry:
    id: str
    name: str
    status: Status
    text: str | None
    source: str | None  # the file and line that define it
    text_line: int | None  # where the author's text states it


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


@dataclass(frozen=True)
class Catalogue:
    rules: list[RuleEntry]
    rulings: list[RulingEntry]


def catalogue(book: Rulebook) -> Catalogue:
    """Every row of `data/inventory.toml` in its order, then any rules that it does not list."""
    text_lines = book.table("inventory")
    definitions = _definitions(book)
    entries = {}
    for id in text_lines | book.rules:
        if rule := book.rules.get(id):
            status: Status = "asked" if rule.asked else "automatic"
            source = definitions.get(id)
            entries[id] = RuleEntry(id, rule.name, status, rule.text, source, text_lines.get(id))
        else:
            entries[id] = RuleEntry(id, name_from_id(id), "missing", None, None, text_lines[id])
    rulings = [_describe(each, entries[each.rule_id].status) for each in book.rulings.values()]
    return Catalogue(list(entries.values()), rulings)


def _describe(ruling: Ruling, status: Status) -> RulingEntry:
    default: str | int
    if ruling.bounds:
        low, high = ruling.bounds
        default, text = ruling.number, ""
        others = [Alternative(f"{low} to {high}", "Any whole number in this range.", True)]
    else:
        (default, text), *rest = ruling.choices.items()
        others = [Alternative(name, wording, name in ruling.obeyed) for name, wording in rest]
    return RulingEntry(
        ruling.id, ruling.question, default, text, others, ruling.source, ruling.rule_id, status
    )


def _definitions(book: Rulebook) -> dict[str, str]:
    """Finds each id in the source, since compiled code has no frames to tell where it ran."""
    found = {}
    for path in sorted(Path(str(files(book.package))).rglob("*.py")):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1):
            for id in re.findall(r'"(\w+\.[\w-]+)"', line):
                found[id] = f"{path}:{number}"
    return found
