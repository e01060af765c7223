"""Working out a sheet. It runs once for each mix of gear and conditions, and keeps its reasons."""

from collections.abc import Iterable, Iterator

from rulewright.engine.effects import Effect
from rulewright.engine.modifiers import Total
from rulewright.engine.rule import hooks_of
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.character import Character
from rulewright.systems.segment.condition import OFF_ARM, Condition
from rulewright.systems.segment.feat import Ranks
from rulewright.systems.segment.scores import SCORES, Scores, add_conditions
from rulewright.systems.segment.sheet import Sheet
from rulewright.systems.segment.skills import BODY, DEFENSE, DODGE, IRONSKIN, SKILLS, Skill
from rulewright.systems.segment.stages import SHEET
from rulewright.systems.segment.wielding import arm

ARMOR_CLASS = BOOK.rule("character.armor-class", "Armor Class is 10, Defense and any modifiers.")
BODY_POINTS = BOOK.rule(
    "character.body-hit-points", "Each rank of Body gives half of Constitution in hit points."
)
DODGE_POINTS = BOOK.rule(
    "character.dodge-hit-points", "Each rank of Dodge gives half of Dexterity in hit points."
)
ABSORPTION = BOOK.rule("core.absorption", "Absorption comes off physical damage that reaches Body.")
MOVE = BOOK.rule("character.move", "Move is in feet a round, and 30 for a human.")
ARMOR_MOVE = BOOK.rule("character.armor-move", "Medium armor costs 5 Move, and heavy armor 10.")
OPPORTUNITY_LIMIT = BOOK.rule(
    "core.opportunity-limit", "Attacks of Opportunity come at least 8 segments apart."
)

DODGE_FOLLOWS_DEXTERITY = BOOK.choice("score-changes", "both")


def derive(character: Character, main_hand: int, off_hand: int, effects: Iterable[Effect]) -> Sheet:
    sheet = Sheet(character.size, character.rulings)
    for condition, value in _in_force(effects):
        if condition not in sheet.conditions:
            sheet.conditions.append(condition)
        sheet.bar(condition.barred(value), condition)
        sheet.fate = max(sheet.fate, condition.fate)
    scores = Scores(character, sheet.conditions)
    sheet.scores, sheet.modifiers = scores.totals, scores.modifiers
    sheet.has_shield = character.shield is not None and not sheet.bars(OFF_ARM)
    sheet.checks = {skill: _check(character, sheet, skill) for skill in SKILLS.values()}
    _add_hit_points(character, sheet, scores)
    _add_armor_class(character, sheet, scores)
    _add_absorption(character, sheet)
    _add_move(character, sheet)
    sheet.opportunity_gap.add(8, OPPORTUNITY_LIMIT, "base")

    arm(character, sheet, scores, main_hand, off_hand)
    in_hand = [strike.weapon for strike in sheet.strikes if strike]
    usable = [each for each in character.feats if any(map(each.applies_with, in_hand))]
    sheet.ranks = Ranks({each.feat: each.ranks for each in usable})
    sheet.hooks = hooks_of([*sheet.conditions, *sheet.ranks.feats])
    sheet.hooks.run(SHEET, sheet)
    return sheet


def _in_force(effects: Iterable[Effect]) -> Iterator[tuple[Condition, int]]:
    for effect in effects:
        if isinstance(effect.rule, Condition) and not effect.pending:
            yield effect.rule, effect.value
            yield from ((included, 0) for included in effect.rule.includes)


def _check(character: Character, sheet: Sheet, skill: Skill) -> Total:
    bonus = Total()
    bonus.add(character.skills[skill], SCORES, f"{skill.name} ranks")
    if skill.ability:
        bonus.add(sheet.modifiers[skill.ability], SCORES, skill.ability)
    add_conditions(bonus, sheet.conditions, skill.name)
    return bonus


def _add_hit_points(character: Character, sheet: Sheet, scores: Scores) -> None:
    dodge_changes = DODGE_FOLLOWS_DEXTERITY in character.rulings
    for total, rule, skill, ability, changes in (
        (sheet.max_body, BODY_POINTS, BODY, "constitution", True),
        (sheet.max_dodge, DODGE_POINTS, DODGE, "dexterity", dodge_changes),
    ):
        per_rank = max(1, scores.natural[ability] // 2)
        ranks = character.skills[skill]
        if (given := character.final.get(skill.name)) is None:
            total.add(ranks * per_rank, rule, f"for {ranks} ranks at {per_rank} each")
        else:
            total.add(given, rule, "given")
            ranks = max(ranks, given // per_rank)
        if changes:
            change = max(1, scores.totals[ability].value // 2) - per_rank
            total.add(max(ranks * change, -total.value), rule, f"changed {ability}")


def _add_armor_class(character: Character, sheet: Sheet, scores: Scores) -> None:
    total = sheet.armor_class
    shield = character.shield
    if (given := character.final.get("armor class")) is None:
        total.add(10, ARMOR_CLASS, "base")
        total.add(character.skills[DEFENSE], ARMOR_CLASS, "defense ranks")
        total.add(scores.modifiers["dexterity"], ARMOR_CLASS, "dexterity")
        if shield:
            total.add(shield.armor_class, ARMOR_CLASS, shield.name)
    else:
        total.add(given, ARMOR_CLASS, "given")
        total.add(scores.change("dexterity"), ARMOR_CLASS, "changed dexterity")
    if shield and not sheet.has_shield:
        total.add(-shield.armor_class, sheet.rule_barring(OFF_ARM))
    add_conditions(total, sheet.conditions, "armor class")


def _add_absorption(character: Character, sheet: Sheet) -> None:
    armor, ironskin = character.armor, character.skills[IRONSKIN]
    if (given := character.final.get("absorption")) is not None:
        sheet.absorption.add(given, ABSORPTION, "given")
    elif armor and armor.absorption >= ironskin:
        sheet.absorption.add(armor.absorption, ABSORPTION, armor.name)
    else:
        sheet.absorption.add(ironskin, ABSORPTION, "ironskin ranks")


def _add_move(character: Character, sheet: Sheet) -> None:
    if (given := character.final.get("move")) is not None:
        sheet.move.add(given, MOVE, "given")
        return
    sheet.move.add(30, MOVE, "base")
    if character.armor:
        sheet.move.add(character.armor.move, ARMOR_MOVE, f"{character.armor.type} armor")
