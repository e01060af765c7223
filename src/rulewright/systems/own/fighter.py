"""A combatant: what it has spent of its turn, what damage does to it, and when it falls."""

from typing import Final, cast, final

from mypy_extensions import i64

from rulewright.engine.combatant import DEAD, DOWN, STANDING, Combatant
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Entrant
from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.attack import tell_loss
from rulewright.engine.rounds.gauge import Gauge
from rulewright.engine.rounds.turn_order import TurnTaker
from rulewright.engine.rule import Rule
from rulewright.engine.state import Fields
from rulewright.systems.own.book import ARMOR_ROLL, DEFENSE, HEALTH
from rulewright.systems.own.rolls import Throw
from rulewright.systems.own.sheet import Character

NOTHING: Final = Total(explained=False)  # which nobody adds to


@final
class Fighter(TurnTaker):
    def __init__(self, fight: Fight["Fighter"], entrant: Entrant) -> None:
        super().__init__(fight, entrant)
        self.character: Final[Character] = entrant.character
        self.actions_taken: i64 = 0
        self.has_moved = False
        self.defenses_made: i64 = 0  # counted only where they are limited

    def fields(self, state: Fields) -> None:
        super().fields(state)
        self.actions_taken = state.value("actions taken", self.actions_taken)
        self.has_moved = state.flag("has moved", self.has_moved)
        self.defenses_made = state.value("defenses made", self.defenses_made)

    @property
    def has_an_action(self) -> bool:
        taken = self.actions_taken
        return taken == 0 or taken < self.character.pace.actions.value(self)

    @property
    def has_a_free_move(self) -> bool:
        return not self.has_moved and self.character.pace.ticks_to_move is None

    def renew_turn(self) -> None:
        self.actions_taken, self.has_moved = 0, False

    def fate_by_wounds(self) -> i64:
        guard = self.character.guard
        if guard.dead is not None and guard.dead.holds(self):
            return DEAD
        if guard.down is not None:
            return DOWN if guard.down.holds(self) else STANDING
        return DOWN if self.character.innermost.left(self) <= 0 else STANDING

    def add_armor(self, armor: Throw, subject: object, reduction: Total) -> None:
        reduction.add(max(armor.rolled_by(self, ARMOR_ROLL, subject), i64(0)), DEFENSE, "armor")

    def hurt(
        self, amount: i64, reduction: Total, into: list[Gauge], least: i64 = 0, cause: Rule = HEALTH
    ) -> i64:
        """Gives how much it lost. A pool goes below 0 only if the game has a [falling]."""
        guard, is_told = self.character.guard, self.fight.listening
        damage = left = max(amount - reduction.value, min(amount, least))
        losses: dict[str, int] | None = {} if is_told else None
        for gauge in into:
            has_a_floor = guard.down is None and guard.dead is None
            loss = gauge.drain(self, min(left, max(gauge.left(self), 0)) if has_a_floor else left)
            left -= loss
            if losses is not None:
                losses[gauge.name] = loss
        self.taken += damage - left
        if losses is not None:
            pools = [each.name for each in into]
            traits = {"reduction": int(reduction.value), "into": pools, "least": int(least)}
            why = f"reduced by {reduction.value}: {reduction.reasons()}" if reduction.value else ""
            tell_loss(self, cause, amount, traits, losses, why if cause is HEALTH else cause.name)
        self.settle()
        return damage - left


def own(who: Combatant) -> Fighter:
    """The engine knows it only as any game's combatant."""
    return cast(Fighter, who)
