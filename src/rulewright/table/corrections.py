"""Finding an earlier hit, and what it would have taken had it been for another amount."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.combatant import Combatant
from rulewright.errors import InputError
from rulewright.table.play import Play
from rulewright.table.position import Harm, Line

if TYPE_CHECKING:
    from rulewright.table.table import Table

# A hit's damage is told within so many lines of its roll.
_NEARBY = 6


def hit_at(table: Table, number: int) -> tuple[Line, Harm]:
    nearby = islice(table.lines_backwards(before=number + _NEARBY), _NEARBY)
    hits = [line for line in nearby if line.harm and line.number >= number]
    if hits and hits[-1].number == number:
        return _finished(table.play, hits[-1])
    hint = f"; the next that does is {hits[-1].number}" if hits else ""
    raise InputError(f"line {number} does not tell what anyone lost{hint}")


def last_hit_on(table: Table, who: Combatant) -> tuple[Line, Harm]:
    for line in table.lines_backwards():
        if line.harm and line.harm.victim == who.id:
            return _finished(table.play, line)
    raise InputError(f"{who.name} has not been hit")


def _finished(play: Play, line: Line) -> tuple[Line, Harm]:
    assert line.harm is not None
    if line.number > play.lines:
        raise InputError("that action is not over yet; finish it first, or `undo`")
    return line, line.harm


def corrected_losses(play: Play, harm: Harm, amount: int) -> dict[str, int]:
    """The victim is put back as it was, in a copy of the fight, and is hit again."""
    fight = play.copy_of_the_fight()
    state = fight.snapshot().by_name()
    state["effects"][harm.victim] = harm.effects
    fight.load(state)
    fight.answerer = Seeded(play.seed, 1)
    victim = fight.combatants[harm.victim]
    for pool in victim.pools():
        play.steward.set_pool(victim, pool.name, harm.pools.get(pool.name, pool.value))
    before = {pool.name: pool.value for pool in victim.pools() if pool.is_health or pool.is_a_part}
    play.steward.hurt(victim, amount, harm.traits)
    return {
        pool.name: before[pool.name] - pool.value for pool in victim.pools() if pool.name in before
    }
