"""What a fighter makes a step of a combo with, how far that gets, and what can prevent it."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.systems.combo import attack, moving
from rulewright.systems.combo.book import BOOK, STRUGGLING
from rulewright.systems.combo.combo import Combo, Step
from rulewright.systems.combo.conditions import CLIMBING, HELD, MOUNTED, PINNED
from rulewright.systems.combo.fighter import GONE, UNLOADED, Fighter
from rulewright.systems.combo.sheet import Weapon

ONLY_A_PIN_BARS_ATTACKS: Final = BOOK.choice("pin-versus-hold", "only-pin-bars")
QUICK_MOVES_ARE_SHORT: Final = BOOK.choice("opportunist-movement", "one-second")


@final
class Struggle:
    """A step that one who is held would make."""

    def __init__(self, who: Fighter, step: Step, weapon: Weapon) -> None:
        self.who: Final = who
        self.step: Final = step
        self.weapon: Final = weapon
        self.is_possible = False


def weapon_for(who: Fighter, step: Step) -> Weapon:
    if step.weapon is not None:
        return step.weapon
    if not step.has_a_limb and not step.is_borrowed:
        return who.main_weapon()
    if special := step.component.special:
        for weapon in who.character.items:
            if who.wields(weapon) and getattr(weapon.row, special):
                return weapon
    return who.character.naturals[-1]


def nearest(who: Fighter, step: Step, weapon: Weapon) -> i64:
    """What a weapon is too long to do in wrestling, a hand can."""
    return weapon.nearest * who.character.size if step.is_an_attack else i64(0)


def farthest(who: Fighter, step: Step, weapon: Weapon) -> i64:
    if weapon.is_ranged:
        return weapon.increment << attack.MOST_DOUBLINGS
    return (weapon.farthest + step.extra_reach + 1) * who.character.size - 1


def stride_of(who: Fighter, combo: Combo, seconds: i64) -> i64:
    """How many squares it can move in a combo that takes so long."""
    mount = who.degree(MOUNTED) if len(who.effects) else i64(0)
    if not (combo.move_seconds or combo.moves_throughout or mount) or moving.hindrance(who):
        return 0
    moving_for = seconds if combo.moves_throughout else combo.move_seconds
    if QUICK_MOVES_ARE_SHORT in who.fight.rulings:
        moving_for = min(moving_for, seconds)
    runs = combo.runs and seconds >= moving.RUN_SECONDS
    length = moving.pace(who) * moving_for * (who.character.run_multiplier if runs else 1)
    return max(moving.squares_in(who, length), mount)


def lack_of_means(who: Fighter, step: Step, weapon: Weapon, is_at_hand: bool = False) -> str:
    """Why the step cannot be made, wherever its victim is."""
    if weapon.is_ranged and step.is_for_melee:
        return "that is only for melee"
    if not who.wields(weapon) and (not is_at_hand or who[GONE] & weapon.bit):
        return f"the {weapon.name} is not in hand"
    if weapon.is_slow_to_load and who[UNLOADED] & weapon.bit:
        return f"the {weapon.name} is not loaded"
    if (step.has_a_limb or weapon.limb) and _working(who, step.component.limb or weapon.limb) <= 0:
        return f"{who.name} has no working {step.component.limb or weapon.limb}"
    return _lack_of_freedom(who, step, weapon) if len(who.effects) else ""


def _lack_of_freedom(who: Fighter, step: Step, weapon: Weapon) -> str:
    if who.has(CLIMBING) and not who.character.climbs_with_one_hand:
        return f"{who.name} needs both hands to climb"
    if is_restrained(who):
        struggle = Struggle(who, step, weapon)
        who.hooks.run(STRUGGLING, struggle)
        if not struggle.is_possible:
            return f"{who.name} is {'pinned' if who.has(PINNED) else 'held'}"
    return ""


def _working(who: Fighter, limb: str) -> i64:
    if limb == "hand":
        return who.character.hands - who.lost_hands()
    if limb == "any":
        return 1
    return who.working_legs() if limb == "foot" else who.character.heads


def is_restrained(who: Fighter) -> bool:
    return who.has(PINNED if ONLY_A_PIN_BARS_ATTACKS in who.fight.rulings else HELD)
