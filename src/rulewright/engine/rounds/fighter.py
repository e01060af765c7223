"""A combatant in a game of rounds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, Self, cast, final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.combatant import DEAD, DOWN, STANDING, Combatant, Pool
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.hexes import NOWHERE
from rulewright.engine.lineup import Entrant
from rulewright.engine.rounds.book import DURATIONS, FALLING
from rulewright.engine.rounds.condition import Condition
from rulewright.engine.rounds.profile import Profile, hooks_with
from rulewright.engine.routes import Routes
from rulewright.engine.rule import Rule
from rulewright.engine.stages import Hooks
from rulewright.engine.state import NEVER, NOBODY, Fields

if TYPE_CHECKING:
    from rulewright.engine.rounds.attack import Attack
    from rulewright.engine.rounds.clock import RoundFight


@mypyc_attr(allow_interpreted_subclasses=True)
class Fighter(Combatant):
    """A system's subclass says when it drops. Its fight says what it can do."""

    def __init__(self, fight: Fight[Self], entrant: Entrant) -> None:
        super().__init__(fight, entrant)
        self.clock: Final = cast("RoundFight[Any]", fight)
        self.profile: Final[Profile] = entrant.character
        self.tactic: Final = entrant.tactic
        self.routes: Routes | None = None
        self.next_turn: i64 = 0  # the first round in which its turn has yet to begin
        self.foe: i64 = NOBODY  # the last that it went for
        self.hooks: Hooks = self.profile.hooks
        self.unable_to_act: Rule | None = None  # and why
        self.unable_to_move: Rule | None = None
        self.attacks_seen: list[Attack] | None = None  # for `odds`

    def fields(self, state: Fields) -> None:
        super().fields(state)
        self.next_turn = state.time("next turn", self.next_turn)
        self.foe = state.value("foe", self.foe)

    # For a system to define

    def fate_by_wounds(self) -> i64:
        """STANDING, DOWN or DEAD."""
        raise NotImplementedError

    def tell_fate(self, fate: i64) -> None:
        """Just before it takes hold."""
        self.tell(FALLING, "dies" if fate == DEAD else "drops" if fate == DOWN else "gets up")

    # Pools

    def pools(self) -> list[Pool]:
        own = [gauge.pool(self) for gauge in self.profile.gauges]
        return own + [reserve.pool(self) for reserve in self.fight.game.reserves]

    def health(self) -> tuple[i64, i64]:
        left, highest = i64(0), i64(0)
        for gauge in self.profile.gauges:
            if gauge.is_health:
                left += max(gauge.left(self), i64(0))
                highest += gauge.highest(self)
        return left, highest

    def unpack(self) -> None:
        """Takes on the wounds and conditions that it brings into the fight."""
        baggage, start = self.profile.baggage, max(self.arrives, self.fight.now)
        for gauge in self.profile.gauges:
            gauge.drain(self, baggage.lost.get(gauge.name, 0))
        for reserve in self.fight.game.reserves:
            reserve.spend(self, min(baggage.lost.get(reserve.name, 0), reserve.spare(self)))
        for each in baggage.effects:
            expires = NEVER if each.expires == NEVER else start + each.expires
            self.add_effect(Effect(each.rule, NOBODY, each.value, expires))

    def settle(self) -> None:
        """Follows its wounds and conditions through to whether it stands."""
        fate = self.fate_by_wounds()
        if fate == STANDING and len(self.effects) and self._is_felled():
            fate = DOWN
        if fate != self.fate and (fate != STANDING or self.has_dropped):
            self.tell_fate(fate)
            if fate == STANDING and self.hex != NOWHERE:
                self.hex = self.fight.board.room_near(self.hex, self.fight.terrain)[0]
            self.clock.set_fate(self, fate)

    # Conditions

    @final
    @property
    def can_act(self) -> bool:
        return self.fate == STANDING and self.unable_to_act is None

    def gain(
        self, condition: Rule, value: i64 = 0, expires: i64 = NEVER, anchor: i64 = NOBODY
    ) -> None:
        """In place of any that it has. It ends on the turn of `anchor` in the round `expires`."""
        if condition.id not in self.fight.game.off:
            if (earlier := self.effect(condition)) is not None:
                self.remove_effect(earlier)
            self.add_effect(Effect(condition, anchor, value, expires))
            self.rebuild()

    def suffer(
        self, condition: Rule, value: i64 = 0, expires: i64 = NEVER, anchor: i64 = NOBODY
    ) -> None:
        """Gains it for all to see, and falls if it must."""
        self.gain(condition, value, expires, NOBODY if expires == NEVER else anchor)
        if self.fight.listening and isinstance(condition, Condition) and self.has(condition):
            self.report(condition, f"is {condition.state}")
        self.settle()

    def shed(self, condition: Rule) -> None:
        if (effect := self.effect(condition)) is not None:
            self.remove_effect(effect)
            self.rebuild()
            if self.fight.listening and isinstance(condition, Condition):
                self.report(DURATIONS, f"is no longer {condition.state}")

    def outlive(self, effect: Effect) -> None:
        """A mark, unlike a condition, can be there once for each of several others."""
        if isinstance(effect.rule, Condition):
            self.shed(effect.rule)
        else:
            self.remove_effect(effect)
            self.rebuild()

    def rebuild(self) -> None:
        self.hooks, self.unable_to_act, self.unable_to_move = self.profile.hooks, None, None
        if len(self.effects):
            self._take_on_conditions()

    def _take_on_conditions(self) -> None:
        hooked: list[Rule] = []
        for effect in self.effects:
            rule = effect.rule
            if isinstance(rule, Condition) and rule.id not in self.fight.game.off:
                self.unable_to_act = rule if rule.bars_acting else self.unable_to_act
                self.unable_to_move = rule if rule.bars_moving else self.unable_to_move
                if rule.hooks.all:
                    hooked.append(rule)
        if hooked:
            self.hooks = hooks_with(self.profile, tuple(hooked))

    def _is_felled(self) -> bool:
        for effect in self.effects:
            if isinstance(effect.rule, Condition) and effect.rule.fells:
                return True
        return False

    # The board

    @final
    def reaches(self, other: Combatant, squares: i64) -> bool:
        gap = self.distance_to(other)
        return gap <= squares and (gap < 2 or self.sees(other.hex))

    def is_engaged(self) -> bool:
        """Whether a foe stands next to it."""
        for side, members in enumerate(self.fight.standing):
            if side != self.side:
                for foe in members:
                    if self.distance_to(foe) <= 1:
                        return True
        return False
