"""A combatant: what it has in hand, the actions that it has spent, and when it falls."""

from typing import Final, cast, final

from mypy_extensions import i64

from rulewright.engine.combatant import DEAD, DOWN, STANDING, Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Entrant
from rulewright.engine.rounds.condition import Condition
from rulewright.engine.rounds.turn_order import TurnTaker
from rulewright.engine.state import Fields
from rulewright.systems.vitality.book import BOOK, VITALITY, WOUNDS
from rulewright.systems.vitality.sheet import NO_ITEM, Character, Strike

DYING: Final = BOOK.rule("condition.dying", "At 10 Wounds or fewer, one is unconscious and dying.")
DYING_AT: Final[i64] = 10
DEATH: Final = BOOK.rule("condition.death", "At 0 Wounds, one dies.")
STABLE: Final = BOOK.add(
    Condition("condition.stable", "Unconscious, but loses no Wounds until it is hurt again.")
)
TRACK: Final = BOOK.add(
    Condition(
        "condition.track",
        "The game master sets a step: 1 to 3 come off every d20 roll, and 4 is unconscious.",
        asked=True,
        state="on the condition track",
    )
)
LAST_STEP: Final[i64] = 4

NOBODY_FAINTS: Final = BOOK.off(DYING)
NOBODY_DIES: Final = BOOK.off(DEATH)
FALLING_EMPTIES_VITALITY: Final = BOOK.choice("dying-with-vitality", "emptied")
NO_TRACK: Final = BOOK.choice("condition-track", "omit")


@final
class Fighter(TurnTaker):
    def __init__(self, fight: Fight["Fighter"], entrant: Entrant) -> None:
        super().__init__(fight, entrant)
        self.character: Final[Character] = entrant.character
        is_armed = self.character.is_drawn and self.character.first_natural > 0
        self.in_hand: i64 = i64(0) if is_armed else NO_ITEM
        self.thrown_away: i64 = 0  # a bit for each weapon, as is the next
        self.unloaded: i64 = 0
        self.has_spent_swift = False
        self.has_moved_swiftly = False
        self.standards_spent: i64 = 0
        self.has_spent_full_round = False
        self.attacks_made: i64 = 0
        self.full_attacks_left: i64 = 0
        self.next_opportunity: i64 = 0

    def fields(self, state: Fields) -> None:
        super().fields(state)
        self.in_hand = state.value("weapon in hand", self.in_hand)
        self.thrown_away = state.value("weapons thrown", self.thrown_away)
        self.unloaded = state.value("weapons unloaded", self.unloaded)
        self.has_spent_swift = state.flag("swift action spent", self.has_spent_swift)
        self.has_moved_swiftly = state.flag("has moved swiftly", self.has_moved_swiftly)
        self.standards_spent = state.value("standard actions spent", self.standards_spent)
        self.has_spent_full_round = state.flag("full round spent", self.has_spent_full_round)
        self.attacks_made = state.value("attacks made", self.attacks_made)
        self.full_attacks_left = state.value("attacks left", self.full_attacks_left)
        self.next_opportunity = state.time("next opportunity", self.next_opportunity)

    def renew_time(self) -> None:
        self.has_spent_swift = self.has_moved_swiftly = self.has_spent_full_round = False
        self.standards_spent = self.attacks_made = self.full_attacks_left = 0

    @property
    def weapon(self) -> Strike | None:
        return None if self.in_hand == NO_ITEM else self.character.weapons[self.in_hand]

    @property
    def wants_a_weapon(self) -> bool:
        """Not one who lists a natural weapon first."""
        return self.in_hand == NO_ITEM and self.character.first_natural > 0

    def usual_strike(self) -> Strike:
        """With the weapon in hand, or else its first natural one."""
        return self.weapon or self.character.strikes[self.character.first_natural]

    def has_in_hand(self, strike: Strike) -> bool:
        return strike.item in (NO_ITEM, self.in_hand)

    def still_has(self, strike: Strike) -> bool:
        return strike.item == NO_ITEM or not self.thrown_away >> strike.item & 1

    def must_load(self, strike: Strike) -> bool:
        return strike.is_slow_to_load and self.unloaded >> strike.item & 1 != 0

    @property
    def step_on_the_track(self) -> i64:
        """One who is put on it with no step is on the first."""
        effect = self.effect(TRACK)
        if effect is None or NO_TRACK in self.fight.rulings:
            return 0
        return max(abs(int(effect.value)), 1)

    @property
    def has_fainted(self) -> bool:
        return WOUNDS.left(self) <= DYING_AT and NOBODY_FAINTS not in self.fight.rulings

    @property
    def is_dying(self) -> bool:
        return self.fate == DOWN and self.has_fainted and not self.has(STABLE)

    def fate_by_wounds(self) -> i64:
        if WOUNDS.left(self) == 0 and NOBODY_DIES not in self.fight.rulings:
            return DEAD
        return DOWN if self.has_fainted or self.step_on_the_track >= LAST_STEP else STANDING

    def tell_fate(self, fate: i64) -> None:
        if fate == DEAD:
            self.tell(DEATH, "dies")
        elif fate == STANDING:
            self.tell(DYING, "wakes")
        elif self.has_fainted:
            self.tell(DYING, "is unconscious" if self.has(STABLE) else "is unconscious and dying")
        else:
            self.tell(TRACK, "falls unconscious")

    def settle(self) -> None:
        was_standing = self.is_standing
        super().settle()
        if not self.has_fainted or self.fate == DEAD:
            if (stable := self.effect(STABLE)) is not None:
                self.remove_effect(stable)
        elif was_standing and FALLING_EMPTIES_VITALITY in self.fight.rulings:
            VITALITY.set_to(self, 0)


def own(who: Combatant) -> Fighter:
    """The engine knows it only as any game's combatant."""
    return cast(Fighter, who)
