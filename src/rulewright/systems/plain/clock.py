"""Rounds of turns in order of initiative."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.engine.combatant import ABSENT, STANDING
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import AS_RULED, Lineup
from rulewright.engine.referee import Referee, referee_for
from rulewright.engine.requests import Question
from rulewright.engine.state import NEVER, NOBODY
from rulewright.systems.plain.rules import (
    BOOK,
    NEXT_TURN,
    Attack,
    Fighter,
    deal_damage,
    drop_if_spent,
    roll_to_hit,
)
from rulewright.systems.plain.tactics import choose_foe, mean_damage

ROUNDS: Final = BOOK.rule(
    "core.rounds", "Each round, everyone attacks once or waits, from the highest initiative down."
)
DURATIONS: Final = BOOK.rule(
    "core.durations", "A condition with a duration ends as the turn that it names begins."
)
SURPRISED: Final = BOOK.rule("field.surprise", "The surprised lose their turn in the first round.")
MORALE: Final = BOOK.rule("field.morale", "A side that breaks flees or surrenders at once.")
REINFORCEMENTS: Final = BOOK.rule("field.reinforcements", "Latecomers arrive as a round begins.")
VICTORY: Final = BOOK.rule("field.victory", "A side may win by lasting, or by dropping named foes.")

FIRST_SIDE_WINS_TIES: Final = BOOK.choice("ties", "first-side")
LAST_SIDE_WINS_TIES: Final = BOOK.choice("ties", "last-side")


def foes_by_name(fighter: Fighter) -> dict[str, Fighter]:
    everyone = fighter.fight.combatants
    return {each.name: each for each in everyone if each.side != fighter.side and each.is_standing}


TARGET: Final = Question("target", "Attack whom?", choose_foe, foes_by_name)


@final
class PlainFight(Fight[Fighter]):
    """Whose turn it is follows from who has yet to act, so no change of order loses a turn."""

    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup)
        self.now = 1
        for entrant in lineup.entrants:
            fighter = Fighter(self, entrant)
            self.join(fighter)
            if entrant.surprised:
                rounds = 1 if entrant.surprised == AS_RULED else entrant.surprised
                fighter.add_effect(Effect(SURPRISED, expires=self.now + rounds))
        self.order: Final = sorted(self.combatants, key=self._rank)
        self.turn: i64 = 0  # a place in the order
        self._has_durations = False
        self.referee = referee_for(self, lineup, MORALE, VICTORY)
        for fighter in self.combatants:
            if drop_if_spent(fighter):
                self.end_if_decided()
        if self.referee is not None:
            self._begin_round(self.referee)
        self.rebuild()
        self.find_turn()

    def _rank(self, fighter: Fighter) -> tuple[int, int, int]:
        speed, side, seat = -fighter.character.initiative, fighter.side, fighter.seat
        if FIRST_SIDE_WINS_TIES in self.rulings:
            return speed, side, seat
        return (speed, -side, seat) if LAST_SIDE_WINS_TIES in self.rulings else (speed, seat, side)

    def rebuild(self) -> None:
        super().rebuild()
        self._has_durations = False
        for fighter in self.combatants:
            self._has_durations = self._has_durations or fighter.next_expiry != NEVER
        self.turn = 0
        while self.turn < len(self.order) and not self.is_yet_to_act(self.order[self.turn]):
            self.turn += 1

    def danger(self, who: Fighter, victim: Fighter) -> float:
        return mean_damage(who, victim)

    def is_yet_to_act(self, fighter: Fighter) -> bool:
        return fighter.is_standing and fighter.is_ready(NEXT_TURN)

    def step(self) -> None:
        attacker = self.order[self.turn]
        if self._has_durations:
            self.end_conditions(self.turn)
        if self.referee is None or self._gets_its_turn(attacker):
            self._take_turn(attacker, attacker.decide(TARGET, attacker))
        attacker[NEXT_TURN] = self.now + 1
        self.find_turn()

    def _take_turn(self, attacker: Fighter, victim: Fighter) -> None:
        """Naming oneself gives up the turn."""
        if victim is attacker:
            attacker.tell(ROUNDS, "waits")
        elif roll_to_hit(attack := Attack(attacker, victim)):
            deal_damage(attack)
            if self.referee is not None and not self.is_over:
                self.end_if_decided()

    def find_turn(self) -> None:
        while not self.is_over:
            if self.turn == len(self.order):
                self.turn = 0
                self.now += 1
                if self.referee is not None:
                    self._begin_round(self.referee)
            elif self.is_yet_to_act(self.order[self.turn]):
                return
            else:
                self.turn += 1

    def end_conditions(self, turn: i64) -> None:
        """Those that last until this place in the order, or until an earlier one."""
        for fighter in self.order:
            if fighter.next_expiry <= self.now:
                for effect in fighter.effects[:]:
                    if effect.expires < self.now or self._ends_by(effect, turn):
                        self.lift(fighter, effect)

    def _ends_by(self, effect: Effect, turn: i64) -> bool:
        if effect.expires > self.now:
            return False
        return effect.other == NOBODY or self.order.index(self.combatants[effect.other]) <= turn

    def lift(self, fighter: Fighter, effect: Effect) -> None:
        fighter.remove_effect(effect)
        fighter.rebuild()
        if fighter.fight.listening and effect.rule is not SURPRISED:
            fighter.report(DURATIONS, f"is no longer {effect.rule.name}")

    def bring_on(self, combatant: Fighter) -> None:
        """Positions count for nothing here, so it needs no room."""
        self.set_fate(combatant, STANDING)
        combatant.tell(REINFORCEMENTS, "arrives")
        drop_if_spent(combatant)

    def _gets_its_turn(self, fighter: Fighter) -> bool:
        if fighter.has(SURPRISED):
            fighter.tell(SURPRISED, "is surprised, and loses the turn")
            return False
        for side, members in enumerate(self.standing):
            if members and side != fighter.side:
                return True
        return False

    def _begin_round(self, referee: Referee) -> None:
        referee.time_has_passed(self.now - 1)
        if self.is_over:
            return
        for fighter in self.order:
            is_due = fighter.fate == ABSENT and fighter.arrives <= self.now
            if is_due and not referee.is_broken(fighter.side):
                self.bring_on(fighter)
                if not fighter.is_standing:
                    self.end_if_decided()
