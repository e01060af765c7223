"""The system's rulebook, its pools, and the stages that techniques and components hook onto."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from rulewright.engine.rounds.book import BASE
from rulewright.engine.rounds.gauge import Gauge
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.stages import Stage

if TYPE_CHECKING:
    from rulewright.systems.combo.attack import Attack
    from rulewright.systems.combo.combo import Combo
    from rulewright.systems.combo.defense import Defense
    from rulewright.systems.combo.flurry import Flurry, Swing
    from rulewright.systems.combo.holds import Grip
    from rulewright.systems.combo.means import Struggle
    from rulewright.systems.combo.moving import Advance
    from rulewright.systems.combo.sheet import Character, Weapon
    from rulewright.systems.combo.wounds import Hit

BOOK: Final = Rulebook("rulewright.systems.combo", BASE)

# A wound is a point lost from Toughness, and a kill takes the one point of Consciousness.
TOUGHNESS: Final = Gauge(BOOK, "Toughness", has_a_floor=False)
CONSCIOUSNESS: Final = Gauge(BOOK, "Consciousness")
GAUGES: Final = (TOUGHNESS, CONSCIOUSNESS)

ABILITIES: Final = ("strength", "dexterity", "endurance", "intelligence", "spirit")

# Lengths are in millimeters, and weights in grams. A square of the map is a meter.
METER: Final[i64] = 1_000

# As a character is built
TRAINING: Final[Stage[Character]] = BOOK.stage("training")
FITTING: Final[Stage[Weapon]] = BOOK.stage("fitting")
COMPOSING: Final[Stage[Combo]] = BOOK.stage("composing")  # each component adds its steps
SHAPING: Final[Stage[Combo]] = BOOK.stage("shaping")  # and then changes those of the others
ARMED: Final[Stage[Character]] = BOOK.stage("armed")  # once it has its weapons and combos

# In a combo, in this order
DECLARING: Final[Stage[Flurry]] = BOOK.stage("declaring")
STRUGGLING: Final[Stage[Struggle]] = BOOK.stage("struggling")
DEFENDING: Final[Stage[Defense]] = BOOK.stage("defending")  # the defender's hooks
PARRIED: Final[Stage[Defense]] = BOOK.stage("parried")  # the defender's hooks
MISSED: Final[Stage[Attack]] = BOOK.stage("missed")
CONNECTED: Final[Stage[Attack]] = BOOK.stage("connected")
DEALT: Final[Stage[Hit]] = BOOK.stage("dealt")  # once damage has met Toughness
HOLDING: Final[Stage[Grip]] = BOOK.stage("holding")
AFTERMATH: Final[Stage[Flurry]] = BOOK.stage("aftermath")  # before anyone falls
REPLYING: Final[Stage[Swing]] = BOOK.stage("replying")  # the victim's hooks, once it is all over

FOE_MOVED: Final[Stage[Advance]] = BOOK.stage("foe moved")


def in_meters(length: int) -> str:
    return f"{length / int(METER):g} m"
