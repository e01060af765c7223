"""Hit points, and the evasion points that are lost with them."""

from typing import Final, cast, final

from mypy_extensions import i64

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.fighter import Fighter
from rulewright.engine.rounds.gauge import Gauge
from rulewright.engine.rule import Rule
from rulewright.systems.evasion.book import BOOK
from rulewright.systems.evasion.sheet import Character

_PARTIAL_LOSSES: Final = [
    BOOK.rule("resource.ep-loss-light", "Under a quarter of hit points lost costs 10% of evasion."),
    BOOK.rule("resource.ep-loss-moderate", "Under half of them lost costs 25% of full evasion."),
    BOOK.rule("resource.ep-loss-heavy", "Under three quarters lost costs 50% of full evasion."),
]
TOTAL_LOSS: Final = BOOK.rule("resource.ep-loss-total", "Any more lost costs all evasion.")

THE_UNHURT_PAY_TOO: Final = BOOK.choice("ep-unhurt", "literal")
LAST_BAND_HOLDS_ITS_EDGE: Final = BOOK.choice("ep-band-edges", "half")
BANDS_COST_CURRENT_POINTS: Final = BOOK.choice("ep-loss-form", "current-too")
BLOOD_IS_A_POOL: Final = BOOK.choice("blood-point", "own-pool")

# Whoever is further below 0 than it has bled, and lived through, is dead.
SURVIVED: Final = BOOK.state.value("survived below zero")

_UNHURT: Final[i64] = -1


@final
class _Evasion(Gauge):
    """Its losses count from its full size, so points do not come back just because room does."""

    def full(self, who: Fighter) -> i64:
        return who.profile.maxima[self.lost.index]

    def highest(self, who: Fighter) -> i64:
        """As far as its wounds allow."""
        band, costs = _band(who), cast(Character, who.profile).band_costs
        if band == _UNHURT:
            return self.full(who)
        return self.full(who) - costs[band] if band < len(costs) else i64(0)

    def left(self, who: Fighter) -> i64:
        return self.full(who) - who[self.lost]

    def set_to(self, who: Fighter, value: i64) -> None:
        who[self.lost] = self.full(who) - value

    def fit(self, who: Fighter) -> None:
        self.set_to(who, max(min(self.left(who), self.highest(who)), i64(0)))

    def has_room(self, who: Combatant) -> bool:
        return self._room(cast(Fighter, who)) > 0

    def restore(self, who: Combatant, amount: i64) -> i64:
        return super().restore(who, min(amount, self._room(cast(Fighter, who))))

    def _room(self, who: Fighter) -> i64:
        return max(self.highest(who) - self.left(who), i64(0))


@final
class _HitPoints(Gauge):
    def drain(self, who: Fighter, amount: i64) -> i64:
        before = EVASION.highest(who) if BANDS_COST_CURRENT_POINTS in who.fight.rulings else i64(0)
        who[self.lost] += amount
        if before:
            EVASION.drain(who, before - EVASION.highest(who))
        EVASION.fit(who)
        return amount


EVASION: Final = _Evasion(BOOK, "evasion")
HIT_POINTS: Final = _HitPoints(BOOK, "hit points", has_a_floor=False)
BLOOD: Final = Gauge(BOOK, "blood", is_health=False, has_a_floor=False)


def pool_that_bleeds(who: Fighter) -> Gauge:
    return BLOOD if BLOOD_IS_A_POOL in who.fight.rulings else HIT_POINTS


def _band(who: Fighter) -> i64:
    lost, rulings = who[HIT_POINTS.lost], who.fight.rulings
    if lost <= 0 and THE_UNHURT_PAY_TOO not in rulings:
        return _UNHURT
    ends, most = cast(Character, who.profile).band_ends, HIT_POINTS.highest(who)
    bands: i64 = len(ends)
    for band in range(bands):
        leeway = i64(band == bands - 1 and LAST_BAND_HOLDS_ITS_EDGE in rulings)
        if 100 * lost < ends[band] * most + leeway:
            return band
    return bands


def tell_evasion_lost(who: Fighter, before: i64) -> None:
    """If a loss of hit points has taken any of the points that it had."""
    if who.fight.listening and (lost := before - EVASION.left(who)) > 0:
        deed = f"is slowed by its wounds, and loses {lost} evasion, leaving {EVASION.left(who)}"
        who.report(_rule_of_its_band(who), deed)


def _rule_of_its_band(who: Fighter) -> Rule:
    return _PARTIAL_LOSSES[min(int(_band(who)), 2)] if EVASION.highest(who) else TOTAL_LOSS
