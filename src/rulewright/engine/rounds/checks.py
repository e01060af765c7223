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
    deed = _outcome(purpose, roll.at_least(lowest_pass))
    who.report(rule, f"{deed}: {bonus.on_top_of(dice, roll.value)} {against}", deed)
    return roll


def rolls_under(
    who: Combatant, rule: Rule, purpose: Purpose, dice: Expression, target: Total
) -> bool:
    """Whether the roll is at or under the target."""
    return not _roll_for(who, rule, purpose, dice, target).at_least(target.value + 1)


def _roll_for(
    who: Combatant, rule: Rule, purpose: Purpose, dice: Expression, target: Total
) -> Roll:
    if not who.fight.listening:
        return who.roll(purpose, dice)
    most, faces = int(target.value), range(dice.lowest, dice.highest + 1)
    stakes = Stakes("check", f"{most} or under", int)
    stakes.outcomes["pass"] = [face for face in faces if face <= most]
    stakes.outcomes["fail"] = [face for face in faces if face > most]
    who.fight.answerer.foresee(stakes)
    roll = who.roll(purpose, dice)
    deed, why = _outcome(purpose, roll.value <= most), target.reasons() or "nothing"
    who.report(rule, f"{deed}: {dice} [{roll.value}] against {most} or under ({why})", deed)
    return roll


def _outcome(purpose: Purpose, has_passed: bool) -> str:
    what = "a check" if purpose.name == "check" else f"a check of {purpose.name}"
    return f"{'passes' if has_passed else 'fails'} {what}"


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
    return _told_who_won(rule, challenger[0], defender[0], has_won)


def prevails_under(rule: Rule, purpose: Purpose, challenger: Party, defender: Party) -> bool:
    """The same, where each has a target in place of a bonus, and rolls as far under as it can."""
    mine, theirs = [
        target.value - _roll_for(who, rule, purpose, dice, target).value
        for who, dice, target in [challenger, defender]
    ]
    return _told_who_won(rule, challenger[0], defender[0], mine > theirs)


def _told_who_won(rule: Rule, challenger: Combatant, defender: Combatant, has_won: bool) -> bool:
    challenger.tell(rule, "prevails over {other}" if has_won else "gives way to {other}", defender)
    return has_won
