"""Sending someone across the map, and what it runs into."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.hexes import NOWHERE, axial, hex_name, shifted
from rulewright.engine.requests import Question
from rulewright.engine.rule import Rule
from rulewright.systems.combo.book import BOOK, METER
from rulewright.systems.combo.fighter import Fighter, own
from rulewright.systems.combo.moving import is_open
from rulewright.systems.combo.wounds import fall

PUSHED: Final = BOOK.rule("core.push", "One attacker pushes a creature only once a round.")

EACH_PUSH_HAS_ITS_LIMIT: Final = BOOK.choice("push-limit", "each")
PUSHES_GO_STRAIGHT_BACK: Final = BOOK.choice("push-direction", "away")
ONLY_THE_WAY_TRAVELLED: Final = BOOK.choice("push-collision", "travelled")

_COMPASS: Final = {
    "east": (1, 0),
    "west": (-1, 0),
    "north": (0, -1),
    "south": (0, 1),
    "northeast": (1, -1),
    "southwest": (-1, 1),
    "northwest": (-1, -1),
    "southeast": (1, 1),
}
NOWHERE_AT_ALL: Final = "nowhere"


@final
class Shove:
    """`is_a_throw` if whoever is in the way is struck, and not merely stops it."""

    def __init__(self, who: Fighter, victim: Fighter, squares: i64, is_a_throw: bool) -> None:
        self.who: Final = who
        self.victim: Final = victim
        self.squares: Final = squares
        self.is_a_throw: Final = is_a_throw

    def path(self, direction: str) -> list[int]:
        """The squares that way, up to any wall."""
        across, along = _COMPASS[direction]
        hexes: list[int] = []
        for step in range(1, self.squares + 1):
            hex = shifted(self.victim.hex, step * across, step * along)
            if not is_open(self.who, hex):
                break
            hexes.append(hex)
        return hexes

    def standing_on(self, hex: i64) -> Fighter | None:
        for each in self.who.fight.combatants:
            if each.hex == hex and each.is_standing and each is not self.victim:
                return own(each)
        return None

    def first_in_the_way(self, direction: str) -> Fighter | None:
        for hex in self.path(direction):
            if (other := self.standing_on(hex)) is not None:
                return other
        return None

    def directions(self) -> list[str]:
        """Straight back comes first."""
        (column, row), (to_column, to_row) = axial(self.who.hex), axial(self.victim.hex)
        back = (_sign(to_column - column), _sign(to_row - row))
        first = [name for name, step in _COMPASS.items() if step == back]
        if first and not self.is_a_throw and PUSHES_GO_STRAIGHT_BACK in self.who.fight.rulings:
            return first
        return first + [name for name in _COMPASS if name not in first]


def _sign(number: i64) -> int:
    return int(number > 0) - int(number < 0)


def _most_harmful(shove: Shove) -> str:
    """Into a wall, or else a throw goes at a foe. A push that does neither is not worth making."""
    clear = [each for each in shove.directions() if shove.first_in_the_way(each) is None]
    for direction in clear:
        if len(shove.path(direction)) < shove.squares:
            return direction
    if not shove.is_a_throw:
        return NOWHERE_AT_ALL
    for direction in shove.directions():
        other = shove.first_in_the_way(direction)
        if other is not None and other.side != shove.who.side:
            return direction
    return clear[0] if clear else NOWHERE_AT_ALL


def _directions(shove: Shove) -> dict[str, str]:
    return {each: each for each in [*shove.directions(), NOWHERE_AT_ALL]}


DIRECTION: Final = Question("direction", "Which way?", _most_harmful, _directions)


def send(victim: Fighter, hex: i64, rule: Rule) -> None:
    if hex != victim.hex:
        victim.go_free()
        for captive in victim.captives():
            captive.go_free()
        victim.fight.board.move(victim, hex)
        if victim.fight.listening:
            victim.report(rule, f"is sent to {hex_name(hex)}", "is sent flying")


def push(who: Fighter, victim: Fighter, rule: Rule) -> bool:
    """One square of the pusher's scale. False if it does not, or may not."""
    mark = rule if EACH_PUSH_HAS_ITS_LIMIT in who.fight.rulings else PUSHED
    if victim.hex == NOWHERE or who.has_this_round(mark, victim):
        return False
    shove = Shove(who, victim, who.character.size, False)
    direction = who.decide(DIRECTION, shove)
    if direction == NOWHERE_AT_ALL:
        return False
    who.note_for_the_round(mark, victim)
    path, other = shove.path(direction), shove.first_in_the_way(direction)
    path = path if other is None else path[: path.index(other.hex)]
    send(victim, path[-1] if path else victim.hex, rule)
    if other is None and len(path) < shove.squares:
        victim.tell(rule, "is slammed into a wall")
        is_partial = ONLY_THE_WAY_TRAVELLED in who.fight.rulings
        fall(who, victim, 2 * (METER * len(path) if is_partial else who.character.square), rule)
    return True
