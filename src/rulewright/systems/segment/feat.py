"""What a feat is made of."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rulewright.engine.rule import Rule
from rulewright.engine.rulings import Choice
from rulewright.systems.segment.book import BOOK

if TYPE_CHECKING:
    from rulewright.systems.segment.equipment import Weapon

ANY_NUMBER: Final = 100

FEATS: Final[list[Feat]] = []

FEAT_TIMING: Final = BOOK.rule(
    "core.feat-timing",
    "An active feat is announced before the attack roll or, if it says so, before damage.",
)
FEAT_STACKING: Final = BOOK.rule(
    "core.feat-stacking", "Passive feats all apply; an attack takes one active feat at most."
)


@final
class Weapons:
    """Which weapons a feat can be learned with, and whether with one weapon or a whole type."""

    def __init__(self, text: str, fits: Callable[[Weapon], bool], by_type: bool = False) -> None:
        self.text: Final = text
        self.fits: Final = fits
        self.by_type: Final = by_type


ANY_WEAPON: Final = Weapons("any weapon", lambda weapon: True)
MELEE_WEAPON: Final = Weapons("a melee weapon", lambda weapon: weapon.is_melee)
HAND: Final = Weapons("the hand", lambda weapon: weapon.name == "hand")


@final
class Feat(Rule):
    """A rule that a fighter brings to its attacks.

    A feat with `weapons` is learned for one of them and applies only with it. An `announced` feat
    takes part only in attacks that were declared with it, and adds `delay` to their cost. An
    `innate` one is a core rule that everybody has, with all weapons that fit.
    """

    def __init__(
        self,
        id: str,
        name: str,
        text: str,
        *,
        weapons: Weapons | None = None,
        needs: Feat | None = None,
        max_ranks: i64 = 1,
        ranked_if: Choice | None = None,
        announced: bool = False,
        delay: i64 = 0,
        innate: bool = False,
        asked: bool = False,
    ) -> None:
        super().__init__(id, text, name, asked)
        self.index: Final[i64] = len(FEATS)
        self.weapons: Final = weapons
        self.needs: Final = needs
        self.max_ranks: Final = max_ranks
        self.ranked_if: Final = ranked_if
        self.announced: Final = announced
        self.delay: Final = delay
        self.innate: Final = innate
        FEATS.append(self)


@final
class Ranks:
    """The feats that apply, with their ranks: `FEAT in ranks`, and `ranks[FEAT]`, 0 if unknown."""

    def __init__(self, ranks: dict[Feat, int]) -> None:
        self.feats: Final = list(ranks)
        self._by_index: Final = vec[i64]([ranks.get(feat, 0) for feat in FEATS])

    def __getitem__(self, feat: Feat) -> i64:
        return self._by_index[feat.index]

    def __contains__(self, feat: Feat) -> bool:
        return self[feat] > 0
