"""The plain game's character files and sheets, and its entry point."""

from random import Random
from typing import Annotated, Any

from rulewright.dice.pool import dice_and_bonus
from rulewright.engine.game import Game
from rulewright.engine.modifiers import Total
from rulewright.engine.schema import ONE_OR_MORE, CharacterFile, Damage, Number, Positive, one_of
from rulewright.engine.system import SheetLine, System
from rulewright.systems.plain.clock import FIRST_FOE, PlainFight
from rulewright.systems.plain.options import options
from rulewright.systems.plain.rules import BOOK, DAMAGE, DESPERATE, HITTING, Character

FEATS = {DESPERATE.name: DESPERATE}


class PlainFile(CharacterFile):
    hit_points: Positive
    armor_class: Number
    to_hit: Number
    damage: Damage
    feats: Annotated[tuple[Annotated[str, one_of("feat", FEATS)], ...], ONE_OR_MORE] = ()


def build(file: PlainFile, _game: Game) -> Character:
    dice, bonus = dice_and_bonus(file.damage)
    to_hit, damage_bonus = Total(), Total()
    to_hit.add(file.to_hit, HITTING, "bonus")
    damage_bonus.add(bonus, DAMAGE, "bonus")
    feats = [FEATS[name] for name in file.feats]
    return Character(file.hit_points, file.armor_class, to_hit, dice, damage_bonus, feats)


def sheet(character: Character) -> list[SheetLine]:
    bonus = character.damage_bonus
    return [
        SheetLine("hit points", character.hit_points),
        SheetLine("armor class", character.armor_class),
        SheetLine.of("to hit", character.to_hit),
        SheetLine.of("damage", bonus, f"{character.dice}{bonus.value:+d}"),
        *(SheetLine(feat.name, 1, note=feat.text) for feat in character.feats),
    ]


def sample(random: Random) -> dict[str, Any]:
    return {
        "hit_points": random.randint(1, 30),
        "armor_class": random.randint(8, 18),
        "to_hit": random.randint(0, 8),
        "damage": f"{random.randint(1, 2)}d{random.choice([4, 6, 8])}{random.randint(-1, 3):+d}",
        "feats": random.sample(list(FEATS), random.randint(0, 1)),
    }


PLAIN = System(
    name="plain",
    book=BOOK,
    character_file=PlainFile,
    build=build,
    sheet=sheet,
    start=PlainFight,
    tactics=[FIRST_FOE],
    time_unit="round",
    time_limit=1_000,
    sample=sample,
    options=options,
)
