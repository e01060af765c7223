"""The steps that attacks have in common. A system puts its own between them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.dice.expression import Expression
from rulewright.engine.modifiers import Total
from rulewright.engine.requests import Roll
from rulewright.engine.rounds import book
from rulewright.engine.rounds.fighter import Fighter
from rulewright.engine.rule import Rule
from rulewright.engine.stakes import MISS, Stakes, with_near_miss
from rulewright.engine.written.settings import Mark


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Attack:
    """One attempt to hit. It works on copies of the two totals, which rules may add to."""

    def __init__(
        self, attacker: Fighter, victim: Fighter, to_hit: Total, damage: Total, is_ranged: bool
    ) -> None:
        is_explained = attacker.fight.listening
        self.attacker: Final = attacker
        self.victim: Final = victim
        self.to_hit: Final = to_hit.copy(is_explained)
        self.damage: Final = damage.copy(is_explained)  # on top of the dice
        self.reduction: Final = Total(is_explained)  # what the victim takes off the damage
        self.is_ranged: Final = is_ranged
        self.hits = False
        self.is_critical = False
        self.dealt: i64 = 0  # before the victim's defenses
        self.marks: Mark | None = None
        self.near_miss_from: i64 = 0  # the lowest face that is one, where that matters

    @final
    def take_aim(self, twentieth: i64 = 1) -> None:
        """Lets rules change the roll to hit. `twentieth` is that share of its die."""
        attacker, victim, fight = self.attacker, self.victim, self.attacker.fight
        fight.attacks += 1
        if attacker.attacks_seen is not None:
            attacker.attacks_seen.append(self)
        attacker.hooks.run(book.TO_HIT, self)
        victim.hooks.run(book.INCOMING, self)
        if fight.terrain is not None and fight.terrain.shelters(victim.hex, attacker.hex):
            self.to_hit.add(-twentieth * fight.rulings[book.COVER_PENALTY], book.COVER)

    @final
    def roll_over(self, dice: Expression, hits_from: i64, critical_from: i64) -> Roll:
        """The roll to hit, given the lowest face that does each."""
        attacker = self.attacker
        if attacker.fight.listening:
            attacker.fight.answerer.foresee(self._stakes(dice, hits_from, critical_from))
        roll = attacker.roll(book.TO_HIT_ROLL, dice)
        self.hits = roll.at_least(hits_from)
        self.is_critical = self.hits and roll.at_least(critical_from)
        return roll

    def _stakes(self, dice: Expression, hits_from: int, critical_from: int) -> Stakes:
        hits_from = max(hits_from, dice.lowest)
        critical_from, end = max(critical_from, hits_from), int(dice.highest) + 1
        outcomes: dict[str, Sequence[int]] = {
            "hit": range(hits_from, min(critical_from, end)),
            "critical": range(critical_from, end),
            MISS: range(dice.lowest, min(hits_from, end))[::-1],
        }
        outcomes = with_near_miss(outcomes, MISS, self.near_miss_from)
        bonus, name = int(self.to_hit.value), self.victim.name
        text = f"{bonus:+d} against {name}, hits on {hits_from}"
        return Stakes("attack", text, bonus.__add__, name, outcomes)

    def tell_outcome(self, rule: Rule, weapon: str, working: str) -> None:
        """For a caller that has checked `fight.listening`."""
        deed = f"attacks {self.victim.name} with {weapon}"
        outcome = "critical hit" if self.is_critical else "hit" if self.hits else "miss"
        self.attacker.report(rule, f"{deed}: {working}: {outcome}", f"{deed}: {outcome}")

    def roll_damage(self, rule: Rule, dice: Expression, least: i64 = 0) -> None:
        """Lets rules change the damage and its reduction, and works out `dealt`."""
        attacker, victim, fight = self.attacker, self.victim, self.attacker.fight
        attacker.hooks.run(book.HIT, self)
        victim.hooks.run(book.STRUCK, self)
        if fight.listening:
            text = f"{int(self.damage.value):+d} to {victim.name}"
            fight.answerer.foresee(
                Stakes("damage", text, partial(_dealt, self, least), victim.name)
            )
        rolled = attacker.roll(book.DAMAGE_ROLL, dice).value
        self.dealt = _dealt(self, least, rolled)
        if fight.listening:
            called = fight.answerer.as_called(attacker, victim.name, self.dealt)
            working = f": {self.damage.on_top_of(dice, rolled)}{self.scaling()}"
            deed = f"deals {called} damage"
            attacker.report(rule, deed + working * (called == self.dealt), deed)
            self.dealt = called

    def scaled(self, damage: i64) -> i64:
        """For a system that multiplies the dice and the bonus."""
        return damage

    def scaling(self) -> str:
        """The same in words, to follow the working."""
        return ""

    def land(self, loss: i64) -> None:
        """Once the victim has lost this much."""
        self.attacker.dealt += loss
        self.attacker.hooks.run(book.LANDED, self)


def _dealt(attack: Attack, least: i64, rolled: i64) -> i64:
    return max(attack.scaled(rolled + attack.damage.value), least)


def tell_loss(
    victim: Fighter,
    rule: Rule,
    amount: int,
    traits: dict[str, Any],
    losses: dict[str, int],
    why: str,
) -> None:
    """For a caller that has checked `fight.listening`. `Steward.hurt` can read the `traits`."""
    losses = {name: loss for name, loss in losses.items() if loss}
    victim.fight.answerer.witness(victim, amount, traits, losses)
    lost = " and ".join([f"{loss} {name}" for name, loss in losses.items()]) or "nothing"
    left = ", ".join([f"{pool.name} {pool.value}" for pool in victim.pools() if pool.is_health])
    aloud = "is hurt" if losses else "is unharmed"
    victim.report(rule, f"loses {lost}{f' ({why})' if why else ''}, leaving {left}", aloud)
