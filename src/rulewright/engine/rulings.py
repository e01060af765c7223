"""Where a rule text is silent or unclear, a named ruling decides, and a file can change it."""

from collections.abc import Iterable, Mapping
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
        self.is_switch: Final = id == self.rule_id  # it only turns its rule off

    def value_of(self, setting: object) -> int:
        if self.bounds:
            low, high = self.bounds
            if type(setting) is not int or not low <= setting <= high:
                raise InputError(f"must be a whole number from {low} to {high}")
            return setting
        return look_up("choice", str(setting), {name: i for i, name in enumerate(self.choices)})


@final
class Choice:
    """One answer to a ruling, for a rule to test with `in`."""

    def __init__(self, ruling: Ruling, name: str) -> None:
        self.index: Final = ruling.index
        self.value: Final[i64] = list(ruling.choices).index(name)


@final
class Rulings:
    """The rulings in force: `CHOICE in rulings`, and `rulings[NUMBER]`."""

    def __init__(self, known: Mapping[str, Ruling], obeyed: Iterable[Choice]) -> None:
        self._known: Final = known
        self._values: Final = vec[i64]([ruling.number for ruling in known.values()])
        self._obeyed: Final = {(choice.index, choice.value) for choice in obeyed}
        self.changes: Final[dict[str, str | int]] = {}

    def obey(self, choice: Choice) -> None:
        self._obeyed.add((choice.index, choice.value))

    def offers(self, ruling: Ruling, value: i64) -> bool:
        """A choice that is listed, but that no rule really obeys, cannot be chosen."""
        return bool(ruling.bounds) or value == 0 or (ruling.index, value) in self._obeyed

    def change(self, name: str, setting: Any) -> None:
        known = {id: each for id, each in self._known.items() if not each.is_switch}
        ruling = look_up("ruling", name, known)
        with about(ruling.id):
            value = ruling.value_of(setting)
            if not self.offers(ruling, value):
                raise InputError(f"{setting!r} needs {ruling.rule_id}, which is missing")
        self._values[ruling.index] = value
        self.changes[ruling.id] = setting if ruling.bounds else list(ruling.choices)[value]

    def switch_off(self, rule_id: str) -> None:
        self._values[self._known[rule_id].index] = 1

    def __contains__(self, choice: Choice) -> bool:
        return self._values[choice.index] == choice.value

    def __getitem__(self, ruling: Ruling) -> i64:
        return self._values[ruling.index]
