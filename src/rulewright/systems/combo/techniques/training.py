"""Techniques that only change a character's numbers."""

from rulewright.systems.combo.book import BOOK, FITTING, TRAINING
from rulewright.systems.combo.components.approach import SPRING
from rulewright.systems.combo.sheet import HEAVY, LIGHT, STANDARD, SUPER_HEAVY, Character, Weapon
from rulewright.systems.combo.technique import Technique
from rulewright.systems.combo.trees import (
    OF_ATHLETICS,
    OF_BLADES,
    OF_COMBAT_ARTS,
    OF_FISTS,
    OF_SPEARS,
    OF_WEAPON_SKILL,
)

SHOT_ON_THE_RUN = Technique(
    "technique.shot-on-the-run",
    "Shot on the Run",
    "Spring is no penalty to ranged attacks.",
    OF_ATHLETICS,
    [SPRING],
)


@SHOT_ON_THE_RUN.on(TRAINING)
def shot_on_the_run(character: Character) -> None:
    character.fires_on_the_move = True


RAPID_CLIMB = Technique(
    "technique.rapid-climb", "Rapid Climb", "Climbs half a square faster.", OF_ATHLETICS
)


@RAPID_CLIMB.on(TRAINING)
def rapid_climb(character: Character) -> None:
    character.climbing_bonus = character.square // 2


SPRINT = Technique("technique.sprint", "Sprint", "Runs at 4 times its speed.", OF_ATHLETICS)


@SPRINT.on(TRAINING)
def sprint(character: Character) -> None:
    character.run_multiplier = 4


FAST = Technique("technique.fast", "Fast", "Half a square more speed.", OF_ATHLETICS, [SPRINT])


@FAST.on(TRAINING)
def fast(character: Character) -> None:
    character.pace.add(character.square // 2, FAST)


AMBIDEXTERITY = Technique(
    "technique.ambidexterity",
    "Ambidexterity",
    "One more hand is a primary one.",
    OF_COMBAT_ARTS,
    repeats=True,
)


@AMBIDEXTERITY.check
def an_off_hand(character: Character) -> str:
    return "an off-hand for each pick" * (character.picks[AMBIDEXTERITY] >= character.hands)


@AMBIDEXTERITY.on(TRAINING)
def ambidexterity(character: Character) -> None:
    character.primary_hands += character.picks[AMBIDEXTERITY]


IRON_GRIP = Technique(
    "technique.iron-grip",
    "Iron Grip",
    "Light, standard and heavy weapons can weigh 0.5, 1, 2 kg more.",
    OF_COMBAT_ARTS,
    repeats=True,
)
IRON_GRIP_REPEATS = BOOK.choice("repeat-picks", "iron-grip")


@IRON_GRIP.check
def once(character: Character) -> str:
    is_again = character.picks[IRON_GRIP] > 1 and IRON_GRIP_REPEATS not in character.game.rulings
    return "to be taken only once" * is_again


@IRON_GRIP.on(TRAINING)
def iron_grip(character: Character) -> None:
    for heft, grams in enumerate((500, 1_000, 2_000, 4_000)):
        character.limits[heft] += int(grams * 4.0**character.scale) * character.picks[IRON_GRIP]


QUICK_DRAW = Technique(
    "technique.quick-draw", "Quick Draw", "Draws, sheathes and picks up in no time.", OF_COMBAT_ARTS
)


@QUICK_DRAW.on(TRAINING)
def quick_draw(character: Character) -> None:
    character.draw_seconds = 0


RAPID_CHARGE = Technique(
    "technique.rapid-charge", "Rapid Charge", "A Charge needs only 3 squares.", OF_COMBAT_ARTS
)


@RAPID_CHARGE.on(TRAINING)
def rapid_charge(character: Character) -> None:
    character.charge_length = 3 * character.square


TITANS_GRIP = Technique(
    "technique.titans-grip",
    "Titan's Grip",
    "A heavy weapon takes one hand, at -1/-1 and -1 to parry.",
    OF_COMBAT_ARTS,
)
BOTH_IMBALANCES = BOOK.choice("imbalance", "one-hand")


def _unbalance(weapon: Weapon, rule: Technique) -> None:
    weapon.pair(-1, rule)
    weapon.parry.add(-1, rule)


@TITANS_GRIP.on(FITTING, priority=-1)
def titans_grip(weapon: Weapon) -> None:
    is_greater = weapon.heft == SUPER_HEAVY and BOTH_IMBALANCES in weapon.owner.game.rulings
    if weapon.row.one_handed and (weapon.heft == HEAVY or is_greater):
        weapon.hands, weapon.heft = 1, SUPER_HEAVY if is_greater else STANDARD
        _unbalance(weapon, TITANS_GRIP)


IMPLAUSIBLE = Technique(
    "technique.implausible-weapon-wielder",
    "Implausible Weapon Wielder",
    "A super heavy weapon needs no support, at -1/-1 and -1 to parry.",
    OF_COMBAT_ARTS,
)


@IMPLAUSIBLE.on(FITTING)
def implausible_weapon_wielder(weapon: Weapon) -> None:
    if weapon.heft == SUPER_HEAVY and not weapon.can_be_wielded:
        weapon.can_be_wielded = True
        _unbalance(weapon, IMPLAUSIBLE)


FINESSE = Technique(
    "technique.weapon-finesse",
    "Weapon Finesse",
    "A light or finesse weapon adds Dexterity to damage, and takes the mobility penalty to hit.",
    OF_WEAPON_SKILL,
)
FINESSE_SPARES_THE_DC = BOOK.choice("finesse-mobility", "roll-only")


def _finesse(weapon: Weapon) -> None:
    owner = weapon.owner
    if owner.uses_finesse and weapon.ability == "strength":
        weapon.ability = "dexterity"
        weapon.to_hit.add(-owner.mobility, FINESSE, "mobility")
        if FINESSE_SPARES_THE_DC not in owner.game.rulings:
            weapon.difficulty.add(-owner.mobility, FINESSE, "mobility")


@FINESSE.on(FITTING)
def weapon_finesse(weapon: Weapon) -> None:
    if weapon.heft == LIGHT or weapon.row.finesse:
        _finesse(weapon)


ELEGANCE = Technique(
    "technique.elegance",
    "Elegance",
    "Weapon Finesse works with standard blades.",
    OF_BLADES,
    [FINESSE],
    ranks=6,
)


@ELEGANCE.on(FITTING)
def elegance(weapon: Weapon) -> None:
    if weapon.heft == STANDARD and weapon.family == OF_BLADES.family:
        _finesse(weapon)


SHORT_HAFT = Technique(
    "technique.short-haft", "Short Haft", "A spear also strikes a step nearer.", OF_SPEARS, ranks=4
)


@SHORT_HAFT.on(FITTING)
def short_haft(weapon: Weapon) -> None:
    if weapon.family == OF_SPEARS.family:
        weapon.nearest = max(weapon.nearest - 1, 0)


SKILLED = Technique(
    "technique.skilled-martial-arts", "Skilled Martial Arts", "Unarmed attacks roll a d4.", OF_FISTS
)
COMBAT = Technique(
    "technique.combat-martial-arts",
    "Combat Martial Arts",
    "Unarmed attacks roll the next die, and are lethal or not as one likes.",
    OF_FISTS,
    [SKILLED],
)
ADVANCED = Technique(
    "technique.advanced-martial-arts",
    "Advanced Martial Arts",
    "Unarmed attacks roll the next die again.",
    OF_FISTS,
    [COMBAT],
    ranks=4,
)


@SKILLED.on(FITTING)
@COMBAT.on(FITTING)
@ADVANCED.on(FITTING)
def martial_arts(weapon: Weapon) -> None:
    if weapon.is_bare:
        weapon.raise_die()


@COMBAT.on(FITTING)
def deadly_hands(weapon: Weapon) -> None:
    if weapon.is_bare:
        weapon.is_lethal = weapon.can_be_gentle = True
