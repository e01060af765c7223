"""Rounds of turns in a fixed order, and whom a combatant attacks on its turn."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import ABSENT, STANDING
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import AS_RULED, Lineup, Tactic
from rulewright.engine.referee import Referee, referee_for
from rulewright.engine.requests import Question
from rulewright.systems.plain.rules import BOOK, Attack, Fighter, deal_damage, roll_to_hit

BOOK.rule(
    "core.rounds", "Each round, every side's first member attacks, then its second, and so on."
)
SURPRISED: Final = BOOK.rule("field.surprise", "The surprised lose their turn in the first round.")
MORALE: Final = BOOK.rule("field.morale", "A side that breaks flees or surrenders at once.")
REINFORCEMENTS: Final = BOOK.rule("field.reinforcements", "Latecomers arrive as a round begins.")
VICTORY: Final = BOOK.rule("field.victory", "A side may win by lasting, or by dropping named foes.")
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
        self.now = 1
        for entrant in lineup.entrants:
            fighter = Fighter(self, entrant)
            self.join(fighter)
            if entrant.surprised:
                rounds = 1 if entrant.surprised == AS_RULED else entrant.surprised
                fighter.add_effect(Effect(SURPRISED, expires=self.now + rounds))
        self._order: Final = sorted(self.combatants, key=lambda each: (each.seat, each.side))
        self.referee = referee_for(self, lineup, MORALE, VICTORY)
        if self.referee is not None:
            self._begin_round(self.referee)

    def step(self) -> None:
        attacker = self._order[self[TURN]]
        if self.referee is None or self._gets_its_turn(attacker):
            attack = Attack(attacker, attacker.decide(TARGET, attacker))
            if roll_to_hit(attack):
                deal_damage(attack)
                if self.referee is not None and not self.is_over:
                    self.end_if_decided()
        if not self.is_over:
            self._pass_the_turn()

    def bring_on(self, combatant: Fighter) -> None:
        """Positions count for nothing here, so it needs no room."""
        self.set_fate(combatant, STANDING)
        combatant.tell(REINFORCEMENTS, "arrives")

    def _gets_its_turn(self, fighter: Fighter) -> bool:
        if fighter.has(SURPRISED):
            fighter.tell(SURPRISED, "is surprised, and loses the turn")
            return False
        for side, members in enumerate(self.standing):
            if members and side != fighter.side:
                return fighter.is_standing
        return False

    def _pass_the_turn(self) -> None:
        while True:
            self[TURN] += 1
            if self[TURN] == len(self._order):
                self[TURN] = 0
                self.now += 1
                if self.referee is not None:
                    self._begin_round(self.referee)
                    if self.is_over:
                        return
            if self._order[self[TURN]].is_standing:
                return

    def _begin_round(self, referee: Referee) -> None:
        referee.time_has_passed(self.now - 1)
        if self.is_over:
            return
        for fighter in self._order:
            surprise = fighter.effect(SURPRISED)
            if surprise is not None and surprise.expires <= self.now:
                fighter.remove_effect(surprise)
            is_due = fighter.fate == ABSENT and fighter.arrives == self.now
            if is_due and not referee.is_broken(fighter.side):
                self.bring_on(fighter)
