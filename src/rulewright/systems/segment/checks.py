"""Rolls against a difficulty, and against each other."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.expression import Expression
from rulewright.dice.pool import D20
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Purpose, Roll
from rulewright.engine.rule import Rule
from rulewright.engine.stakes import Stakes, of_a_check
from rulewright.systems.segment.book import BOOK, DEFAULT_RANK
from rulewright.systems.segment.fighter import Fighter
from rulewright.systems.segment.sheet import Strike
from rulewright.systems.segment.skills import Skill
from rulewright.systems.segment.stages import CHECKED, CHECKING

DIFFICULTY: Final = BOOK.rule(
    "core.difficulty-class", "A check passes if d20 + bonus reaches its DC."
)
OPPOSED: Final = BOOK.rule(
    "core.opposed-action",
    "Clashing effects each roll d20 + rank; the higher holds, and the newer on a tie.",
)

DEFAULT_DC: Final = BOOK.number("default-dc")
DC_MUST_BE_BEATEN: Final = BOOK.choice("dc-tie", "beat")
DC_FROM_ATTACK_RANKS: Final = BOOK.choice("check-formula", "attack-ranks")

OPPOSED_ROLL: Final = BOOK.purpose("opposed action")
PLAIN_CHECK: Final = BOOK.purpose("check")  # of no skill
FEAT_CHECK: Final = BOOK.purpose("feat check")
FEAT_DICE: Final = BOOK.purpose("feat dice")  # for what a feat costs, and how long it lasts


@final
class Check:
    def __init__(self, who: Fighter, purpose: Purpose, bonus: Total, needed: i64) -> None:
        self.who: Final = who
        self.purpose: Final = purpose
        self.bonus: Final = bonus
        self.needed: Final = needed  # as a total
        self.roll: Roll | None = None


def plain_bonus(who: Fighter) -> Total:
    """For a check of no skill: a copy, for the caller to add to."""
    return who.sheet.any_check.copy(who.fight.listening)


def feat_bonus(who: Fighter, feat: Rule, ranks: i64, ability: str) -> Total:
    bonus = plain_bonus(who)
    bonus.add(ranks, feat)
    bonus.add(who.sheet.modifiers[ability], feat, ability)
    return bonus


def passes_feat_check(who: Fighter, bonus: Total) -> bool:
    return passes(who, FEAT_CHECK, bonus, default_dc(who))


def resists(victim: Fighter, skill: Skill, forced_by: Strike) -> bool:
    return passes_check(victim, skill, default_dc(victim, forced_by))


def roll_for(who: Fighter, feat: Rule, dice: Expression) -> i64:
    total = who.roll(FEAT_DICE, dice).value
    if who.fight.listening:
        who.report(feat, f"rolls {dice} [{total}] for {feat.name}")
    return total


def skill_bonus(who: Fighter, skill: Skill) -> Total:
    """A copy, for the caller to add to."""
    return who.sheet.checks[skill].copy(who.fight.listening)


def default_dc(who: Fighter, forced_by: Strike | None = None) -> i64:
    rulings = who.fight.rulings
    if forced_by is not None and DC_FROM_ATTACK_RANKS in rulings:
        return 10 + forced_by.attack_ranks
    return rulings[DEFAULT_DC]


def passes_check(who: Fighter, skill: Skill, dc: i64) -> bool:
    return passes(who, skill.check, who.sheet.checks[skill], dc)


def roll_d20(
    who: Fighter, purpose: Purpose, bonus: Total, needed: i64, against: str
) -> tuple[Roll, Total]:
    """The die that counts and its bonus, once the roller's own rules have had their say."""
    trial = None
    if who.sheet.hooks.has(CHECKED):
        bonus = bonus.copy(who.fight.listening)
        trial = Check(who, purpose, bonus, needed)
        who.sheet.hooks.run(CHECKING, trial)
    if who.fight.listening:
        who.fight.answerer.foresee(
            of_a_check(bonus.value, needed - bonus.value, D20.sides, against)
        )
    roll = who.roll(purpose, D20)
    if trial is not None:
        trial.roll = roll
        who.sheet.hooks.run(CHECKED, trial)
        roll = trial.roll
    return roll, bonus


def passes(who: Fighter, check: Purpose, bonus: Total, dc: i64) -> bool:
    needed = dc + 1 if DC_MUST_BE_BEATEN in who.fight.rulings else dc
    against = f"against DC {dc}" if who.fight.listening else ""
    roll, bonus = roll_d20(who, check, bonus, needed, against)
    passed = roll.at_least(needed - bonus.value)
    if who.fight.listening:
        deed = f"{'passes' if passed else 'fails'} a {check.name}"
        working = f"d20 [{roll.value}]{bonus.as_bonus()} {against}"
        who.report(DIFFICULTY, f"{deed}: {working}", deed)
    return passed


def newer_effect_wins(
    newer: Fighter, older: Fighter, newer_rank: i64 = DEFAULT_RANK, older_rank: i64 = DEFAULT_RANK
) -> bool:
    """An Opposed Action. A stated bonus is added to the rank of the effect that states it."""
    theirs, mine = _opposed_roll(older, older_rank).value, _opposed_roll(newer, newer_rank)
    wins = mine.at_least(theirs + older_rank - newer_rank)
    if newer.fight.listening:
        deed = f"{'prevails over' if wins else 'gives way to'} {older.name}"
        working = f"d20 [{mine.value}] {newer_rank:+d} against d20 [{theirs}] {older_rank:+d}"
        newer.report(OPPOSED, f"{deed}: {working}", deed)
    return wins


def _opposed_roll(who: Fighter, rank: int) -> Roll:
    if who.fight.listening:
        who.fight.answerer.foresee(Stakes("check", f"{rank:+d}", rank.__add__))
    return who.roll(OPPOSED_ROLL, D20)
