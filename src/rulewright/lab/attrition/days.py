"""Playing a day. The party goes from fight to fight as it would through a campaign file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulewright.dice.mixer import mix
from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.combatant import ABSENT, DEAD, Combatant, Pool
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Entrant
from rulewright.engine.steward import Steward
from rulewright.errors import about
from rulewright.files.characters import character_from
from rulewright.files.documents import Document
from rulewright.lab.attrition.itinerary import Leg, Pause
from rulewright.lab.measures import Measure
from rulewright.lab.trials import Columns
from rulewright.names import fold

_MOST_REMEMBERED = 4_000  # characters, each as wounded as it has been seen

A_DEATH = Measure("A death in the party", True)
DEATHS = Measure("Deaths", False)


def through(leg: int) -> Measure:
    """That the party wins this encounter and all before it."""
    return Measure(f"Through encounter {leg + 1}", True)


def a_death_in(leg: int) -> Measure:
    """Or in the time that follows it."""
    return Measure(f"A death in encounter {leg + 1}", True)


def dies(name: str) -> Measure:
    return Measure(f"{name} dies", True)


def left(leg: int, what: str) -> Measure:
    """As an encounter starts. It is 0 on a day that does not get that far."""
    return Measure(f"At encounter {leg + 1}: {what}", False)


@dataclass(frozen=True)
class Stock:
    """Something that a party can run out of: its own or, with a `member`, that one's."""

    member: str
    name: str
    value: int
    highest: int

    @property
    def label(self) -> str:
        return f"{self.member}: {self.name}" if self.member else self.name


@dataclass(frozen=True)
class Days:
    """The first fight of day i is fight i of `simulate`. Later ones have dice of their own."""

    legs: Sequence[Leg]

    @property
    def party(self) -> list[str]:
        return list({fold(name): name for leg in self.legs for name in leg.members}.values())

    def stocks(self, number: int) -> list[Stock]:
        """As that encounter's own file has them."""
        leg = self.legs[number]
        return _stocks(leg.encounter.start(), leg)

    def measures(self) -> list[Measure]:
        found = [A_DEATH, DEATHS, *map(dies, self.party)]
        for number in range(len(self.legs)):
            stocks = [left(number, each.label) for each in self.stocks(number)]
            found += [through(number), a_death_in(number), *stocks]
        return found

    def identity(self) -> object:
        return [
            [leg.encounter.document | {"name": ""}, leg.side, [each.text for each in leg.pauses]]
            for leg in self.legs
        ]

    def prepare(self, seed: int) -> Callable[[range], Columns]:
        seeds = [seed, *(mix(seed, nth) for nth in range(2, len(self.legs) + 1))]  # 1 is a pilot's
        venues = list(map(_Venue, self.legs, seeds))
        party, steward = list(map(fold, self.party)), self.legs[0].encounter.system.steward

        def play(days: range) -> Columns:
            rows = [_one_day(venues, party, steward, number) for number in days]
            return [list(column) for column in zip(*rows, strict=True)]

        return play


def _one_day(
    venues: list["_Venue"], party: list[str], steward: Steward[Any], number: int
) -> list[int]:
    """In the order of `Days.measures`. It ends with the first fight that the party does not win."""
    latest: dict[str, Combatant] = {}  # each member, in the last fight that it came to
    row: list[int] = []
    is_through, dead, dead_at_dawn = True, set[str](), set[str]()
    for venue in venues:
        if not is_through:
            row += [0] * (2 + len(venue.labels))
            continue
        fight = venue.start({name: steward.lasting(who) for name, who in latest.items()})
        stocks = {each.label: each.value for each in _stocks(fight, venue.leg)}
        members = {name: fight.combatants[id] for name, id in venue.members.items()}
        dead_at_dawn |= {n for n, who in members.items() if who.fate == DEAD and n not in latest}
        fight.answerer = Seeded(venue.seed, number)
        fight.play(venue.leg.encounter.time_limit)
        latest |= {name: who for name, who in members.items() if who.fate != ABSENT}
        is_through = fight.winner == venue.leg.side
        for pause in venue.leg.pauses if is_through else ():
            _spend(pause, list(latest.values()), steward)
        before, dead = dead, {n for n, who in latest.items() if who.fate == DEAD} - dead_at_dawn
        row += [
            int(is_through),
            int(bool(dead - before)),
            *[stocks.get(x, 0) for x in venue.labels],
        ]
    return [int(bool(dead)), len(dead), *[int(name in dead) for name in party], *row]


def _spend(pause: Pause, members: list[Combatant], steward: Steward[Any]) -> None:
    """Whoever sat out the last fight is still in an earlier one, where the same time passes."""
    for fight in dict.fromkeys(who.fight for who in members):
        resting = [who for who in members if who.fight is fight and pause.is_a_rest]
        steward.spend_time(fight, pause.length, resting, pause.bonus)


def _stocks(fight: Fight[Any], leg: Leg) -> list[Stock]:
    """The dead have nothing left."""
    members = [who for who in fight.combatants if who.side == leg.side]
    fit = [who for who in members if who.is_up or who.fate == ABSENT]
    health = sum(who.health()[0] for who in fit), sum(who.health()[1] for who in members)
    stocks = [Stock("", "Able to fight", len(fit), len(members)), Stock("", "Health", *health)]
    for who in members:
        for pool in _pools(who, leg.encounter.system.steward):
            value = 0 if who.fate == DEAD else max(pool.value, 0)
            stocks.append(Stock(who.name, pool.name, value, pool.highest))
    return stocks


def _pools(who: Combatant, steward: Steward[Any]) -> Iterator[Pool]:
    yield from (each for each in who.pools() if each.is_worth_showing)
    yield from steward.uses(who)


class _Venue:
    """Starts an encounter with the party as it now is."""

    def __init__(self, leg: Leg, seed: int) -> None:
        self.leg, self.seed = leg, seed
        self.members = {fold(name): id for name, id in leg.members.items()}
        self.labels = [each.label for each in _stocks(leg.encounter.start(), leg)]
        known = leg.encounter.system.character_file.known_keys()
        tables = leg.encounter.member_tables()
        self._keys = [{key: table[key] for key in known if key in table} for table in tables]
        self._entrants: dict[tuple[int, str], Entrant] = {}

    def start(self, baggage: dict[str, Document]) -> Fight[Any]:
        encounter = self.leg.encounter
        entrants = list(encounter.lineup.entrants)
        for name, id in self.members.items():
            if name in baggage:
                entrants[id] = self._entrant(id, baggage[name])
        return encounter.system.start(replace(encounter.lineup, entrants=entrants))

    def _entrant(self, id: int, lasting: Document) -> Entrant:
        """Building a character takes longer than a fight, and the same wounds come up often."""
        if (key := (id, repr(lasting))) not in self._entrants:
            if len(self._entrants) > _MOST_REMEMBERED:
                self._entrants.clear()
            encounter, keys = self.leg.encounter, self._keys[id]
            entrant = encounter.lineup.entrants[id]
            keys = keys | {k: value for k, value in lasting.items() if value or k in keys}
            with about(f"{encounter.name}: {entrant.name}, as the day has left it"):
                character = character_from(keys, encounter.system, encounter.lineup.game)
            self._entrants[key] = replace(entrant, character=character)
        return self._entrants[key]
