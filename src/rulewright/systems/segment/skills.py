"""The skills that a fight calls on. Which ability each uses is invented."""

from typing import Final, final

from rulewright.systems.segment.book import BOOK

SKILLS: Final[dict[str, "Skill"]] = {}


@final
class Skill:
    def __init__(self, name: str, ability: str | None) -> None:
        self.name: Final = name
        self.ability: Final = ability
        self.check: Final = BOOK.purpose(f"{name} check")
        SKILLS[name] = self


BODY: Final = Skill("body", "constitution")
DODGE: Final = Skill("dodge", "dexterity")
DEFENSE: Final = Skill("defense", "dexterity")
IRONSKIN: Final = Skill("ironskin", None)
ENDURANCE: Final = Skill("endurance", "constitution")
ESCAPE_ARTIST: Final = Skill("escape artist", "dexterity")
HEAL: Final = Skill("heal", "talent")
LISTEN: Final = Skill("listen", "talent")
PERCEPTION: Final = Skill("perception", "talent")
WILLPOWER: Final = Skill("willpower", "virtue")
