"""How often a written rule may be used, and what it costs."""

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rulewright.engine.combatant import Combatant, Pool
from rulewright.engine.effects import Effect
from rulewright.engine.rule import Rule
from rulewright.engine.state import Slot
from rulewright.engine.written.terms import Formula


@mypyc_attr(allow_interpreted_subclasses=True)
class Purse:
    """Something that a rule can cost or restore."""

    def __init__(self, name: str, can_be_restored: bool = True) -> None:
        self.name: Final = name
        self.can_be_restored: Final = can_be_restored

    def spare(self, who: Combatant) -> i64:
        raise NotImplementedError

    def spend(self, who: Combatant, amount: i64) -> None:
        raise NotImplementedError

    def has_room(self, who: Combatant) -> bool:
        raise NotImplementedError

    def restore(self, who: Combatant, amount: i64) -> i64:
        """Gives how much there was room for."""
        raise NotImplementedError


@final
class Reserve(Purse):
    """A pool that house rules add. Its `size` is worked out from a sheet."""

    def __init__(self, name: str, spent: Slot, sheet_of: Callable[[Any], object]) -> None:
        super().__init__(name)
        self.size: Formula | None = None  # until all the names that it may use are known
        self.spent: Final = spent
        self._sheet_of: Final = sheet_of

    def size_on(self, sheet: object) -> i64:
        return i64(0) if self.size is None else max(self.size.amount(sheet), i64(0))

    def pool(self, who: Combatant) -> Pool:
        return Pool(
            self.name, self.spare(who), self.size_on(self._sheet_of(who)), 0, is_health=False
        )

    def spare(self, who: Combatant) -> i64:
        return max(self.size_on(self._sheet_of(who)) - who[self.spent], i64(0))

    def spend(self, who: Combatant, amount: i64) -> None:
        who[self.spent] += amount

    def has_room(self, who: Combatant) -> bool:
        return who[self.spent] > 0

    def restore(self, who: Combatant, amount: i64) -> i64:
        regained = min(amount, who[self.spent])
        who[self.spent] -= regained
        return regained


class Limit:
    """Its formulas are about the combatant alone."""

    def allows(self, who: Combatant, foe: Combatant) -> bool:
        raise NotImplementedError

    def charge(self, who: Combatant, foe: Combatant) -> None:
        raise NotImplementedError


@final
class Uses(Limit):
    def __init__(self, most: Formula, spent: Slot) -> None:
        self._most: Final = most
        self._spent: Final = spent

    def allows(self, who: Combatant, foe: Combatant) -> bool:
        return who[self._spent] < self._most.amount(who)

    def charge(self, who: Combatant, foe: Combatant) -> None:
        who[self._spent] += 1


@final
class Cooldown(Limit):
    def __init__(self, length: Formula, ready: Slot) -> None:
        self._length: Final = length
        self._ready: Final = ready

    def allows(self, who: Combatant, foe: Combatant) -> bool:
        return who.is_ready(self._ready)

    def charge(self, who: Combatant, foe: Combatant) -> None:
        who[self._ready] = who.fight.now + self._length.amount(who)


@final
class OncePerFoe(Limit):
    def __init__(self, mark: Rule) -> None:
        self._mark: Final = mark

    def allows(self, who: Combatant, foe: Combatant) -> bool:
        return not who.has(self._mark, foe.id)

    def charge(self, who: Combatant, foe: Combatant) -> None:
        who.add_effect(Effect(self._mark, foe.id))


@final
class Cost(Limit):
    def __init__(self, price: Formula, purse: Purse) -> None:
        self._price: Final = price
        self._purse: Final = purse

    def allows(self, who: Combatant, foe: Combatant) -> bool:
        return self._price.amount(who) <= self._purse.spare(who)

    def charge(self, who: Combatant, foe: Combatant) -> None:
        self._purse.spend(who, max(self._price.amount(who), i64(0)))


def all_allow(limits: vec[Limit], who: Combatant, foe: Combatant) -> bool:
    for limit in limits:
        if not limit.allows(who, foe):
            return False
    return True
