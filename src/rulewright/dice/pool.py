"""The dice that rule systems use."""

from typing import Final

from rulewright.dice.arithmetic import MINUS, NEGATIVE
from rulewright.dice.expression import Dice as Dice
from rulewright.dice.expression import Expression
from rulewright.dice.formula import Call, Chain, terms_and_bonus
from rulewright.dice.limits import MAX_RULE_TOTAL
from rulewright.dice.parser import parse
from rulewright.errors import InputError

D6: Final = Dice(1, 6)
D10: Final = Dice(1, 10)
D20: Final = Dice(1, 20)


def dice_and_bonus(text: str) -> tuple[Expression, int]:
    """Reads damage, such as `2d6+1d4+3`, as what is rolled and the flat bonus that is added.

    It works out the odds of anything but plain dice, so what could fail in a fight fails here.
    """
    notation = parse(text)
    if notation.comment:
        raise InputError(f"{text!r} ends in {notation.comment!r}; put a label in [brackets]")
    terms, bonus = terms_and_bonus(notation.tree)
    dice: Expression = Dice(0, 1)
    if terms:
        first = terms[0]
        dice = first.operand
        if first.operator is MINUS:
            dice = Call(NEGATIVE, [dice], first.place)
        if len(terms) > 1:
            dice = Chain(dice, terms[1:])
    if max(abs(bonus), -int(dice.lowest), int(dice.highest)) > MAX_RULE_TOTAL:
        raise InputError(f"{text!r} is too large: dice and bonus may each reach {MAX_RULE_TOTAL:,}")
    return dice, bonus
