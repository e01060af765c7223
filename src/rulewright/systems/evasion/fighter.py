"""A combatant: what it holds, the counts on which it acts, and when it falls."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from rulewright.engine.combatant import DEAD, DOWN, STANDING, Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Entrant
from rulewright.engine.rounds import fighter as common
from rulewright.engine.rounds.condition import Condition
from rulewright.engine.state import Fields
from rulewright.systems.evasion.body import ARMS, LEGS, LOCATIONS, PRIMARY_ARM, VITALS, Body
from rulewright.systems.evasion.book import BOOK
from rulewright.systems.evasion.pools import EVASION, HIT_POINTS, SURVIVED, pool_that_bleeds
from rulewright.systems.evasion.sheet import CROSSBOW, MAX_WEAPONS, Character, Grip, Weapon

DEATH: Final = BOOK.rule(
    "core.death-by-damage", "Damage that leaves total hit points below 0 kills at once."
)
UNCONSCIOUS: Final = BOOK.rule(
    "core.unconscious", "One is unconscious at 0 hit points, or with the head or torso below 0."
)
USELESS_ARM: Final = BOOK.rule(
    "location.arm", "An arm below 0 holds nothing. One who can use neither is out of the fight."
)
LAME: Final = BOOK.rule(
    "location.leg", "With a leg below 0, one cannot move, and aims worse.", "lame"
)
COMA: Final = BOOK.add(
    Condition(
        "condition.coma",
        "Unconscious until back above 0 hit points.",
        bars=["standing"],
        state="in a coma",
    )
)

AWAKE_AT_ZERO: Final = BOOK.choice("zero-hp", "conscious")

# What the off-hand weapon does in this melee.
PARRIES: Final[i64] = 0
IS_DUE: Final[i64] = 1
HAS_STRUCK: Final[i64] = 2

MOST_TURNS: Final[i64] = 3  # in a melee
_RANKS: Final = [f"rank of turn {each}" for each in range(MOST_TURNS)]
_COUNTS: Final = [f"count of turn {each}" for each in range(MOST_TURNS)]
LOADED: Final = [BOOK.state.time(f"weapon {n + 1} loaded in melee") for n in range(MAX_WEAPONS)]


@final
class Fighter(common.Fighter):
    def __init__(self, fight: Fight["Fighter"], entrant: Entrant) -> None:
        super().__init__(fight, entrant)
        self.character: Final[Character] = entrant.character
        self.body: Final = Body()
        self.in_hand: i64 = self.character.first_grip
        self.is_off_handed = False  # it took that up with its primary arm useless
        self.next_initiative: i64 = 0
        # Its turns that are still to come in this melee, from the last. A rank of 0 is no turn.
        self.ranks = vec[i64]([0] * MOST_TURNS)
        self.counts = vec[i64]([0] * MOST_TURNS)
        self.turns_left: i64 = 0
        self.off_hand = PARRIES
        self.may_move = False
        self.has_attacked = False

    def fields(self, state: Fields) -> None:
        super().fields(state)
        self.body.fields(state)
        self.in_hand = state.value("in hand", self.in_hand)
        self.is_off_handed = state.flag("is off-handed", self.is_off_handed)
        self.next_initiative = state.time("next initiative", self.next_initiative)
        for turn in range(MOST_TURNS):
            self.ranks[turn] = state.value(_RANKS[turn], self.ranks[turn])
            # Only the order matters, which spares `solve` a state for each pair of rolls.
            self.counts[turn] = state.statistic(_COUNTS[turn], self.counts[turn])
        self.off_hand = state.value("off hand", self.off_hand)
        self.may_move = state.flag("may move", self.may_move)
        self.has_attacked = state.flag("has attacked", self.has_attacked)

    @property
    def count(self) -> i64:
        """0 unless it is its turn."""
        is_due = not self.fight.is_over and self.clock.acting() is self
        return self.counts[self.turns_left - 1] if is_due else i64(0)

    def on_its_count(self) -> str:
        """To follow a deed in the log. Empty for one that is done off the clock."""
        return f" on count {self.count}" if self.count else ""

    # Hands

    @property
    def grip(self) -> Grip:
        """As much of what it has in hand as its arms can still use."""
        character, arms = self.character, self.body.useless & ARMS
        held = character.grips[self.in_hand]
        if not arms or not held.hands:
            return held
        if held.off is not None and arms != ARMS:
            return character.grips[(held.off if arms == PRIMARY_ARM else held.main).place]
        is_kept = self.can_use(held) and (arms != PRIMARY_ARM or self.is_off_handed)
        return held if is_kept else character.bare

    def can_use(self, grip: Grip) -> bool:
        arms = self.body.useless & ARMS
        if not arms or not grip.hands:
            return True
        is_too_awkward = arms == PRIMARY_ARM and grip.main.is_for_the_primary_hand
        return grip.hands == 1 and arms != ARMS and not is_too_awkward

    def take_up(self, grip: Grip) -> None:
        self.in_hand, self.is_off_handed = grip.place, self.body.useless & PRIMARY_ARM != 0

    def melees_to_load(self, weapon: Weapon) -> i64:
        if weapon.timing != CROSSBOW:
            return 0
        return max(self[LOADED[weapon.place]] - self.fight.now, i64(0))

    # Wounds

    def unpack(self) -> None:
        super().unpack()
        character = self.character
        if character.baggage.lost or character.wounds:
            self[SURVIVED] = character.survived
            self[EVASION.lost] = character.baggage.lost.get(EVASION.name, 0)
            start = max(self.arrives, self.fight.now)
            for location in LOCATIONS:
                self.body.take_on(self, location, character.wounds.get(location.name), start)
        EVASION.fit(self)

    def rebuild(self) -> None:
        super().rebuild()
        if self.body.useless & LEGS:
            self.unable_to_move = LAME

    @property
    def has_fainted(self) -> bool:
        is_spent = min(HIT_POINTS.left(self), pool_that_bleeds(self).left(self)) <= 0
        is_out = is_spent and AWAKE_AT_ZERO not in self.fight.rulings
        return is_out or self.body.below_zero & VITALS != 0

    @property
    def is_helpless(self) -> bool:
        """Conscious or not, it has nothing left to attack with."""
        return self.body.useless & ARMS == ARMS and self.character.bare.hands > 0

    @property
    def is_unconscious(self) -> bool:
        return self.has_dropped and (self.has_fainted or self.has(COMA) or not self.is_helpless)

    def fate_by_wounds(self) -> i64:
        blood = pool_that_bleeds(self)
        is_slain = blood is not HIT_POINTS and HIT_POINTS.left(self) < 0
        if is_slain or blood.left(self) < -self[SURVIVED]:
            return DEAD
        return DOWN if self.has_fainted or self.is_helpless else STANDING

    def tell_fate(self, fate: i64) -> None:
        if fate == DEAD:
            self.tell(DEATH, "dies")
        elif fate == STANDING:
            self.tell(UNCONSCIOUS, "can fight again")
        elif self.is_helpless and not self.has_fainted:
            self.tell(USELESS_ARM, "can use neither arm, and is out of the fight")
        else:
            self.tell(UNCONSCIOUS, "falls unconscious")

    def settle(self) -> None:
        left = pool_that_bleeds(self).left(self)
        self[SURVIVED] = min(self[SURVIVED], max(-left, i64(0)))
        if left > 0 and self.has(COMA):
            self.shed(COMA)
        super().settle()


def own(who: Combatant) -> Fighter:
    """The engine knows it only as any game's combatant."""
    return cast(Fighter, who)
