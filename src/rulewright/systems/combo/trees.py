"""The skills that buy techniques, and the trees within them."""

from typing import Final

from rulewright.systems.combo.book import BOOK
from rulewright.systems.combo.technique import (
    ATHLETICS,
    COMBAT_ARTS,
    FEEBLENESS,
    UNARMED,
    WEAPON_SKILL,
    WRESTLE,
    Tree,
)


def _skill(id: str, text: str, skill: str, family: str = "") -> Tree:
    return Tree(skill, BOOK.rule(id, text), family)


OF_ATHLETICS: Final = _skill(
    "skill.athletics", "For climbing, swimming, running, jumps.", ATHLETICS
)
OF_COMBAT_ARTS: Final = _skill("skill.combat-arts", "Each rank is a technique.", COMBAT_ARTS)
OF_WEAPON_SKILL: Final = _skill("skill.weapon-skill", "It adds to melee attacks.", WEAPON_SKILL)
OF_WRESTLE: Final = _skill("skill.wrestle", "For holds, throws, trips and disarming.", WRESTLE)
OF_FEEBLENESS: Final = _skill("skill.feebleness", "It is rolled only for Scrawny.", FEEBLENESS)

OF_AXES: Final = _skill("skill.axe-tree", "It needs training with axes.", COMBAT_ARTS, "Axe")
OF_BLADES: Final = _skill(
    "skill.blade-tree", "It needs training with blades.", COMBAT_ARTS, "Blade"
)
OF_BLUNTS: Final = _skill("skill.blunt-tree", "It needs blunt weapons.", COMBAT_ARTS, "Blunt")
OF_SPEARS: Final = _skill(
    "skill.spear-tree", "It needs training with spears.", COMBAT_ARTS, "Spear"
)
OF_FISTS: Final = _skill("skill.unarmed-tree", "It needs Martial Arts.", COMBAT_ARTS, UNARMED)
OF_GUNS: Final = _skill("skill.firearms-tree", "It needs firearms.", COMBAT_ARTS, "Firearms")
OF_THE_STREET: Final = _skill(
    "skill.street-fighter-tree", "It needs Martial Arts.", WEAPON_SKILL, UNARMED
)
