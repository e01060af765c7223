"""One fight, told as it happens."""

from dataclasses import dataclass
from itertools import groupby

from rulewright.analysis.seeds import MAX_FIGHTS, seed_or_new, within
from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.combatant import ABSENT, FATES, Combatant
from rulewright.engine.events import Event
from rulewright.files.encounters import Encounter


@dataclass(frozen=True)
class Ending:
    fate: str
    pools: dict[str, tuple[int, int]]  # what is left, and the maximum


@dataclass(frozen=True)
class Story:
    encounter: str
    seed: int
    number: int
    events: list[Event]
    finished: bool  # or else stopped at the time limit
    winner: str | None
    length: int
    time_unit: str
    combatants: dict[str, Ending]

    def __str__(self) -> str:
        lines = [f"{self.encounter} (seed {self.seed}, fight {self.number})"]
        for time, events in groupby(self.events, key=lambda event: event.time):
            lines += ["", f"{self.time_unit.capitalize()} {time}"]
            lines += [f"  {event.text}" for event in events]
        lines += ["", self._result()]
        for name, ending in self.combatants.items():
            pools = [f"{pool} {left}/{most}" for pool, (left, most) in ending.pools.items()]
            lines.append(f"  {name}: {', '.join([ending.fate, *pools])}")
        return "\n".join(lines)

    def _result(self) -> str:
        when = f"{self.time_unit} {self.length}"
        if not self.finished:
            return f"Unfinished at the time limit, {when}."
        return f"Winner on {when}: {self.winner}." if self.winner else f"A draw on {when}."


def narrate(encounter: Encounter, seed: int | None = None, number: int = 0) -> Story:
    """The very fight that `simulate` plays as number `number` of that seed."""
    seed = seed_or_new(seed)
    fight = encounter.start()
    fight.answerer = Seeded(seed, within("number", number, 0, MAX_FIGHTS))
    fight.listening = True
    fight.play(encounter.time_limit)
    return Story(
        encounter=encounter.name,
        seed=seed,
        number=number,
        events=fight.events,
        finished=fight.is_over or encounter.system.draws_at_the_limit,
        winner=fight.sides[fight.winner] if fight.winner >= 0 else None,
        length=min(fight.now, encounter.time_limit),
        time_unit=encounter.system.time_unit,
        combatants={each.name: _ending(each) for each in fight.combatants},
    )


def _ending(combatant: Combatant) -> Ending:
    pools = {
        pool.name: (pool.value, pool.highest) for pool in combatant.pools() if pool.is_worth_showing
    }
    return Ending("never arrived" if combatant.fate == ABSENT else FATES[combatant.fate], pools)
