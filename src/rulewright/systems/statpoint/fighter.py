"""A combatant: what it has in hand, what is left of its turn, and when it falls."""

from typing import Final, cast, final

from mypy_extensions import i64

from rulewright.engine.combatant import DEAD, DOWN, STANDING, Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Entrant
from rulewright.engine.rounds.turn_order import TurnTaker
from rulewright.engine.state import Fields
from rulewright.systems.statpoint.book import BOOK, HP, SPECIAL
from rulewright.systems.statpoint.sheet import Character, Power, Strike

FALLING: Final = BOOK.rule(
    "core.down", "At 0 hp one is unconscious and helpless, and at minus the maximum, dead."
)

SPECIAL_BUILDS_UP: Final = BOOK.choice("minimum-special", "builds-up")
STARTING_SPECIAL: Final = BOOK.number("starting-special")


@final
class Fighter(TurnTaker):
    def __init__(self, fight: Fight["Fighter"], entrant: Entrant) -> None:
        super().__init__(fight, entrant)
        self.character: Final[Character] = entrant.character
        self.in_hand: i64 = 0  # a place among its strikes
        self.has_moved = False
        self.has_acted = False
        self.has_had_a_turn = False

    def fields(self, state: Fields) -> None:
        super().fields(state)
        self.in_hand = state.value("weapon in hand", self.in_hand)
        self.has_moved = state.flag("has moved", self.has_moved)
        self.has_acted = state.flag("has acted", self.has_acted)
        self.has_had_a_turn = state.flag("has had a turn", self.has_had_a_turn)

    def unpack(self) -> None:
        super().unpack()
        rulings = self.fight.rulings
        if SPECIAL_BUILDS_UP in rulings:
            SPECIAL.set_to(self, min(rulings[STARTING_SPECIAL], SPECIAL.highest(self)))

    @property
    def weapon(self) -> Strike:
        return self.character.strikes[self.in_hand]

    def can_afford(self, power: Power) -> bool:
        return power.pool.left(self) >= power.cost

    def fate_by_wounds(self) -> i64:
        hp = HP.left(self)
        return STANDING if hp > 0 else DEAD if hp <= -HP.highest(self) else DOWN

    def tell_fate(self, fate: i64) -> None:
        self.tell(FALLING, "dies" if fate == DEAD else "is unconscious" if fate else "wakes")


def own(who: Combatant) -> Fighter:
    """The engine knows it only as any game's combatant."""
    return cast(Fighter, who)
