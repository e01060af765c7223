"""Components that hurt a held foe with a wall, the floor or someone else."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from rulewright.engine.hexes import NOWHERE, SQUARE_DIRECTIONS
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Question, yes_or_no
from rulewright.engine.rule import Rule
from rulewright.engine.state import NOBODY
from rulewright.systems.combo import attack
from rulewright.systems.combo.book import BOOK, METER
from rulewright.systems.combo.checks import succeeds
from rulewright.systems.combo.components.wrestling import GRAB, TRIP, knock_down
from rulewright.systems.combo.conditions import MOUNTED, PRONE
from rulewright.systems.combo.defense import Defense, defends
from rulewright.systems.combo.fighter import Fighter, own
from rulewright.systems.combo.flurry import Swing
from rulewright.systems.combo.moving import is_open
from rulewright.systems.combo.pushing import DIRECTION, NOWHERE_AT_ALL, Shove, send
from rulewright.systems.combo.sheet import LADDER, RUNGS, TOP_RUNG, Area
from rulewright.systems.combo.technique import (
    ANY_NUMBER,
    BASHING,
    THROWING,
    WRESTLE,
    Component,
    Matchup,
)
from rulewright.systems.combo.trees import OF_WRESTLE
from rulewright.systems.combo.wounds import Hit, deal

SCALE_ADDS: Final = BOOK.choice("wrestle-damage-scale", "added")

_D4: Final[i64] = 1  # rungs of the ladder
_D6: Final[i64] = 2


def _never(_swing: Swing) -> bool:
    return False


IS_THERE_A_WALL: Final = Question(
    "wall", "Is there a wall, or the like, near enough?", _never, yes_or_no, True
)


def _has_a_captive(swing: Swing) -> bool:
    who, component = swing.user, swing.step.component
    is_held = swing.victim.holder is who
    if not is_held and who.fight.listening:
        who.report(
            component, f"loses the {component.name}, as it has no hold on {swing.victim.name}"
        )
    return is_held


def _slam(swing: Swing, victim: Fighter, rung: i64, rule: Rule, area: Area | None) -> None:
    who = swing.user
    bonus = Total(who.fight.listening)
    bonus.add(who.character.abilities["strength"], rule, "strength")
    if SCALE_ADDS in who.fight.rulings:
        bonus.add(3 * who.character.scale, rule, "scale")
    if rule is IMPACT:
        bonus.add(who.decide(HAZARD, swing), rule, "hazard")
    bonus.add(max(rung - TOP_RUNG, i64(0)), LADDER, "past d12")
    hit = Hit(who, swing.flurry.involve(victim), bonus, area, not swing.step.is_gentle)
    deal(hit, RUNGS[min(rung, TOP_RUNG)], rule)


THROW: Final = Component(
    "component.throw",
    "Throw",
    1,
    "A held foe flies a square for each point of Strength.",
    OF_WRESTLE,
    [GRAB],
    stacks=True,
    phase=THROWING,
    limb="any",
    harms=True,
)
IMPACT: Final = BOOK.rule(
    "component.throw-impact", "A hard surface deals it 1d6 + Strength, and any hazard.", asked=True
)
LANDING: Final = BOOK.rule("component.throw-landing", "It lands prone unless Acrobatics reaches 8.")
COLLISION: Final = BOOK.rule(
    "component.throw-collision", "It and anyone in the way take 1d4 + Strength, unless one dodges."
)
THE_THROWN_TAKES_A_D6: Final = BOOK.choice("throw-into-creature", "d6")
EACH_DODGES_FOR_ITSELF: Final = BOOK.choice("throw-defence", "each")


def _no_hazard(_swing: Swing) -> int:
    return 0


def _hazards(_swing: Swing) -> dict[str, int]:
    return {f"+{each}" if each else "nothing": each for each in range(13)}


HAZARD: Final = Question("hazard", "What does the surface add?", _no_hazard, _hazards, True)


def _bystanders(swing: Swing) -> dict[str, int]:
    others = {each.name: each.id for each in swing.user.foes() if each is not swing.victim}
    return others | {"nobody": NOBODY}


def _first_bystander(swing: Swing) -> int:
    return next(iter(_bystanders(swing).values()))


THROW_AT: Final = Question("throw at", "Throw it at whom?", _first_bystander, _bystanders)


@THROW.does
def throw(swing: Swing) -> None:
    who, victim = swing.user, swing.victim
    if not _has_a_captive(swing):
        return
    who.tell(THROW, "throws {other}", victim)
    victim.go_free()
    victim.shed(MOUNTED)
    squares = who.character.abilities["strength"] * who.character.square // METER
    strikes_a_wall = who.fight.terrain is None and who.decide(IS_THERE_A_WALL, swing)
    if victim.hex != NOWHERE and not strikes_a_wall:
        strikes_a_wall = _fly(swing, Shove(who, victim, squares, True))
    if strikes_a_wall:
        victim.tell(IMPACT, "strikes a wall")
        _slam(swing, victim, _D6, IMPACT, None)
    elif victim.hex == NOWHERE:
        _fly_with_no_map(swing)
    if victim.is_standing and not succeeds(victim, LANDING, "Acrobatics", 8):
        knock_down(victim)


def _fly_with_no_map(swing: Swing) -> None:
    who = swing.user
    if len(_bystanders(swing)) > 1 and (other := who.decide(THROW_AT, swing)) != NOBODY:
        _collide(swing, own(who.fight.combatants[other]))


def _fly(swing: Swing, shove: Shove) -> bool:
    """Whether it ends against a wall."""
    victim, direction = shove.victim, shove.who.decide(DIRECTION, shove)
    if direction == NOWHERE_AT_ALL:
        return False
    path = shove.path(direction)
    for hex in path:
        other = shove.standing_on(hex)
        if other is not None and other is not shove.who and _collide(swing, other):
            send(victim, hex, THROW)
            return False
    send(victim, path[-1] if path else victim.hex, THROW)
    return len(path) < shove.squares


def _collide(swing: Swing, other: Fighter) -> bool:
    who, thrown, rulings = swing.user, swing.victim, swing.user.fight.rulings
    difficulty = 4 + who.character.modifier(WRESTLE)
    thrown.tell(COLLISION, "flies at {other}", other)
    is_shared = EACH_DODGES_FOR_ITSELF not in rulings
    twists = defends(Defense(thrown, who, None, difficulty))
    ducks = (twists and is_shared) or defends(Defense(other, who, None, difficulty))
    if ducks and (twists or is_shared):
        return False
    if not twists:
        _slam(swing, thrown, _D6 if THE_THROWN_TAKES_A_D6 in rulings else _D4, COLLISION, None)
    if not ducks:
        _slam(swing, other, _D4, COLLISION, None)
    return True


@THROW.helps
def at_a_wall(matchup: Matchup) -> int:
    return int(matchup.has_walls and GRAB in matchup.copies)


CURBSTOMP: Final = Component(
    "component.curbstomp",
    "Curbstomp",
    2,
    "A held foe is bashed on a wall, or on the floor if prone, for 1d6 + Strength with no roll.",
    OF_WRESTLE,
    [GRAB],
    stacks=True,
    phase=BASHING,
    limb="any",
    harms=True,
)
INTO_ANOTHER: Final = BOOK.rule(
    "component.curbstomp-creature", "Bashing it on a creature is an attack, and a hit hurts both."
)
BOOK.rule("component.curbstomp-repeat", "The foe stays held, for another Curbstomp or a Throw.")
ONE_HAND_WILL_DO: Final = BOOK.choice("curbstomp-heavy", "no-penalty")

_FLOOR: Final = -1
_WALL: Final = -2


def _surfaces(swing: Swing) -> dict[str, int]:
    who, terrain = swing.user, swing.user.fight.terrain
    is_lying = swing.victim.has(PRONE) or not swing.victim.is_standing
    surfaces = {"the floor": _FLOOR} if is_lying else {}
    directions: vec[i64] = SQUARE_DIRECTIONS
    for direction in directions:
        for squares in range(1, who.character.size + 1):
            if terrain is not None and not is_open(who, who.hex + squares * direction):
                surfaces["a wall"] = _WALL
    for foe in who.foes():
        if foe is not swing.victim and who.reaches(foe, who.character.size):
            surfaces[foe.name] = foe.id
    return surfaces


def _surest(swing: Swing) -> int:
    return next(iter(_surfaces(swing).values()))


SURFACE: Final = Question("surface", "Against what?", _surest, _surfaces)


@CURBSTOMP.does
def curbstomp(swing: Swing) -> None:
    who, victim = swing.user, swing.victim
    if not _has_a_captive(swing):
        return
    surfaces, rung = list(_surfaces(swing).values()), _D6 + swing.step.die_steps
    is_unmapped = who.fight.terrain is None and _FLOOR not in surfaces
    if is_unmapped and who.decide(IS_THERE_A_WALL, swing):
        surfaces = [_WALL]
    if not surfaces:
        who.tell(CURBSTOMP, "has nothing to bash {other} against", victim)
        return
    surface = who.decide(SURFACE, swing) if len(surfaces) > 1 else surfaces[0]
    if surface < 0:
        deed = "bashes {other} against " + ("the floor" if surface == _FLOOR else "a wall")
        who.tell(CURBSTOMP, deed, victim)
        _slam(swing, victim, rung, CURBSTOMP, swing.step.area or who.character.areas["head"])
    elif _swings_it_at(swing, other := own(who.fight.combatants[surface])):
        _slam(swing, victim, rung, INTO_ANOTHER, None)
        _slam(swing, other, rung, INTO_ANOTHER, None)


def _swings_it_at(swing: Swing, other: Fighter) -> bool:
    who = swing.user
    blow = attack.aimed(swing.turned_on(other))
    if who.free_hands() < 1 and ONE_HAND_WILL_DO not in who.fight.rulings:
        blow.pair(-1, INTO_ANOTHER)
        blow.needed += 1
    attack.roll_to_hit(blow)
    return blow.hits and not attack.is_stopped(blow)


@CURBSTOMP.helps
def after_a_grab(matchup: Matchup) -> int:
    return ANY_NUMBER * (GRAB in matchup.copies)


@TRIP.helps
def before_a_curbstomp(matchup: Matchup) -> int:
    return ANY_NUMBER * (CURBSTOMP in matchup.copies)
