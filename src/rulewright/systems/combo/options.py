"""Every way for one fighter to attack another, for `odds` and for the builder."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rulewright.engine.hexes import NOWHERE, distance
from rulewright.engine.options import Blow, Option
from rulewright.engine.requests import Answerer
from rulewright.engine.rounds.book import WALLS
from rulewright.engine.routes import NO_WAY
from rulewright.engine.turns import Wish
from rulewright.errors import IllegalAction
from rulewright.systems.combo import flurry as playing
from rulewright.systems.combo.actions import why_not_draw
from rulewright.systems.combo.book import in_meters
from rulewright.systems.combo.combo import COMBO_SECONDS, COMBO_TIME, Combo
from rulewright.systems.combo.fighter import GONE, UNLOADED, Fighter
from rulewright.systems.combo.flurry import Flurry
from rulewright.systems.combo.means import farthest, stride_of, weapon_for
from rulewright.systems.combo.moving import spot_for
from rulewright.systems.combo.striking import Strike, best_gap, nearest_gap, unmet_need


def options(actor: Fighter, target: Fighter) -> Iterator[Option]:
    character = actor.character
    assert character.repertoire is not None
    singles = zip(character.weapons, character.repertoire.attack.combos, strict=True)
    plain = {weapon.name: combo for weapon, combo in singles if not actor[GONE] & weapon.bit}
    for name, combo in (plain | {each.name: each for each in character.combos}).items():
        is_plain = plain.get(name) is combo
        wish = Wish("attack", target.id, (name,)) if is_plain else Wish(name, target.id)
        yield replace(_option(name, actor, combo, target), wishes=[wish])


def _option(name: str, actor: Fighter, combo: Combo, target: Fighter) -> Option:
    try:
        flurry, note = rehearsed(actor, combo, target)
    except IllegalAction as refusal:
        return Option(name, partial(_refuse, refusal))

    def begin() -> Blow:
        set_up(actor, combo, target)
        return Blow(hit=False)

    parts = [
        *(partial(playing.play, each) for each in flurry.swings),
        partial(playing.land, flurry),
    ]
    return Option(name, begin, note=note, then=[partial(_watched, actor, each) for each in parts])


def _refuse(refusal: IllegalAction) -> Blow:
    raise refusal


def _watched(actor: Fighter, part: Callable[[], None]) -> Blow:
    damages = actor.damage_seen = list[int]()
    part()
    actor.damage_seen = None
    return Blow(bool(damages), damage=sum(damages))


def rehearsed(actor: Fighter, combo: Combo, target: Fighter) -> tuple[Flurry, str]:
    """The combo as its tactic would declare it once it is `set_up`, and what that takes."""
    fight = actor.fight
    start, answerer, listening = fight.snapshot(), fight.answerer, fight.listening
    fight.answerer, fight.listening = Answerer(), False
    try:
        note, flurry = set_up(actor, combo, target), Flurry(actor, combo, target)
        strike = Strike(combo.name, COMBO_TIME, {"": combo}, COMBO_SECONDS)
        if refusal := strike.lack_of_a_step(actor, combo, target):
            raise refusal
        playing.declare(flurry)
        return flurry, note
    finally:
        fight.restore(start)
        fight.answerer, fight.listening = answerer, listening


def set_up(actor: Fighter, combo: Combo, target: Fighter) -> str:
    """Puts its weapons in hand and its target in reach. Says what has to happen first."""
    deeds = [*_take_up_weapons(actor, combo), *_take_its_place(actor, combo, target)]
    if unmet_need(actor, combo, target, COMBO_SECONDS):
        deeds += combo_needs(combo)
    actor.foe, actor.stride = target.id, stride_of(actor, combo, COMBO_SECONDS)
    return after(deeds)


def combo_needs(combo: Combo) -> list[str]:
    way = f"a {'leap or fall' if combo.needs_a_leap else 'charge'} of {in_meters(combo.run_up)}"
    return [way] * bool(combo.run_up) + ["the foe's rush"] * combo.needs_a_moving_foe


def after(deeds: list[str]) -> str:
    return f"after {' and '.join(deeds)}" if deeds else ""


def _take_up_weapons(actor: Fighter, combo: Combo) -> Iterator[str]:
    needed = [each.weapon for each in combo.steps if each.weapon is not None]
    for weapon in needed:
        if not actor.wields(weapon) and weapon.can_be_wielded and not actor[GONE] & weapon.bit:
            if why_not_draw(actor, weapon):
                actor.in_hand &= sum({each.bit for each in needed})
            actor.in_hand |= weapon.bit
            yield "drawing it"
    if actor[UNLOADED] & actor.in_hand:
        actor[UNLOADED] = 0
        yield "loading"


def _take_its_place(actor: Fighter, combo: Combo, target: Fighter) -> Iterator[str]:
    weapon, gap = weapon_for(actor, combo.steps[0]), best_gap(actor, combo)
    nearest = min(nearest_gap(actor, combo), gap)
    gap = farthest(actor, combo.steps[0], weapon) if weapon.is_ranged else gap
    if actor.hex == NOWHERE or (
        actor.distance_to(target) >= nearest and actor.reaches(target, gap)
    ):
        return
    if actor.routes is None or actor.distance_to(target) < nearest or gap == 0:
        hex = spot_for(actor, target, nearest, gap, NO_WAY - 1)
    else:
        hex = actor.routes.approach(actor.hex, target.hex, gap)
    if hex == NOWHERE or (actor.routes is not None and actor.routes.cost(actor.hex, hex) == NO_WAY):
        raise IllegalAction(WALLS.id, f"{actor.name} has no way to get at {target.name}")
    yield f"moving {distance(actor.hex, hex)} m"
    actor.fight.board.move(actor, hex)
