"""The program's own dice."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.mixer import face, mix
from rulewright.engine.combatant import Combatant
from rulewright.engine.requests import LOT, Answerer, Purpose, Roll


@final
class Seeded(Answerer):
    """A roll depends only on the seed, the fight's number, who rolls, what for, and how many
    such rolls they have made. So undoing cannot fish for a better one, and one more roll for
    some other purpose changes none of the rest.
    """

    def __init__(self, seed: i64, number: i64 = 0) -> None:
        self._key: Final = mix(mix(seed, 0), number)

    def roll(self, roll: Roll) -> None:
        roll.show(roll.dice.total(self._key_for(roll.who, roll.purpose, roll.number)))

    def draw_lot(self, who: Combatant, among: i64) -> i64:
        """The same die as `roll` would give, without building a request that nobody sees."""
        return face(self._key_for(who, LOT, who.count_roll(LOT)), 0, among) - 1

    def _key_for(self, who: Combatant, purpose: Purpose, number: i64) -> i64:
        return mix(self._key ^ who.salt ^ purpose.salt, number)
