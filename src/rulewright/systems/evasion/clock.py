"""Melees: initiative as each opens, turns from the highest count down, and bleeding at its end."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.combatant import ABSENT
from rulewright.engine.lineup import Lineup
from rulewright.engine.rounds.clock import RoundFight
from rulewright.engine.rounds.orders import WAIT, Action, Order
from rulewright.engine.state import NEVER, Fields
from rulewright.systems.evasion import tactics
from rulewright.systems.evasion.actions import ATTACK, DRAW, MOVE
from rulewright.systems.evasion.aid import FIRST_AID, REATTACH, TOURNIQUET, finish_knitting
from rulewright.systems.evasion.bleeding import blood_due, lose_blood
from rulewright.systems.evasion.book import BOOK
from rulewright.systems.evasion.fighter import HAS_STRUCK, IS_DUE, MOST_TURNS, PARRIES, Fighter
from rulewright.systems.evasion.initiative import PARRYING_IS_NO_CHOICE, TO_BE_ROLLED, roll_counts

BOOK.rule("core.melee", "A melee is 10 seconds. On one count, higher Dexterity acts first.")

_PER_COUNT: Final[i64] = 1 << 20  # more than any Dexterity


@final
@mypyc_attr(acyclic=True)
class Turn:
    def __init__(self, who: Fighter, count: i64) -> None:
        self.who: Final = who.id
        self.count: Final = count
        self.precedence: Final[i64] = count * _PER_COUNT + who.character.dexterity


@final
class EvasionFight(RoundFight[Fighter]):
    def __init__(self, lineup: Lineup) -> None:
        self.turns: Final[list[Turn]] = []  # still to come in this melee; the last is next
        self.count: i64 = NEVER  # on which anyone last acted in this melee
        self._has_newcomers = False
        super().__init__(lineup, Fighter)

    def fields(self, state: Fields) -> None:
        super().fields(state)
        self.count = state.statistic("count reached", self.count)

    def actions(self, who: Fighter) -> list[Action]:
        return [ATTACK, MOVE, DRAW, FIRST_AID, TOURNIQUET, REATTACH, WAIT]

    def plan(self, who: Fighter) -> Order:
        return tactics.plan(who)

    def danger(self, who: Fighter, victim: Fighter) -> float:
        return float(max(who.grip.main.twice_its_mean, i64(1)))

    def acting(self) -> Fighter | None:
        for turn in reversed(self.turns):
            if (who := self.combatants[turn.who]).is_standing:
                return who
        return None

    # Playing

    def open_round(self) -> None:
        self._roll_initiative()

    def play_on(self) -> bool:
        while self.turns and not self.combatants[self.turns[-1].who].is_standing:
            self._finish_turn()
        if not self.turns:
            return False
        who, count = self.combatants[self.turns[-1].who], self.turns[-1].count
        if who.next_turn <= self.now:
            who.may_move = True
            self.begin_turn(who)
        could_act = who.can_act
        action = self.take_action(who).action if could_act else WAIT
        if action is not MOVE:
            self.count = count if could_act else self.count
            self._finish_turn()
            if action is not ATTACK and action is not WAIT:
                self._leave_turns(who, i64(action is DRAW))
                self._rank_turns()
            if self._has_newcomers:  # only now, so that adding one spoils no turn under way
                self._roll_initiative()
        return True

    def close_round(self) -> None:
        self.count = NEVER
        for who in self.combatants:
            who.off_hand = PARRIES
            if who.body.bleeding:
                lose_blood(who, blood_due(who))
            if who.body.knitting:
                finish_knitting(who, self.now + 1)

    def skip_rounds(self, rounds: i64) -> None:
        while self.turns:
            self._finish_turn()
        self.count = NEVER
        for who in self.combatants:
            who.off_hand = PARRIES
        super().skip_rounds(rounds)

    def bring_on(self, combatant: Fighter) -> None:
        super().bring_on(combatant)
        self._has_newcomers = True

    # The order of a melee

    def rank_again(self, who: Fighter, initiative: i64) -> None:
        """In place of the turns that it has left. One who has acted gets only later counts."""
        has_struck, has_acted = who.off_hand == HAS_STRUCK, who.next_turn > self.now
        self._leave_turns(who, 0)
        who.off_hand = PARRIES
        self._book_turns(who, initiative, self.count - i64(has_acted))
        if has_struck:
            who.off_hand = HAS_STRUCK
        self._rank_turns()

    def _roll_initiative(self) -> None:
        """For all who have yet to in this melee."""
        for who in self.combatants:
            if who.next_initiative <= self.now and who.fate != ABSENT:
                self._book_turns(who, TO_BE_ROLLED, self.count)
        self._has_newcomers = False
        self._rank_turns()

    def _book_turns(self, who: Fighter, initiative: i64, highest: i64) -> None:
        """It misses any count above the `highest`."""
        who.next_initiative = self.now + 1
        if who.is_standing:
            first, turns, gap = roll_counts(who, initiative)
            for turn in range(turns):
                if (count := first - gap * turn) <= highest:
                    self._book(who, count)
                else:
                    who.off_hand = PARRIES

    def _book(self, who: Fighter, count: i64) -> None:
        turn, behind, level = Turn(who, count), i64(0), i64(0)
        for other in self.turns:
            behind += i64(other.precedence < turn.precedence)
            level += i64(other.precedence == turn.precedence)
        self.turns.insert(behind + level - who.draw_lot(level + 1), turn)

    def _finish_turn(self) -> None:
        who = self.combatants[self.turns.pop().who]
        who.turns_left -= 1
        who.ranks[who.turns_left] = 0
        who.may_move = False
        who.has_attacked = who.has_attacked and who.turns_left > 0
        if who.off_hand == IS_DUE:
            who.off_hand = HAS_STRUCK if PARRYING_IS_NO_CHOICE in self.rulings else PARRIES

    def _leave_turns(self, who: Fighter, most: i64) -> None:
        """It gives up its last turns, until it has no more than these."""
        its_own = [each for each in self.turns if each.who == who.id]
        for turn in its_own[: max(who.turns_left - most, 0)]:
            self.turns.remove(turn)

    def _rank_turns(self) -> None:
        """Writes the order into the state. Ranks run from the end, so playing changes no other."""
        for who in self.combatants:
            while who.turns_left:
                who.turns_left -= 1
                who.ranks[who.turns_left] = 0
        rank: i64 = 0
        for turn in self.turns:
            who, rank = self.combatants[turn.who], rank + 1
            who.ranks[who.turns_left], who.counts[who.turns_left] = rank, turn.count
            who.turns_left += 1
        for who in self.combatants:
            who.has_attacked = who.has_attacked and who.turns_left > 0

    def rebuild(self) -> None:
        super().rebuild()
        ranked: dict[int, Turn] = {}
        self._has_newcomers = False
        for who in self.combatants:
            who.turns_left = 0
            while who.turns_left < MOST_TURNS and who.ranks[who.turns_left]:
                ranked[who.ranks[who.turns_left]] = Turn(who, who.counts[who.turns_left])
                who.turns_left += 1
            if who.next_initiative <= self.now and who.fate != ABSENT:
                self._has_newcomers = True
        self.turns.clear()
        for rank in range(1, len(ranked) + 1):
            self.turns.append(ranked[rank])
