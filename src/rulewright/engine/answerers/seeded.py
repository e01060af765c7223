"""The program's own dice."""

from typing import Final, final

from mypy_extensions import i64

from rulewright.dice.limits import MAX_SEED as MAX_SEED
from rulewright.dice.mixer import mix
from rulewright.engine.requests import Answerer, Roll


@final
class Seeded(Answerer):
    """A roll depends only on the seed, the fight's number, who rolls, what for, and how many
    such rolls they have made. So undoing cannot fish for a better one, and one more roll for
    some other purpose changes none of the rest.
    """

    def __init__(self, seed: i64, number: i64 = 0) -> None:
        self._key: Final = mix(mix(seed, 0), number)

    def roll(self, roll: Roll) -> None:
        who, purpose = roll.who, roll.purpose
        stream = mix(self._key, (purpose.code << 30) | (who.side << 16) | who.seat)
        roll.show(roll.dice.total(mix(stream, who[purpose.rolls_made])))
