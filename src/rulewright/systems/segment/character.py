"""A character as its file describes it. Nothing here changes in a fight."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulewright.engine.effects import Effect
from rulewright.engine.game import Game
from rulewright.engine.rule import Rule
from rulewright.engine.rulings import Rulings
from rulewright.engine.state import Slot
from rulewright.systems.segment.equipment import Armor, Shield, Weapon
from rulewright.systems.segment.feat import Feat, Ranks
from rulewright.systems.segment.sheet import Sheet
from rulewright.systems.segment.skills import Skill


@dataclass(frozen=True)
class Learned:
    feat: Feat
    ranks: int
    weapon: str | None  # a weapon's name or, if the feat goes by type, its type

    def applies_with(self, weapon: Weapon) -> bool:
        weapons = self.feat.weapons
        if weapons is None:
            return True
        if self.weapon is None:
            return weapons.fits(weapon)
        return self.weapon == (weapon.type if weapons.by_type else weapon.name)


@dataclass(frozen=True)
class Bonus:
    name: str
    ability: str
    amount: int
    maximum: int | None


@dataclass(frozen=True)
class WeakSpot:
    """What the game master has settled about called shots on this creature."""

    penalty: int
    immune: bool
    slain_by: int | None


@dataclass(frozen=True)
class Start:
    """How the character enters a fight. Hands hold an index into its weapons, or EMPTY."""

    main_hand: int
    off_hand: int
    effects: tuple[Effect, ...]
    body_lost: int
    dodge_lost: int
    subdued: int
    holding: bool
    slots: tuple[tuple[Slot, int], ...]  # uses that are spent, and the like


@dataclass(frozen=True)
class Character:
    game: Game
    size: int
    scores: dict[str, int]
    bonuses: tuple[Bonus, ...]
    skills: dict[Skill, int]
    attack_ranks: dict[str, int]
    weapons: tuple[Weapon, ...]  # the hand, the foot, then all that it wields or carries
    armor: Armor | None
    shield: Shield | None
    feats: tuple[Learned, ...]
    tags: tuple[str, ...]
    final: dict[str, int]  # numbers from a stat block, which replace those worked out
    absorbs: frozenset[str]
    regeneration: int
    weak_spot: WeakSpot
    aim: Rule | None  # how its tactic aims each attack
    start: Start
    # Every sheet worked out so far, by what was in hand and which conditions were in force.
    sheets: dict[int, Sheet] = field(default_factory=dict)

    @property
    def rulings(self) -> Rulings:
        return self.game.rulings

    def without(self, learned: Learned) -> "Character":
        return replace(
            self, feats=tuple(each for each in self.feats if each is not learned), sheets={}
        )

    def has_lost(self, feat: Feat) -> bool:
        """To house rules. A core rule that is switched off stays, and its own code obeys."""
        return feat.is_optional and feat.id in self.game.off

    def feats_with(self, weapons: Sequence[Weapon]) -> Ranks:
        return Ranks(
            {
                each.feat: each.ranks
                for each in self.feats
                if not self.has_lost(each.feat) and any(map(each.applies_with, weapons))
            }
        )

    @property
    def is_trained(self) -> bool:
        """Whether it has a rank of Attack, which a stat block's accuracy stands for."""
        given = any(weapon.final_accuracy is not None for weapon in self.weapons)
        return given or any(self.attack_ranks.values())
