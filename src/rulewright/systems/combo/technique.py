"""What ranks buy: techniques, and among them the components that combos are made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from rulewright.engine.hexes import NOWHERE
from rulewright.engine.rule import Rule
from rulewright.systems.combo.book import BOOK

if TYPE_CHECKING:
    from rulewright.systems.combo.fighter import Fighter
    from rulewright.systems.combo.flurry import Swing
    from rulewright.systems.combo.sheet import Character

ATHLETICS: Final = "Athletics"
COMBAT_ARTS: Final = "Combat Arts"
WEAPON_SKILL: Final = "Weapon Skill"
WRESTLE: Final = "Wrestle"
FEEBLENESS: Final = "Feebleness"
UNARMED: Final = "Martial Arts"  # a family of weapons

ANY_NUMBER: Final = 100

# The steps of a combo are taken in this order.
NO_STEP: Final[i64] = 0
BLINDING: Final[i64] = 1
DAZING: Final[i64] = 2
LEADING: Final[i64] = 3
SECONDING: Final[i64] = 4
STRIKING: Final[i64] = 5
FOLLOWING: Final[i64] = 6
HARASSING: Final[i64] = 7
DISARMING: Final[i64] = 8
TRIPPING: Final[i64] = 9
GRABBING: Final[i64] = 10
BASHING: Final[i64] = 11
THROWING: Final[i64] = 12


@final
class Tree:
    """The skill whose picks buy some techniques, and what all of those need."""

    def __init__(
        self, skill: str, rule: Rule | None = None, family: str = "", root: Rule | None = None
    ) -> None:
        self.skill: Final = skill
        self.rule: Final = rule
        self.family: Final = family  # of weapons, to be proficient with
        self.root: Final = root


class Technique(Rule):
    """`ranks` are those that it needs in Weapon Skill. With no tree, everyone knows it."""

    def __init__(
        self,
        id: str,
        name: str,
        text: str,
        tree: Tree | None,
        needs: Sequence[Rule] = (),
        ranks: int = 0,
        repeats: bool = False,
        asked: bool = False,
    ) -> None:
        super().__init__(id, text, name, asked)
        self.is_optional = True
        self.tree: Final = tree
        self.needs: Final = needs
        self.ranks: Final = ranks
        self.repeats: Final = repeats  # it can be learned again
        self.checks: Final[list[Callable[[Character], str]]] = []
        BOOK.add(self)

    def check(self, function: Callable[[Character], str]) -> Callable[[Character], str]:
        """Decorates a further prerequisite, which says what a character lacks, if anything."""
        self.checks.append(function)
        return function


@final
class Component(Technique):
    """One with a `phase` is a step of its own: an attack, unless it has another `deed`."""

    def __init__(
        self,
        id: str,
        name: str,
        cost: int,
        text: str,
        tree: Tree | None,
        needs: Sequence[Rule] = (),
        ranks: int = 0,
        *,
        stacks: bool = False,
        phase: i64 = NO_STEP,
        limb: str = "",
        area: str = "",
        harms: bool = False,
        asked: bool = False,
    ) -> None:
        super().__init__(id, name, text, tree, needs, ranks, asked=asked)
        self.cost: Final = cost
        self.stacks: Final = stacks  # a combo can have it again
        self.phase: Final = phase
        self.limb: Final = limb  # what it is done with in place of a weapon, or "any"
        self.area: Final = area  # where it always aims
        self.harms: Final = harms  # its step rolls damage that can wound
        self.deed: Callable[[Swing], None] | None = None
        self.rises = False  # each copy costs one more than the last
        self.names_an_area = False
        self.rolls_damage = harms
        self.special = ""  # the key of a weapon that can do it
        self.worth: Callable[[Matchup], int] | None = None

    def price(self, copies: int) -> int:
        return self.cost * copies + (copies * (copies - 1) // 2 if self.rises else 0)

    def does(self, function: Callable[[Swing], None]) -> Callable[[Swing], None]:
        self.deed = function
        return function

    def helps(self, function: Callable[[Matchup], int]) -> Callable[[Matchup], int]:
        """Decorates how many copies could make a wound or a kill likelier. By default none can."""
        self.worth = function
        return function


@final
class Matchup:
    """A combo that the builder considers, with who would use it and on whom."""

    def __init__(
        self, who: Fighter, foe: Fighter, copies: dict[Component, int], aims: bool
    ) -> None:
        self.who: Final = who
        self.foe: Final = foe
        self.copies: Final = copies
        self.aims: Final = aims  # its attacks are called shots
        self.has_walls: Final = who.fight.terrain is not None

    def has_a_harmful_attack(self) -> bool:
        return any(each.harms and each.phase <= HARASSING for each in self.copies)

    def mixes_reaches(self) -> bool:
        """Whether some of its steps, bonus attacks among them, may be out of reach."""
        character = self.who.character
        uses_limbs = character.extra_weapons > 0 or any(each.limb for each in self.copies)
        return self.who.hex != NOWHERE and self.who.in_hand != 0 and uses_limbs


def any_number(_matchup: Matchup) -> int:
    return ANY_NUMBER
