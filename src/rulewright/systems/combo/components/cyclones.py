"""Components that attack everyone in reach."""

from typing import Final

from rulewright.engine.requests import Question
from rulewright.systems.combo.book import BOOK, DECLARING, SHAPING
from rulewright.systems.combo.combo import Combo
from rulewright.systems.combo.components.blows import EXTRA_ATTACK
from rulewright.systems.combo.fighter import Fighter, own
from rulewright.systems.combo.flurry import Flurry, Swing
from rulewright.systems.combo.technique import STRIKING, WEAPON_SKILL, Component, Matchup
from rulewright.systems.combo.trees import OF_WEAPON_SKILL

CYCLONE: Final = Component(
    "component.cyclone",
    "Cyclone",
    4,
    "A melee attack on each foe in reach of one spot.",
    OF_WEAPON_SKILL,
    phase=STRIKING,
    harms=True,
)
BOOK.rule("component.cyclone-cap", "Cyclone has at most an attack a Weapon Skill rank, or 2.")


@CYCLONE.on(SHAPING)
def cyclone(combo: Combo) -> None:
    for step in combo.steps_of(CYCLONE):
        step.most_victims = max(combo.owner.ranks[WEAPON_SKILL], 2)
        step.is_rooted = step.is_for_melee = True


MAD_CYCLONE: Final = Component(
    "component.mad-cyclone",
    "Mad Cyclone",
    8,
    "A melee attack on each foe that its user passes.",
    OF_WEAPON_SKILL,
    [CYCLONE],
    phase=STRIKING,
    harms=True,
)
BOOK.rule("component.mad-cyclone-cap", "Mad Cyclone has at most two attacks a Weapon Skill rank.")


@MAD_CYCLONE.on(SHAPING)
def mad_cyclone(combo: Combo) -> None:
    combo.require(not combo.has(CYCLONE), MAD_CYCLONE, "Mad Cyclone cannot go with Cyclone")
    for step in combo.steps_of(MAD_CYCLONE):
        step.most_victims = max(2 * combo.owner.ranks[WEAPON_SKILL], 1)
        step.is_for_melee = True


CYCLONES_HIT_FRIENDS: Final = BOOK.choice("cyclone-attacks", "allies-too")


def _by_name(others: list[Fighter]) -> dict[str, int]:
    return {each.name: place for place, each in enumerate(others)}


def _nearest(_others: list[Fighter]) -> int:
    return 0


WHO_ELSE: Final = Question("cyclone", "It cannot strike them all. Who is next?", _nearest, _by_name)


def _swept(swing: Swing) -> list[Fighter]:
    """Its target and then the nearest. If it has too few attacks for all, its user chooses."""
    who, fight, most = swing.user, swing.user.fight, swing.step.most_victims
    others = swing.flurry.fair_game()
    if CYCLONES_HIT_FRIENDS in fight.rulings and not swing.step.is_rooted:
        others = others + [own(each) for each in fight.standing[who.side] if each is not who]
    found = swing.within_range(others)
    found.sort(key=lambda each: (each is not swing.victim, who.distance_to(each), each.id))
    if len(found) <= most:
        return found
    chosen = [found.pop(0)] if found[0] is swing.victim else []
    while len(chosen) < most:
        chosen.append(found.pop(who.decide(WHO_ELSE, found)))
    return chosen


def _sweep(flurry: Flurry, cyclone: Component) -> None:
    swings: list[Swing] = []
    for swing in flurry.swings:
        is_it = swing.step.component is cyclone
        swings += [swing.turned_on(each) for each in _swept(swing)] if is_it else [swing]
    flurry.swings[:] = swings


@CYCLONE.on(DECLARING)
def sweep_around(flurry: Flurry) -> None:
    _sweep(flurry, CYCLONE)


@MAD_CYCLONE.on(DECLARING)
def sweep_along(flurry: Flurry) -> None:
    _sweep(flurry, MAD_CYCLONE)


@CYCLONE.helps
def for_want_of_an_extra_attack(matchup: Matchup) -> int:
    """Against one foe it is one attack, at a higher price. Mad Cyclone is dearer still."""
    return int(not matchup.who.character.picks[EXTRA_ATTACK])
