"""Techniques for one family of weapons: what an axe, a blade, a club or a spear sets off."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.requests import Question
from rulewright.engine.rounds.orders import Order
from rulewright.engine.state import NOBODY
from rulewright.systems.combo import conditions as is_
from rulewright.systems.combo import turn
from rulewright.systems.combo.book import AFTERMATH, BOOK, CONSCIOUSNESS, DEALT, FOE_MOVED
from rulewright.systems.combo.combo import COMBO_SECONDS, Combo
from rulewright.systems.combo.fighter import BEHEADED, Fighter, own
from rulewright.systems.combo.flurry import REACH, Flurry, Swing, play, use
from rulewright.systems.combo.moving import Advance
from rulewright.systems.combo.pushing import push
from rulewright.systems.combo.riders import Rider
from rulewright.systems.combo.sheet import Weapon
from rulewright.systems.combo.striking import is_rushing
from rulewright.systems.combo.technique import Technique, Tree
from rulewright.systems.combo.techniques.dueling import may_attack_for_free
from rulewright.systems.combo.trees import OF_AXES, OF_BLADES, OF_BLUNTS, OF_SPEARS
from rulewright.systems.combo.wounds import Hit


def _is_with(hit: Hit, tree: Tree) -> bool:
    return hit.swing is not None and hit.swing.weapon.family == tree.family


RAMPAGE: Final = Technique(
    "technique.rampage",
    "Rampage",
    "A kill with an axe carries on into another foe in reach.",
    OF_AXES,
    ranks=4,
)
ONE_RAMPAGE_A_COMBO: Final = BOOK.choice("rampage-chain", "once")
HAS_RAMPAGED: Final = BOOK.state.value("has rampaged")


def _next_in_line(swing: Swing) -> dict[str, int]:
    struck, link = [swing.victim], swing
    while link.earlier is not None:
        link = link.earlier
        struck.append(link.victim)
    foes = [each for each in swing.user.foes() if each not in struck and swing.reaches(each)]
    return {each.name: each.id for each in foes if not each[CONSCIOUSNESS.lost]} | {
        "nobody": NOBODY
    }


def _first_in_line(swing: Swing) -> int:
    return next(iter(_next_in_line(swing).values()))


RAMPAGE_INTO: Final = Question("rampage", "Carry on into whom?", _first_in_line, _next_in_line)


@RAMPAGE.on(DEALT)
def rampage(hit: Hit) -> None:
    who, swing = hit.dealer, hit.swing
    if swing is None or not hit.kills or not _is_with(hit, OF_AXES) or swing.weapon.is_ranged:
        return
    if who[HAS_RAMPAGED] or not may_attack_for_free(who) or len(_next_in_line(swing)) < 2:
        return
    if (chosen := who.decide(RAMPAGE_INTO, swing)) != NOBODY:
        who[HAS_RAMPAGED] = i64(ONE_RAMPAGE_A_COMBO in who.fight.rulings)
        who.tell(RAMPAGE, "rampages on")
        onward = swing.turned_on(own(who.fight.combatants[chosen]))
        onward.earlier = swing
        play(onward)


@RAMPAGE.on(AFTERMATH)
def calm_down(flurry: Flurry) -> None:
    flurry.user[HAS_RAMPAGED] = 0


DIS_ARM: Final = Technique(
    "technique.dis-arm",
    "Dis-Arm",
    "A kill on a called shot with a blade severs that part.",
    OF_BLADES,
    ranks=4,
)
ONLY_LIMBS_COME_OFF: Final = BOOK.choice("dis-arm-parts", "limbs-only")


@DIS_ARM.on(DEALT)
def sever(hit: Hit) -> None:
    area, victim = hit.area, hit.victim
    if (
        area is None
        or area.is_torso
        or not (hit.kills and hit.is_lethal and _is_with(hit, OF_BLADES))
    ):
        return
    if not area.is_vital:
        victim.spare(is_.USELESS_LEG if area.part == "leg" else is_.USELESS_ARM)
        victim.incur(is_.SEVERED_LEG if area.part == "leg" else is_.SEVERED_ARM, 1)
    elif ONLY_LIMBS_COME_OFF in victim.fight.rulings:
        return
    else:
        victim[BEHEADED] = 1
    if victim.fight.listening:
        hit.dealer.report(DIS_ARM, f"severs the {area.name} of {victim.name}")


SHOCK: Final = Technique(
    "technique.shock",
    "Shock",
    "Once a combo, a blunt hit stuns for 2 seconds, unless Fortitude reaches its damage.",
    OF_BLUNTS,
    ranks=4,
)
SHOCKED: Final = Rider(SHOCK)


@SHOCK.on(DEALT)
def note_the_shock(hit: Hit) -> None:
    if _is_with(hit, OF_BLUNTS):
        SHOCKED.note(hit.victim, hit.severity())


@SHOCK.on(AFTERMATH)
def shock(flurry: Flurry) -> None:
    SHOCKED.test_one(flurry, is_.STUNNED, 2)


BLUNT_RUSH: Final = Technique(
    "technique.blunt-rush",
    "Blunt Rush",
    "A wound from a blunt weapon can push a square.",
    OF_BLUNTS,
    ranks=4,
)
BOOK.rule("technique.blunt-rush-collision", "A wall in the way is as a fall of twice the push.")
DRIVEN: Final = Rider(BLUNT_RUSH)


@BLUNT_RUSH.on(DEALT)
def note_the_wound(hit: Hit) -> None:
    if hit.wounds and _is_with(hit, OF_BLUNTS):
        DRIVEN.note(hit.victim, 1)


@BLUNT_RUSH.on(AFTERMATH)
def blunt_rush(flurry: Flurry) -> None:
    for victim, _ in DRIVEN.collect(flurry):
        push(flurry.user, victim, BLUNT_RUSH)


ALWAYS_READY: Final = Technique(
    "technique.always-ready",
    "Always Ready",
    "With a spear, an immediate attack or combo meets a foe who has come over 4 squares.",
    OF_SPEARS,
    ranks=4,
)
READY_WITH_ANYTHING: Final = BOOK.choice("always-ready", "any-weapon")


def _weapon_at_the_ready(who: Fighter) -> Weapon | None:
    for weapon in who.character.items:
        if weapon.family == OF_SPEARS.family and who.wields(weapon):
            return weapon
    return who.main_weapon() if READY_WITH_ANYTHING in who.fight.rulings else None


def _ways_to_meet(advance: Advance) -> dict[str, Combo | None]:
    who, foe, repertoire = advance.watcher, advance.mover, advance.watcher.character.repertoire
    ways: dict[str, Combo | None] = {}
    if repertoire is not None and (weapon := _weapon_at_the_ready(who)) is not None:
        for strike in [*repertoire.kept, repertoire.attack]:
            order = Order(who, strike, foe, weapon.place if strike is repertoire.attack else 0)
            refusal = order.objection()
            if (refusal is None or refusal.rule_id == REACH.id) and order.lack_of_reach() is None:
                ways[strike.name] = strike.combos[order.detail]
    return ways | {"no": None}


def _first_way(advance: Advance) -> Combo | None:
    return next(iter(_ways_to_meet(advance).values()))


MEET_IT: Final = Question("always ready", "Meet the foe as it comes?", _first_way, _ways_to_meet)


@ALWAYS_READY.on(FOE_MOVED)
def always_ready(advance: Advance) -> None:
    who, foe = advance.watcher, advance.mover
    if not is_rushing(foe, who) or not turn.can_act_immediately(who, COMBO_SECONDS):
        return
    if len(_ways_to_meet(advance)) > 1 and (combo := who.decide(MEET_IT, advance)) is not None:
        who.tell(ALWAYS_READY, "is ready for {other}", foe)
        turn.pay_immediately(who, COMBO_SECONDS)
        flurry = Flurry(who, combo, foe)
        flurry.meets_a_charge = True
        use(flurry, COMBO_SECONDS)
        who.stride = 0
