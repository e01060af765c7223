"""Rolls of a die and a bonus, outside an attack."""

from mypy_extensions import i64

from rulewright.dice.expression import Expression
from rulewright.engine.combatant import Combatant
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Purpose, Roll
from rulewright.engine.rule import Rule
from rulewright.engine.stakes import Stakes, of_a_check

# Who rolls, what, and with which bonus.
Party = tuple[Combatant, Expression, Total]


def passes(
    who: Combatant, rule: Rule, purpose: Purpose, dice: Expression, bonus: Total, difficulty: i64
) -> bool:
    """Whether the roll and the bonus reach the difficulty."""
    return attempt(who, rule, purpose, dice, bonus, difficulty).at_least(difficulty - bonus.value)


def attempt(
    who: Combatant,
    rule: Rule,
    purpose: Purpose,
    dice: Expression,
    bonus: Total,
    difficulty: i64,
    near_from: i64 = 0,
) -> Roll:
    """The same, for a rule that minds whether a failure is a near miss, from that face up."""
    if not who.fight.listening:
        return who.roll(purpose, dice)
    lowest_pass, against = difficulty - bonus.value, f"against {difficulty}"
    who.fight.answerer.foresee(
        of_a_check(bonus.value, lowest_pass, dice.highest, against, near_from)
    )
    roll = who.roll(purpose, dice)
    what = "a check" if purpose.name == "check" else f"a check of {purpose.name}"
    deed = f"{'passes' if roll.at_least(lowest_pass) else 'fails'} {what}"
    who.report(rule, f"{deed}: {bonus.on_top_of(dice, roll.value)} {against}", deed)
    return roll


def total_of(who: Combatant, rule: Rule, purpose: Purpose, dice: Expression, bonus: Total) -> i64:
    """For initiative, or one party to a contest."""
    if who.fight.listening:
        who.fight.answerer.foresee(
            Stakes("check", f"{int(bonus.value):+d}", int(bonus.value).__add__)
        )
    rolled = who.roll(purpose, dice).value
    if who.fight.listening:
        working = bonus.on_top_of(dice, rolled)
        who.report(rule, f"rolls {rolled + bonus.value} for {purpose.name}: {working}")
    return rolled + bonus.value


def prevails(rule: Rule, purpose: Purpose, challenger: Party, defender: Party) -> bool:
    """An opposed check, in which the challenger loses a tie."""
    mine = total_of(challenger[0], rule, purpose, challenger[1], challenger[2])
    has_won = mine > total_of(defender[0], rule, purpose, defender[1], defender[2])
    template = "prevails over {other}" if has_won else "gives way to {other}"
    challenger[0].tell(rule, template, defender[0])
    return has_won
