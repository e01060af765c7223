"""A stand-in for the enumerator, where the dice can fall in too many ways."""

from rulewright.engine.answerers.enumerated import Enumerated
from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.requests import Roll


class Sampled(Enumerated):
    """Each path is one throw of seeded dice: those of fights 1, 2, 3 and so on."""

    def __init__(self, seed: int, samples: int) -> None:
        super().__init__()
        self.out_of = samples
        self._seed = seed

    def roll(self, roll: Roll) -> None:
        Seeded(self._seed, self.paths + 1).roll(roll)

    def next_path(self) -> bool:
        self.paths += 1
        return self.paths < self.out_of
