"""Which feats a character has, and whether it may."""

from rulewright.engine.game import Game
from rulewright.errors import InputError, Problems
from rulewright.names import fold, look_up
from rulewright.systems.segment.character import Character, Learned
from rulewright.systems.segment.derive import derive
from rulewright.systems.segment.equipment import Weapon
from rulewright.systems.segment.feat import HAND, Feat, Ranks, feats_of
from rulewright.systems.segment.naming import feat_named
from rulewright.systems.segment.schema import FeatEntry, SegmentFile


def learn_feats(
    file: SegmentFile, game: Game, known: dict[str, Weapon], in_hand: Weapon, problems: Problems
) -> tuple[Learned, ...]:
    """Those that it lists, each for one of the `known` weapons if need be, then everyone's."""
    learned: dict[tuple[str, str | None], Learned] = {}
    for entry in file.feats:
        with problems.about("feats"):
            each = _learn(feat_named(game, entry.name), entry, known, in_hand)
            if learned.setdefault((fold(each.feat.name), each.weapon), each) is not each:
                raise InputError(f"{each.feat.name} is listed twice; give it ranks instead")
    for each in learned.values():
        for name in each.feat.needs:
            weapons = {weapon for feat, weapon in learned if feat == fold(name)}
            if not weapons or (each.weapon and not weapons & {each.weapon, None}):
                with_weapon = f" with the {each.weapon}" if each.weapon else ""
                problems.note(InputError(f"feats: {each.feat.name} needs {name}{with_weapon}"))
    innate = [Learned(feat, 1, None) for feat in feats_of(game) if feat.innate]
    return (*learned.values(), *innate)


def _learn(feat: Feat, entry: FeatEntry, known: dict[str, Weapon], in_hand: Weapon) -> Learned:
    most = feat.max_ranks
    if entry.ranks > most:
        raise InputError(f"{feat.name} has {'no' if most == 1 else f'at most {most}'} ranks")
    if feat.weapons is None:
        if entry.weapon is not None:
            raise InputError(f"{feat.name} is not learned with one weapon")
        return Learned(feat, entry.ranks, None)
    usual = known["hand"] if feat.weapons is HAND else in_hand
    weapon = usual if entry.weapon is None else look_up("weapon", entry.weapon, known)
    if not feat.weapons.fits(weapon):
        raise InputError(f"{feat.name} needs {feat.weapons.text}, not the {weapon.name}")
    return Learned(feat, entry.ranks, weapon.type if feat.weapons.by_type else weapon.name)


def check_requirements(character: Character, problems: Problems) -> None:
    """Each is judged on the sheet that the character has without that feat, or any condition."""
    for each in character.feats:
        if (requirement := each.feat.requirement) is not None:
            others = character.without(each)
            sheet = derive(others, character.start.main_hand, character.start.off_hand, ())
            sheet.ranks = Ranks({learned.feat: learned.ranks for learned in (*others.feats, each)})
            if not requirement.is_met(sheet):
                problems.note(InputError(f"feats: {each.feat.name} requires {requirement.text}"))
