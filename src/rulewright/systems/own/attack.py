"""One attack: the roll to hit, any active defense, and damage through armor."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.requests import Roll
from rulewright.engine.rounds import attack as common
from rulewright.engine.rounds.book import TO_HIT_ROLL
from rulewright.systems.own import narration
from rulewright.systems.own.book import ATTACK, CRITICAL, DAMAGE, DEFENSE_ROLL
from rulewright.systems.own.fighter import NOTHING, Fighter
from rulewright.systems.own.rolls import Attempt, Test
from rulewright.systems.own.sheet import Strike


@final
@mypyc_attr(free_list_len=1)
class Attack(common.Attack):
    """Its `to_hit` holds only what rules add to the game's own formula."""

    def __init__(self, striker: Fighter, struck: Fighter, strike: Strike) -> None:
        super().__init__(striker, struck, NOTHING, NOTHING, strike.is_ranged)
        self.striker: Final = striker
        self.struck: Final = struck
        self.strike: Final = strike
        self.advantage: i64 = 0
        self._attempt: Attempt | None = None
        self._roll: Roll | None = None

    def shown(self) -> i64:
        assert self._roll is not None
        return self._roll.value

    def margin(self) -> i64:
        assert self._attempt is not None
        assert self._roll is not None
        return self._attempt.margin(self._roll)

    def make(self) -> None:
        self._roll_to_hit()
        defense = self.struck.character.guard.test
        if self.hits and defense is not None and self._is_foiled_by(defense):
            self.hits = self.is_critical = False
        if self.hits:
            self._deal_damage()

    def _roll_to_hit(self) -> None:
        who, strike, is_told = self.striker, self.strike, self.striker.fight.listening
        self.take_aim(strike.twentieth)
        attempt = Attempt(strike.test, self.struck, self, self.to_hit, self.advantage)
        critical_from = strike.critical_score
        if strike.critical_margin is not None:
            critical_from = min(critical_from, attempt.par + strike.critical_margin.value(self))
        if is_told:
            stakes = narration.stakes_of_an_attack(attempt, critical_from, self.struck.name)
            who.fight.answerer.foresee(stakes)
        roll = who.roll(TO_HIT_ROLL, attempt.dice)
        self._attempt, self._roll = attempt, roll
        self.hits = attempt.scores(roll, attempt.needed)
        self.is_critical = self.hits and attempt.scores(roll, critical_from)
        if is_told:
            working = narration.working(attempt, roll, self)
            self.tell_outcome(CRITICAL if self.is_critical else ATTACK, strike.name, working)

    def _is_foiled_by(self, defense: Test) -> bool:
        victim, guard = self.struck, self.struck.character.guard
        if not victim.can_act or (guard.when is not None and not guard.when.holds(self)):
            return False
        if guard.uses is not None:
            if victim.defenses_made >= guard.uses.value(victim):
                return False
            victim.defenses_made += 1
        attempt = Attempt(defense, self.striker, self, NOTHING)
        return attempt.is_passed_by(victim, DEFENSE_ROLL, self, "a defense roll")

    def _deal_damage(self) -> None:
        victim, strike = self.struck, self.strike
        harm = strike.critical_harm if self.is_critical else strike.harm
        harm.damage.bonus.add_to(self.damage, self)
        self.roll_damage(DAMAGE, harm.damage.dice(self), strike.least_damage)
        if not harm.ignores_armor:
            victim.add_armor(victim.character.guard.armor, self, self.reduction)
        self.land(victim.hurt(self.dealt, self.reduction, harm.into, strike.least_damage))
