"""Regeneration, in a fight and out of one."""

from typing import Final

from mypy_extensions import i64

from rulewright.engine.rounds.gauge import Gauge
from rulewright.engine.rule import Rule
from rulewright.systems.statpoint.book import BOOK, HP, MAGIC
from rulewright.systems.statpoint.fighter import Fighter

REGENERATION: Final = BOOK.rule(
    "core.regeneration", "The conscious regenerate as their turn ends, in every third round."
)
RECOVERY: Final = BOOK.rule(
    "core.recovery",
    "After a fight they do so every 10 minutes, which also refills special. A night mends all.",
)


def regenerate(who: Fighter, times: i64, rule: Rule) -> None:
    """Negative regeneration drains its pool, and stops when that is empty."""
    character = who.character
    if character.regeneration:
        change(who, HP, times * character.regeneration, rule)
        who.settle()
    if character.magic_regeneration:
        change(who, MAGIC, times * character.magic_regeneration, rule)


def change(who: Fighter, pool: Gauge, amount: i64, rule: Rule) -> None:
    if amount < 0:
        changed = pool.drain(who, min(-amount, pool.left(who)))
        who.taken += changed * i64(pool.is_health)
    else:
        changed = pool.restore(who, amount)
    if changed and who.fight.listening:
        deed = "regains" if amount > 0 else "loses"
        who.report(rule, f"{deed} {changed} {pool.name}, and has {pool.left(who)}")
