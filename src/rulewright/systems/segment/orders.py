"""A declaration: an action, with its target and trimmings, and any change of pace."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.hexes import NOWHERE
from rulewright.engine.modifiers import Total
from rulewright.engine.rule import Rule, stable_code
from rulewright.engine.slots import NOBODY
from rulewright.systems.segment.book import BOOK
from rulewright.systems.segment.counts import PRIMARY, Count, count_for
from rulewright.systems.segment.feat import Feat
from rulewright.systems.segment.fighter import FUMBLED, STILL, Fighter
from rulewright.systems.segment.sheet import EMPTY, Strike
from rulewright.systems.segment.stages import VETTING

SAME_PACE: Final = -1

ACTIONS_BY_CODE: Final[dict[int, Action]] = {}


@mypyc_attr(allow_interpreted_subclasses=True)
class Action:
    """Something to declare. An `instant` action is done at once and leaves the counts running."""

    def __init__(self, name: str, rule: Rule, bars: i64 = 0, instant: bool = False) -> None:
        self.name: Final = name
        self.rule: Final = rule
        self.barred_by: Final = bars
        self.instant: Final = instant
        self.code: Final = stable_code(name)
        ACTIONS_BY_CODE[self.code] = self

    def candidates(self, who: Fighter, count: Count) -> list[Order]:
        """The forms of this action to offer a person, before illegal ones are weeded out."""
        return [Order(who, self)] if count is PRIMARY else []

    def describe(self, order: Order) -> str:
        return self.name if order.target is None else f"{self.name} {order.target.name}"

    def vet(self, order: Order) -> None:
        """Refuses an order that this action cannot carry out."""

    def add_cost(self, order: Order, cost: Total) -> None:
        """Adds the action's own segments."""

    def commit(self, order: Order) -> None:
        """Does whatever goes with declaring it, once it is on the count."""

    def resolve(self, order: Order) -> None:
        """Does it, when its time has come."""


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Order:
    """With a `pace`, the fighter moves to `destination` or, without one, toward the target."""

    def __init__(
        self,
        who: Fighter,
        action: Action,
        target: Fighter | None = None,
        strike: Strike | None = None,
        *,
        feat: Feat | None = None,
        aim: Rule | None = None,
        amount: i64 = 0,
        pace: i64 = SAME_PACE,
        destination: i64 = NOWHERE,
    ) -> None:
        self.who: Final = who
        self.action = action
        self.target = target
        self.strike = strike
        self.feat = feat
        self.aim = aim
        self.amount = amount  # segments to wait first, or which weapon to draw
        self.pace = pace
        self.destination = destination
        self.goes_first = False  # its knockouts do not wait for simultaneous actions
        self.carried_out = False
        self.refused_by: Rule | None = None
        self.refusal = ""

    @property
    def count(self) -> Count:
        return PRIMARY if self.strike is None else count_for(self.strike.use)

    def refuse(self, rule: Rule, reason: str) -> None:
        """The reason follows the fighter's name, and may use `{other}` for the target's."""
        if self.refused_by is None:
            self.refused_by = rule
            self.refusal = reason

    def become(self, action: Action, target: Fighter | None = None, amount: i64 = 0) -> None:
        """For advice that has a better idea than attacking."""
        self.action = action
        self.target = target
        self.strike = None
        self.feat = None
        self.aim = None
        self.amount = amount
        self.pace = STILL

    def try_feat(self, feat: Feat, strike: Strike | None) -> None:
        """For advice: announces a feat with that strike, if the attack has room and it is legal."""
        usual = self.strike
        if usual is None or strike is None or self.feat is not None or feat not in strike.ranks:
            return
        if count_for(strike.use) is self.count:
            self.feat, self.strike = feat, strike
            feat.hooks.run(VETTING, self)
            if self.refused_by is not None:
                self.feat, self.strike, self.refused_by = None, usual, None

    def write_to_count(self) -> None:
        who, count = self.who, self.count
        who[count.action] = self.action.code
        who[count.use] = EMPTY if self.strike is None else self.strike.use
        who[count.feat] = 0 if self.feat is None else self.feat.code
        who[count.aim] = 0 if self.aim is None else self.aim.code
        who[count.amount] = self.amount
        who.set_target(count, NOBODY if self.target is None else self.target.id)


def pending_order(who: Fighter, count: Count) -> Order:
    """What a count that is not idle has declared."""
    use = who[count.use]
    strike = None if use == EMPTY else who.sheet.strikes[use]
    order = Order(who, ACTIONS_BY_CODE[who[count.action]], who.target_of(count), strike)
    order.amount = who[count.amount]
    if who[count.feat]:
        feat = BOOK.by_code[who[count.feat]]
        assert isinstance(feat, Feat)
        order.feat = feat
    if who[count.aim]:
        order.aim = BOOK.by_code[who[count.aim]]
    return order


def take_due(who: Fighter, count: Count) -> Order:
    """Takes an order off its count, to be carried out."""
    order = pending_order(who, count)
    who[FUMBLED] &= ~who[count.paid_for_fumble]
    who.finish(count)
    return order
