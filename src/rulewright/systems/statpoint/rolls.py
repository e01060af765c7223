"""The game's two kinds of roll: a d100 under a chance, and a check's die with a bonus."""

from typing import Final

from mypy_extensions import i64

from rulewright.dice.expression import Expression
from rulewright.dice.pool import D20, Dice
from rulewright.engine.combatant import Combatant
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Purpose
from rulewright.engine.rounds.book import TO_HIT_ROLL
from rulewright.engine.rulings import Rulings
from rulewright.engine.stakes import MISS, Outcomes, Stakes
from rulewright.systems.statpoint.book import BOOK

D100: Final = Dice(1, 100)
CRITICAL_ROLL: Final = BOOK.purpose("critical")
_CRITICAL: Final = "critical"

CHECKS_ARE_PERCENTILE: Final = BOOK.choice("check-die", "d100")


def check_die(rulings: Rulings) -> Expression:
    return D100 if CHECKS_ARE_PERCENTILE in rulings else D20


def rolls_under(
    who: Combatant, purpose: Purpose, chance: Total, foe: Combatant, working: list[str] | None
) -> bool:
    """Whether a d100 is at or under the chance. It tells how in `working`, if there is one."""
    if working is None:
        return not who.roll(purpose, D100).at_least(chance.value + 1)
    percent = max(min(chance.value, i64(100)), i64(0))
    odds = f"{percent}% ({chance.reasons()})" if chance.reasons() else f"{percent}%"
    who.fight.answerer.foresee(_stakes(purpose, percent, odds, foe.name))
    rolled = who.roll(purpose, D100).value
    # The reasons for the rolls that follow are many, and `why` has them.
    shown = odds if purpose is TO_HIT_ROLL else f"{percent}%"
    working.append(f"{purpose.name} [{rolled}] against {shown}")
    return rolled <= percent


def _stakes(purpose: Purpose, percent: int, odds: str, foe: str) -> Stakes:
    under, over = range(1, percent + 1)[::-1], range(percent + 1, 101)
    text = f"against {foe}, at or under {odds}"
    if purpose is TO_HIT_ROLL:
        return Stakes("attack", text, int, foe, {"hit": under, _CRITICAL: under, MISS: over})
    outcomes: Outcomes = {"pass": under, "fail": over}
    if purpose is CRITICAL_ROLL:
        outcomes |= {_CRITICAL: under}
        return Stakes("check", text, int, outcomes=outcomes, confirms=_CRITICAL)
    return Stakes("check", text, int, outcomes=outcomes)
