"""Turning a side's `morale` and `victory` tables into its plan."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from rulewright.engine.combatant import FLED, SURRENDERED
from rulewright.engine.lineup import Entrant
from rulewright.engine.plans import Morale, Plan
from rulewright.engine.state import NEVER
from rulewright.errors import FieldError, InputError, Problems
from rulewright.files.encounter_schema import MoraleFile, SideFile
from rulewright.names import fold, unknown


class Roster:
    """Finds combatants by their own names, and namesakes by the name that they share."""

    def __init__(self, entrants: list[Entrant], shared_names: list[str]) -> None:
        self.entrants = entrants
        self._ids: defaultdict[str, set[int]] = defaultdict(set)
        self._names: list[tuple[str, int]] = []
        for id, entrant in enumerate(entrants):
            for name in (shared_names[id], entrant.name):
                self._ids[fold(name)].add(id)
                self._names.append((name, entrant.side))

    def find(
        self,
        name: str,
        kind: str,
        on_side: Callable[[int], bool],
        refusal: str,
        others: Iterable[str] = (),
    ) -> list[int]:
        """`others` are whatever else the name could have been meant for."""
        named = self._ids.get(fold(name))
        if named is None:
            known = [each for each, side in self._names if on_side(side)]
            raise InputError(unknown(kind, name, dict.fromkeys([*known, *others])))
        if found := sorted(id for id in named if on_side(self.entrants[id].side)):
            return found
        raise InputError(f"{name!r} {refusal}")


def plan_for(index: int, side: SideFile, roster: Roster) -> Plan:
    morale, quarry = None, []
    with Problems() as problems:
        with problems.about("morale"):
            morale = _morale(index, side.morale, roster) if side.morale else None
        for name in dict.fromkeys(side.victory.drop if side.victory else ()):
            with problems.about("victory > drop"):
                quarry += roster.find(name, "foe", index.__ne__, "is on this side")
    survive_until = side.victory.survive_until if side.victory else None
    return Plan(morale, survive_until or NEVER, list(dict.fromkeys(quarry)))


def _morale(side: int, file: MoraleFile, roster: Roster) -> Morale:
    leaders = []
    dropped = file.dropped if isinstance(file.dropped, int) else 0
    members = sum(entrant.side == side for entrant in roster.entrants)
    with Problems() as problems:
        with problems.about("leader"):
            if file.leader is not None:
                leaders = roster.find(file.leader, "member", side.__eq__, "is on another side")
        if dropped > members:
            hint = f'; for a share, write "{dropped}%"' if dropped <= 100 else ""
            raise FieldError("dropped", f"is {dropped}, but the side has only {members}{hint}")
    fate = FLED if file.then == "flee" else SURRENDERED
    return Morale(fate, dropped, _percent(file.dropped), _percent(file.health), leaders)


def _percent(threshold: int | str | None) -> int:
    return int(threshold.removesuffix("%")) if isinstance(threshold, str) else 0
