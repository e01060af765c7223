"""The skills that code calls on. data/tables.toml says which ability each uses."""

from typing import Final, final

from rulewright.engine.requests import Purpose
from rulewright.systems.segment.book import BOOK


@final
class Skill:
    def __init__(self, name: str, check: Purpose) -> None:
        self.name: Final = name
        self.check: Final = check


SKILLS: Final[dict[str, Skill]] = {}


def _skill(name: str) -> Skill:
    SKILLS[name] = Skill(name, BOOK.purpose(f"{name} check"))
    return SKILLS[name]


BODY: Final = _skill("body")
DODGE: Final = _skill("dodge")
DEFENSE: Final = _skill("defense")
IRONSKIN: Final = _skill("ironskin")
ENDURANCE: Final = _skill("endurance")
ESCAPE_ARTIST: Final = _skill("escape artist")
HEAL: Final = _skill("heal")
LISTEN: Final = _skill("listen")
PERCEPTION: Final = _skill("perception")
WILLPOWER: Final = _skill("willpower")
TUMBLE: Final = _skill("tumble")
RIDING: Final = _skill("riding")
SORCERY: Final = _skill("sorcery")
DIVINE: Final = _skill("divine")

FREE_RANKS: Final = {"body": 1, "dodge": 1}
