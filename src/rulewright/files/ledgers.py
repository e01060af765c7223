"""Writing a fight's results into a campaign file, and leaving the rest of it as it was typed."""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulewright.engine.system import System
from rulewright.errors import InputError
from rulewright.files.campaigns import read_campaign
from rulewright.files.documents import Document, find
from rulewright.names import spelling_in


@dataclass(frozen=True)
class Ledger:
    """What a fight takes a campaign file to say."""

    members: dict[str, Document]
    conditions: dict[str, Document] = field(default_factory=dict)


class ChangedMeanwhile(InputError):
    pass


def rewrite(path: Path, system: System[Any, Any], old: Ledger, new: Ledger, anyway: bool) -> None:
    """Writes only the keys that differ. Unless `anyway`, nobody else may have changed those."""
    import tomlkit

    names = list(read_campaign(path, system).members)
    document = tomlkit.parse(path.read_bytes().decode("utf-8-sig"))
    tables = find(document, "member")
    tables = tables if isinstance(tables, list) else [tables]
    for name, keys in new.members.items():
        if keys != old.members[name]:
            if (listed := spelling_in(names, name)) not in names:
                raise ChangedMeanwhile(f"{path}: {name} is no longer in the party")
            _amend(tables[names.index(listed)], old.members[name], keys, anyway, f"{path}: {name}")
    if new.conditions != old.conditions:
        key = spelling_in(document, "conditions")
        conditions = document.setdefault(key, tomlkit.table())
        _amend(conditions, old.conditions, new.conditions, anyway, f"{path}: conditions")
        if not conditions:
            del document[key]
    _replace(path.resolve(), tomlkit.dumps(document).encode())


def _amend(table: Any, old: Document, new: Document, anyway: bool, place: str) -> None:
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if not anyway and find(table, key) not in (before, after):
            raise ChangedMeanwhile(f"{place} > {key} has been changed since this fight read it")
        if after is None:
            table.pop(spelling_in(table, key), None)
        else:
            table[spelling_in(table, key)] = _inline(after)


def _inline(value: Any) -> Any:
    import tomlkit

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _replace(path: Path, content: bytes) -> None:
    """All at once, so that a crash or a full disk leaves the old file whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise InputError(f"cannot write {path}: {error.strerror}") from None
