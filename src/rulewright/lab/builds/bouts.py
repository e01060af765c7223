"""Trials in which one combatant's keys vary, and all else stays as it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import ne, sub
from typing import Any

from rulewright.analysis.outcomes import Outcomes
from rulewright.dice.mixer import mix
from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.fight import Fight
from rulewright.files.documents import Document
from rulewright.files.encounters import Encounter
from rulewright.lab.checkpoint import digest
from rulewright.lab.measures import LENGTH, NO_WINNER, Measure
from rulewright.lab.trials import Columns

WIN = Measure("Win", True)
DEATH = Measure("A death on its side", True)
KILL = Measure("A death among its foes", True)
DEALT = Measure("Damage that its side deals", False)
TAKEN = Measure("Damage that its side takes", False)
FIRED = Measure("Fired", True)
MERIT = Measure("Merit", False)
SYNERGY = Measure("Synergy", False)
OTHER_ADDS = Measure("What the other adds to the one", False)

_MERIT_OF_A_WIN, _MERIT_OF_ALL_THE_DAMAGE = 100, 20


@dataclass(frozen=True)
class Match:
    """An encounter, and the place in it of the character that a question is about."""

    encounter: Encounter
    seat: int  # among its entrants
    foes: str  # for reports

    @cached_property
    def fingerprint(self) -> str:
        return digest([self.encounter.document | {"name": ""}, self.seat])

    @property
    def side(self) -> int:
        return self.encounter.lineup.entrants[self.seat].side

    def start(self, keys: Document) -> Fight[Any]:
        """The game and the others are not built again, which would take longer than many fights."""
        system, lineup = self.encounter.system, self.encounter.lineup
        file = system.character_file.model_validate(for_a_trial(keys, self.encounter))
        old, new = lineup.entrants[self.seat].character, system.build(file, lineup.game)
        entrants = [replace(e, character=new) if e.character is old else e for e in lineup.entrants]
        return system.start(replace(lineup, entrants=entrants))


def for_a_trial(keys: Document, encounter: Encounter) -> Document:
    """No rule of creation binds it. Nor has it a budget, since what is left of one may be spent in
    a fight, and every purchase would then be charged with that."""
    system = encounter.system
    waiver = {"allow": True} if "allow" in system.character_file.known_keys() else {}
    return {key: each for key, each in keys.items() if key != system.budget_key} | waiver


@dataclass(frozen=True)
class Bouts:
    """Fight i is of the i-th of these, going round. So its figures are means over them all."""

    entries: Sequence[tuple[Match, Document]]

    def __add__(self, other: "Bouts") -> "Bouts":
        return Bouts([*self.entries, *other.entries])

    def measures(self) -> list[Measure]:
        return [WIN, DEATH, KILL, DEALT, TAKEN, NO_WINNER, LENGTH]

    def identity(self) -> object:
        return [[match.fingerprint, keys] for match, keys in self.entries]

    def prepare(self, seed: int) -> Callable[[range], Columns]:
        fights = [match.start(keys) for match, keys in self.entries]
        starts = [fight.snapshot() for fight in fights]

        def play(numbers: range) -> Columns:
            columns = [[0] * len(numbers) for _ in self.measures()]
            for place, (match, _) in enumerate(self.entries):
                offset = (place - numbers.start) % len(fights)
                own = numbers[offset :: len(fights)]
                outcomes = Outcomes(len(fights[place].sides), match.encounter.time_limit)
                # Each has a seed of its own, so that its fights can be numbered without gaps.
                first = own.start // len(fights)
                outcomes.play(fights[place], starts[place], _seed(seed, place), first, len(own))
                for column, found in zip(columns, _columns(outcomes, match.side), strict=True):
                    column[offset :: len(fights)] = found
            return columns

        return play

    def narrator(self, seed: int) -> Callable[[int], list[str]]:
        """Gives the log of any one of its fights."""
        fights = [match.start(keys) for match, keys in self.entries]
        starts = [fight.snapshot() for fight in fights]

        def tell(number: int) -> list[str]:
            own_number, place = divmod(number, len(fights))
            fight = fights[place]
            fight.restore(starts[place])
            fight.events.clear()
            fight.answerer, fight.listening = Seeded(_seed(seed, place), own_number), True
            fight.play(self.entries[place][0].encounter.time_limit)
            return [f"{event.time} {event.text}" for event in fight.events]

        return tell


def _seed(seed: int, place: int) -> int:
    return mix(seed, 1 + place) if place else seed


def _columns(outcomes: Outcomes, side: int) -> Columns:
    own, foes = outcomes.sides[side], outcomes.sides[:side] + outcomes.sides[side + 1 :]
    deaths = [each.had_a_death for each in foes]
    kills = deaths[0] if len(deaths) == 1 else list(map(max, *deaths))
    return [
        own.won,
        own.had_a_death,
        kills,
        own.dealt,
        own.taken,
        outcomes.undecided,
        outcomes.length,
    ]


@dataclass(frozen=True)
class Firing:
    """Something has fired in a fight if the log reads otherwise without it, over the same dice.

    A log gives the reasons for each number. So this sees a passive bonus, a reaction and a change
    of mind alike, in any system, and no rule has to keep count.
    """

    without: Bouts
    having: Bouts

    def measures(self) -> list[Measure]:
        return [FIRED]

    def identity(self) -> object:
        return ["firing", self.without.identity(), self.having.identity()]

    def prepare(self, seed: int) -> Callable[[range], Columns]:
        one, other = self.without.narrator(seed), self.having.narrator(seed)
        return lambda numbers: [list(map(int, map(ne, map(one, numbers), map(other, numbers))))]


@dataclass(frozen=True)
class Merit:
    """A win, and a little for its share of the damage, which tells builds apart even where all of
    them always win or always lose."""

    bouts: Bouts

    def measures(self) -> list[Measure]:
        return [MERIT]

    def identity(self) -> object:
        return ["merit", self.bouts.identity()]

    def prepare(self, seed: int) -> Callable[[range], Columns]:
        play = self.bouts.prepare(seed)

        def merits(numbers: range) -> Columns:
            won, _, _, dealt, taken, *_ = play(numbers)
            return [list(map(_merit, won, dealt, taken))]

        return merits


def _merit(won: int, dealt: int, taken: int) -> int:
    return _MERIT_OF_A_WIN * won + _MERIT_OF_ALL_THE_DAMAGE * dealt // max(dealt + taken, 1)


@dataclass(frozen=True)
class Synergy:
    """The wins that two things add together, less those that they add apart."""

    neither: Bouts
    one: Bouts
    other: Bouts
    both: Bouts

    def measures(self) -> list[Measure]:
        return [SYNERGY, OTHER_ADDS]

    def identity(self) -> object:
        return ["synergy", *(each.identity() for each in vars(self).values())]

    def prepare(self, seed: int) -> Callable[[range], Columns]:
        players = [each.prepare(seed) for each in (self.neither, self.one, self.other, self.both)]

        def play(numbers: range) -> Columns:
            neither, one, other, both = (player(numbers)[0] for player in players)
            beside, alone = list(map(sub, both, one)), map(sub, other, neither)
            return [list(map(sub, beside, alone)), beside]

        return play
