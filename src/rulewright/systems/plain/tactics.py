"""Whom a combatant attacks when nobody is choosing for it."""

from functools import partial
from typing import Final

from mypy_extensions import i64

from rulewright.engine.foresight import Rehearsal, best_attack
from rulewright.engine.lineup import LOOK_AHEAD, Tactic
from rulewright.engine.priorities import Priority
from rulewright.systems.plain.rules import Attack, Fighter, deal_damage, roll_to_hit

FIRST_FOE: Final = Tactic("first", "Attacks the first foe still standing on the next side.")
TACTICS: Final = [
    FIRST_FOE,
    Tactic("nearest", "Attacks the nearest foe. Without positions, that is the first."),
    Tactic("weakest", "Attacks the foe with the fewest hit points."),
    Tactic(LOOK_AHEAD, "Makes the attack with the best exact odds. It is slow.", looks_ahead=True),
]


def choose_foe(who: Fighter) -> Fighter:
    if who.tactic is not FIRST_FOE or who.deliberates:
        return _on_reflection(who)
    standing, side = who.fight.standing, who.side
    while True:
        side = side + 1 if side + 1 < len(standing) else i64(0)
        if standing[side]:
            return standing[side][0]


def _on_reflection(who: Fighter) -> Fighter:
    standing = who.fight.standing
    sides = standing[who.side + 1 :] + standing[: who.side]
    foes = who.priorities.narrow(who, [foe for members in sides for foe in members])
    if who.tactic.looks_ahead:
        return best_attack(who, foes, partial(_rehearse, who))
    return foes[0] if who.tactic is FIRST_FOE else Priority(who.tactic.name).best_of(who, foes)[0]


def _rehearse(who: Fighter, foe: Fighter) -> Rehearsal:
    def attack() -> None:
        if roll_to_hit(blow := Attack(who, foe)):
            deal_damage(blow)

    return Rehearsal(foe, [attack], is_plain=True)


def mean_damage(who: Fighter, victim: Fighter) -> float:
    """Roughly, and never nothing: a foe who can do no harm still has to be beaten."""
    own = who.character
    faces = 21 - victim.character.armor_class + own.to_hit.value
    twice = own.dice.lowest + own.dice.highest_unexploded + 2 * own.damage_bonus.value
    return max(float(min(max(faces, i64(0)), i64(20)) * max(twice, i64(0))) / 40, 0.01)
