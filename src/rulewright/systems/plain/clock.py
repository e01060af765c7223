"""Rounds of turns in a fixed order, and whom a combatant attacks on its turn."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Lineup, Tactic
from rulewright.engine.requests import Question
from rulewright.systems.plain.rules import BOOK, Attack, Fighter, deal_damage, roll_to_hit

BOOK.rule(
    "core.rounds", "Each round, every side's first member attacks, then its second, and so on."
)
TURN: Final = BOOK.fight_state.value("turn")

FIRST_FOE: Final = Tactic("first", "Attacks the first foe still standing on the next side.")


def first_foe(fighter: Fighter) -> Fighter:
    standing = fighter.fight.standing
    side = fighter.side
    while True:
        side = side + 1 if side + 1 < len(standing) else i64(0)
        if standing[side]:
            return standing[side][0]


def foes_by_name(fighter: Fighter) -> dict[str, Fighter]:
    everyone = fighter.fight.combatants
    return {each.name: each for each in everyone if each.side != fighter.side and each.is_standing}


TARGET: Final = Question("target", "Attack whom?", first_foe, foes_by_name)


@final
class PlainFight(Fight[Fighter]):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup)
        for entrant in lineup.entrants:
            self.join(Fighter(self, entrant))
        self._order: Final = sorted(self.combatants, key=lambda each: (each.seat, each.side))
        self.now = 1

    def step(self) -> None:
        attacker = self._order[self[TURN]]
        attack = Attack(attacker, attacker.decide(TARGET, attacker))
        if roll_to_hit(attack):
            deal_damage(attack)
        if not self.is_over:
            self._pass_the_turn()

    def _pass_the_turn(self) -> None:
        while True:
            self[TURN] += 1
            if self[TURN] == len(self._order):
                self[TURN] = 0
                self.now += 1
            if self._order[self[TURN]].is_standing:
                return
