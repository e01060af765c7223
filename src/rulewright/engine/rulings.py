"""Where a rule text is silent or unclear, a named ruling decides, and a file can change it."""

from collections.abc import Mapping
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rulewright.errors import InputError, about
from rulewright.names import look_up


@final
class Ruling:
    """Either named `choices`, of which the first is the default, or a `number` within `bounds`."""

    def __init__(self, id: str, index: i64, entry: Mapping[str, Any]) -> None:
        self.id: Final = id
        self.index: Final = index
        self.question: Final[str] = entry["question"]
        self.source: Final[str] = entry["source"]
        self.rule_id: Final[str] = entry["rule"]
        self.choices: Final[dict[str, str]] = entry.get("choices", {})
        self.number: Final[int] = entry.get("number", 0)
        self.bounds: Final[list[int]] = entry.get("bounds", [])
        # What some rule really obeys. A choice that is merely listed cannot be chosen.
        self.obeyed: Final[set[str]] = set(list(self.choices)[:1])

    def value_of(self, setting: object) -> int:
        if self.bounds:
            low, high = self.bounds
            if type(setting) is not int or not low <= setting <= high:
                raise InputError(f"must be a whole number from {low} to {high}")
            return setting
        names = list(self.choices)
        name = look_up("choice", str(setting), {name: name for name in names})
        if name not in self.obeyed:
            raise InputError(f"{name!r} needs {self.rule_id}, which is missing")
        return names.index(name)


@final
class Choice:
    """One answer to a ruling, for a rule to test with `in`."""

    def __init__(self, ruling: Ruling, name: str) -> None:
        self.index: Final = ruling.index
        self.value: Final[i64] = list(ruling.choices).index(name)
        ruling.obeyed.add(name)


@final
class Rulings:
    """The rulings in force: `CHOICE in rulings`, and `rulings[NUMBER]`."""

    def __init__(self, known: Mapping[str, Ruling], changes: Mapping[str, Any]) -> None:
        self._values: Final = vec[i64]([ruling.number for ruling in known.values()])
        self.changes: Final[dict[str, str | int]] = {}
        for name, setting in changes.items():
            ruling = look_up("ruling", name, known)
            with about(ruling.id):
                self._values[ruling.index] = ruling.value_of(setting)
            self.changes[ruling.id] = setting

    def __contains__(self, choice: Choice) -> bool:
        return self._values[choice.index] == choice.value

    def __getitem__(self, ruling: Ruling) -> i64:
        return self._values[ruling.index]
