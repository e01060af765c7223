"""Moving: how fast, where to, and who comes along."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rulewright.engine.combatant import Combatant
from rulewright.engine.hexes import NOWHERE, SQUARE_DIRECTIONS, along_line, distance, hex_name
from rulewright.engine.rounds.book import MOVEMENT
from rulewright.engine.rounds.movement import destination, steps_to_reach
from rulewright.engine.rounds.orders import A_PLACE, WAIT, Order
from rulewright.engine.rule import Rule
from rulewright.engine.terrain import DIFFICULT, WALL
from rulewright.errors import IllegalAction
from rulewright.systems.combo import conditions as is_
from rulewright.systems.combo.book import BOOK, FOE_MOVED, METER
from rulewright.systems.combo.checks import CARRYING, burden
from rulewright.systems.combo.fighter import Fighter, own
from rulewright.systems.combo.turn import Timed, in_words

MOVING: Final = BOOK.rule("core.move", "A second moves one's speed, also into a foe's square.")
RUNNING: Final = BOOK.rule("core.run", "A run is 3 seconds or more, straight, at 3 times speed.")

FRACTIONS_ARE_KEPT: Final = BOOK.choice("fractional-speed", "exact")
LEFT_OVER: Final = BOOK.state.value("part of a square moved")

RUN_SECONDS: Final[i64] = 3
_WAYS: Final = ["into reach", "onto", "away"]
_ONTO: Final[i64] = 1
_AWAY: Final[i64] = 2


@final
@mypyc_attr(free_list_len=1)
class Advance:
    def __init__(self, mover: Fighter, watcher: Fighter) -> None:
        self.mover: Final = mover
        self.watcher: Final = watcher


def pace(who: Fighter) -> i64:
    """How far it moves in a second."""
    character = who.character
    speed = character.pace.value - burden(who) * character.square // 2
    if len(who.effects):
        speed -= max(who.degree(is_.LAMED), 2 * who.degree(is_.SEVERED_LEG)) * character.square
        if who.has(is_.PRONE) or who.has(is_.CROUCHING):
            speed //= 2
    return max(speed, i64(0))


def squares_in(who: Fighter, length: i64) -> i64:
    if FRACTIONS_ARE_KEPT in who.fight.rulings:
        return (length + who[LEFT_OVER]) // METER
    return (length + METER // 2) // METER


def run_up(who: Fighter) -> i64:
    """How far it has just come in a straight line."""
    return i64(0) if who.run_from == NOWHERE else METER * distance(who.run_from, who.hex)


def hindrance(who: Fighter) -> IllegalAction | None:
    if who.unable_to_move is not None:
        return IllegalAction(who.unable_to_move.id, f"{who.name} is {who.unable_to_move.name}")
    if who.may_be_holding:
        for captive in who.captives():
            if captive.character.scale > who.character.scale:
                return IllegalAction(CARRYING.id, f"{captive.name} is too large to carry")
    return None


def is_open(who: Fighter, hex: i64) -> bool:
    terrain = who.fight.terrain
    return terrain is None or not terrain.has(hex, WALL)


def spot_for(who: Fighter, target: Fighter, nearest: i64, farthest: i64, squares: i64) -> i64:
    """Where so many squares of movement take it, to be that far from its target."""
    if who.distance_to(target) < nearest:
        return _backed_off(who, target, min(nearest, who.distance_to(target) + squares), squares)
    if farthest == 0 and steps_to_reach(who, who.hex, target.hex, 0) <= squares:
        return target.hex
    order = Order(who, WAIT, target)
    order.within = max(farthest, i64(1))
    return destination(order, squares)


def _backed_off(who: Fighter, target: Fighter, gap: i64, squares: i64) -> i64:
    best, least = who.hex, squares + 1
    directions: vec[i64] = SQUARE_DIRECTIONS
    for direction in directions:
        hex = target.hex + gap * direction
        if is_open(who, hex) and who.fight.board.is_free(hex) and who.sees(hex):
            steps = steps_to_reach(who, who.hex, hex, 0)
            if steps < least:
                best, least = hex, steps
    return best


def travel(who: Fighter, hex: i64, rule: Rule) -> None:
    squares = distance(who.hex, hex)
    if not squares:
        return
    start = who.run_from
    is_straight = start != NOWHERE and distance(start, hex) == distance(start, who.hex) + squares
    terrain = who.fight.terrain
    if not is_straight or (terrain is not None and not terrain.in_sight(start, hex)):
        who.run_from = who.hex if who.sees(hex) else hex
    who.moved += squares
    who.leapt = 0
    if who.fight.listening:
        who.report(rule, f"moves {squares} m to {hex_name(hex)}", "moves")
    who.fight.board.move(who, hex)
    if who.may_be_holding:
        for captive in who.captives():
            who.fight.board.move(captive, hex)
            who.tell(CARRYING, "carries {other} along", captive)


def draw_reactions(mover: Fighter) -> None:
    for each in mover.fight.combatants:
        watcher = own(each)
        if watcher.hooks.has(FOE_MOVED) and watcher.side != mover.side and mover.is_standing:
            watcher.hooks.run(FOE_MOVED, Advance(mover, watcher))


def _too_near(order: Order) -> i64:
    who = own(order.who)
    return min(who.main_weapon().nearest * who.character.size, order.within)


@mypyc_attr(allow_interpreted_subclasses=True)
class Move(Timed):
    """Toward a square, or until its target is `within` so many squares and not too near.

    An order with both a target and a `hex` is a tactic's, which has already found where it ends.
    """

    def __init__(self, name: str, rule: Rule, seconds: i64) -> None:
        super().__init__(name, rule, seconds, A_PLACE)
        self.is_movement = True

    def length(self, order: Order) -> i64:
        return pace(own(order.who))

    def end_of(self, order: Order, squares: i64) -> i64:
        who, target = own(order.who), own(order.target)
        if order.hex != NOWHERE:
            return destination(order, squares) if target is who else order.hex
        return spot_for(who, target, _too_near(order), order.within, squares)

    def has_a_point(self, order: Order) -> bool:
        """Toward someone, it does not look for a route, since menus ask this of everyone."""
        who, target, squares = order.who, order.target, self.squares(order)
        if target is who:
            return order.hex != NOWHERE and self.end_of(order, squares) != who.hex
        is_there = who.distance_to(target) >= _too_near(order) and who.reaches(target, order.within)
        return squares > 0 and (order.hex != NOWHERE or not is_there)

    def squares(self, order: Order) -> i64:
        return squares_in(own(order.who), self.length(order))

    def objection(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        if refusal := hindrance(who):
            return refusal
        if who.hex == NOWHERE:
            return IllegalAction(MOVEMENT.id, "this fight has no map, so everyone is in reach")
        if not self.has_a_point(order):
            return IllegalAction(MOVEMENT.id, f"{who.name} can get no nearer")
        return None

    def do(self, order: Order) -> None:
        who = own(order.who)
        if who.hex != NOWHERE:
            hex = self.end_of(order, self.squares(order))
            if FRACTIONS_ARE_KEPT in who.fight.rulings:
                who[LEFT_OVER] = (who[LEFT_OVER] + self.length(order)) % METER
            who.stride = max(who.stride - distance(who.hex, hex), i64(0))
            travel(who, hex, self.rule)
            draw_reactions(who)


@final
class _Walk(Move):
    """What is left of a combo's movement can be used straight after it, and takes no time."""

    def details(self, who: Combatant) -> list[str]:
        return _WAYS

    def seconds(self, order: Order) -> i64:
        return i64(not own(order.who).stride)

    def squares(self, order: Order) -> i64:
        who = own(order.who)
        return who.stride or squares_in(who, pace(who))

    def end_of(self, order: Order, squares: i64) -> i64:
        who, target = own(order.who), own(order.target)
        if order.hex == NOWHERE and order.detail == _ONTO:
            return spot_for(who, target, 0, 0, squares)
        if order.hex == NOWHERE and order.detail == _AWAY:
            return _backed_off(who, target, who.distance_to(target) + squares, squares)
        return super().end_of(order, squares)

    def has_a_point(self, order: Order) -> bool:
        who, target = order.who, order.target
        if not order.detail or target is who:
            return super().has_a_point(order)
        return self.squares(order) > 0 and (order.detail == _AWAY or who.hex != target.hex)


@final
class _Run(Move):
    def details(self, who: Combatant) -> list[str]:
        return [in_words(seconds) for seconds in range(RUN_SECONDS, 7)]

    def seconds(self, order: Order) -> i64:
        return RUN_SECONDS + order.detail

    def length(self, order: Order) -> i64:
        who = own(order.who)
        return pace(who) * who.character.run_multiplier * self.seconds(order)

    def objection(self, order: Order) -> IllegalAction | None:
        who, terrain = own(order.who), order.who.fight.terrain
        refusal = super().objection(order)
        if refusal is None and terrain is not None:
            goal = order.target.hex if order.hex == NOWHERE else order.hex
            if not who.sees(goal):
                return self.refuse("a run goes in a straight line, and a wall is in the way")
            for step in range(i64(1), min(distance(who.hex, goal), self.squares(order)) + 1):
                if terrain.has(along_line(who.hex, goal, step)[0], DIFFICULT):
                    return self.refuse("nobody runs on difficult ground")
        return refusal


MOVE: Final = _Walk("move", MOVING, 1)
RUN: Final = _Run("run", RUNNING, RUN_SECONDS)
