"""Skill checks: a d6 and a modifier, against a DC or against someone else's."""

from functools import cache
from typing import Final

from mypy_extensions import i64

from rulewright.dice.expression import Expression
from rulewright.dice.pool import D6, dice_and_bonus
from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.book import CHECK_ROLL
from rulewright.engine.rounds.checks import passes, total_of
from rulewright.engine.rule import Rule
from rulewright.systems.combo.book import BOOK
from rulewright.systems.combo.fighter import Fighter

CARRYING: Final = BOOK.rule(
    "skill.hold-carry", "A holder can carry a creature that is no larger, and an equal slows it."
)
CARRYING_PENALTY: Final = BOOK.number("hold-carry")
TIES_ARE_ROLLED_AGAIN: Final = BOOK.choice("opposed-ties", "reroll")

FORTITUDE_ROLL: Final = BOOK.purpose("Fortitude")
OPPOSED_ROLL: Final = BOOK.purpose("opposed check")
TIE_ROLL: Final = BOOK.purpose("tie")


@cache  # on first use, because reading it imports the library of exact odds
def _difference() -> Expression:
    """One roll for both parties, so that exact odds can follow any number of ties."""
    return dice_and_bonus("1d6 - 1d6")[0]


def burden(who: Fighter) -> i64:
    """The mobility penalty for moving with those whom it holds."""
    if not who.may_be_holding:
        return 0
    equals = [each for each in who.captives() if each.character.scale >= who.character.scale]
    return who.fight.rulings[CARRYING_PENALTY] * len(equals)


def succeeds(who: Fighter, rule: Rule, skill: str, difficulty: i64) -> bool:
    return passes(who, rule, CHECK_ROLL, D6, who.character.skills[skill], difficulty)


def withstands(who: Fighter, rule: Rule, difficulty: i64) -> bool:
    return passes(who, rule, FORTITUDE_ROLL, D6, who.character.skills["Fortitude"], difficulty)


def contest(who: Fighter, mine: Total, foe: Fighter, theirs: Total, rule: Rule) -> i64:
    """1 if it rolls higher, -1 if lower, and else 0."""
    total = total_of(who, rule, OPPOSED_ROLL, D6, mine)
    if who.fight.listening:
        return max(-1, min(total - total_of(foe, rule, OPPOSED_ROLL, D6, theirs), 1))
    roll, to_tie = foe.roll(OPPOSED_ROLL, D6), total - theirs.value
    return i64(not roll.at_least(to_tie)) - i64(roll.at_least(to_tie + 1))


def wins_the_tie(who: Fighter, edge: i64, rule: Rule) -> bool:
    """`edge` is how much higher its modifier is."""
    while True:
        who.tell(rule, "ties, and both roll again")
        roll = who.roll(TIE_ROLL, _difference())
        if roll.at_least(1 - edge):
            return True
        if not roll.at_least(-edge):
            return False


def prevails(who: Fighter, mine: Total, foe: Fighter, theirs: Total, rule: Rule) -> bool:
    lead = contest(who, mine, foe, theirs, rule)
    wins = lead > 0
    if lead == 0 and TIES_ARE_ROLLED_AGAIN in who.fight.rulings:
        wins = wins_the_tie(who, mine.value - theirs.value, rule)
    who.tell(rule, "prevails over {other}" if wins else "gives way to {other}", foe)
    return wins


def outwrestles(who: Fighter, foe: Fighter, rule: Rule) -> bool:
    mine, theirs = who.character.skills["Wrestle"], foe.character.skills["Wrestle"]
    return not foe.is_standing or prevails(who, mine, foe, theirs, rule)
