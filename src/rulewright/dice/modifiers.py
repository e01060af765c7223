"""What each modifier does to dice on the table. `exact.effects` gives the odds of the same."""

from typing import Final, final

from rulewright.dice.arithmetic import Number, as_text
from rulewright.dice.faces import Faces
from rulewright.dice.limits import MAX_DICE, MAX_EXPLODING_RANKS
from rulewright.dice.place import Place
from rulewright.dice.roller import Die, Roller, kept
from rulewright.dice.selection import BY_VALUE, Selector

UNCAPPED: Final = MAX_DICE + 1


class Modifier:
    def apply(self, dice: list[Die], faces: Faces, roller: Roller) -> None:
        raise NotImplementedError

    def words(self) -> str:
        raise NotImplementedError

    def check(self, faces: Faces) -> None:
        """Refuses dice on which this modifier makes no sense."""


class Selective(Modifier):
    """A modifier of some of the dice. The parser widens `selector` when it merges repeats."""

    def __init__(self, selector: Selector) -> None:
        self.selector = selector


@final
class Keep(Selective):
    """Keeps the selected dice or, with `drops`, all the others."""

    def __init__(self, selector: Selector, drops: bool) -> None:
        super().__init__(selector)
        self.drops: Final = drops

    def apply(self, dice: list[Die], faces: Faces, roller: Roller) -> None:
        picked, rest = self.selector.split(kept(dice), faces)
        for die in picked if self.drops else rest:
            die.discard("dropped")

    def words(self) -> str:
        return f"{'drop' if self.drops else 'keep'} {self.selector.words()}"


class RollsMore(Selective):
    """Throws more dice: once or, if it `repeats`, for as long as the new ones are selected too."""

    def __init__(self, selector: Selector, repeats: bool, place: Place) -> None:
        super().__init__(selector)
        self.repeats: Final = repeats
        self.place: Final = place

    def check(self, faces: Faces) -> None:
        if self.repeats and self.selector.matches_every_face(faces):
            cause = f"this roll could never end: every face of a d{faces.name} rolls again"
            raise self.place.refusal(cause)


@final
class Reroll(RollsMore):
    def check(self, faces: Faces) -> None:
        if self.repeats and self.selector.is_ranked:
            cause = "this roll could never end: some die is always the highest or the lowest"
            raise self.place.refusal(cause)
        super().check(faces)

    def apply(self, dice: list[Die], faces: Faces, roller: Roller) -> None:
        for die in self.selector.split(kept(dice), faces)[0]:
            while True:
                die.discard("rerolled")
                die = roller.throw(faces, self.place)
                dice.append(die)
                if not (self.repeats and self.selector.matches(die.value, faces)):
                    break

    def words(self) -> str:
        return f"reroll {self.selector.words()}, {'until none does' if self.repeats else 'once'}"


@final
class Explode(RollsMore):
    """Adds a die for each that is selected, up to `cap` in all, each counting `penalty` less."""

    def __init__(
        self, selector: Selector, repeats: bool, place: Place, cap: int = UNCAPPED, penalty: int = 0
    ) -> None:
        super().__init__(selector, repeats, place)
        self.cap: Final = cap
        self.penalty: Final = penalty

    def check(self, faces: Faces) -> None:
        if self.repeats and self.selector.highest + self.selector.lowest > MAX_EXPLODING_RANKS:
            raise self.place.refusal(f"at most {MAX_EXPLODING_RANKS} dice may explode by rank")
        if self.cap == UNCAPPED:
            super().check(faces)

    def apply(self, dice: list[Die], faces: Faces, roller: Roller) -> None:
        first_extra = len(dice)
        exploding = self.selector.split(kept(dice), faces)[0]
        while exploding:
            extra: list[Die] = []
            for die in exploding[: self.cap - (len(dice) - first_extra)]:
                die.exploded = True
                extra.append(roller.throw(faces, self.place))
            dice.extend(extra)
            exploding = self._selected_among(extra, dice, faces) if self.repeats else []
        if self.penalty:
            for die in dice[first_extra:]:
                die.change(die.value - self.penalty)

    def _selected_among(self, extra: list[Die], dice: list[Die], faces: Faces) -> list[Die]:
        if not self.selector.is_ranked:
            return self.selector.split(extra, faces)[0]
        newcomers = set(extra)
        return [die for die in self.selector.split(kept(dice), faces)[0] if die in newcomers]

    def words(self) -> str:
        words = f"add a die for {self.selector.words()}, "
        words += "new dice included" if self.repeats else "once"
        if self.cap != UNCAPPED:
            words += f", but at most {self.cap} in all"
        if self.penalty:
            words += f", each new die counting {self.penalty} less"
        return words


@final
class Compound(RollsMore):
    def apply(self, dice: list[Die], faces: Faces, roller: Roller) -> None:
        for die in self.selector.split(kept(dice), faces)[0]:
            latest = die.value
            while self.selector.matches(latest, faces):
                die.history += f"{as_text(latest)}!+"
                latest = roller.next_face(faces, self.place)
                die.value += latest
            die.history += f"{as_text(latest)}="

    def words(self) -> str:
        return f"roll again and add to the same die for {self.selector.words()}, new rolls included"


class Adjust(Modifier):
    """Gives each die a new value that depends only on its old one."""

    def adjusted(self, value: Number) -> Number:
        raise NotImplementedError

    def apply(self, dice: list[Die], faces: Faces, roller: Roller) -> None:
        for die in kept(dice):
            die.change(self.adjusted(die.value))


@final
class Clamp(Adjust):
    def __init__(self, bound: int, is_floor: bool) -> None:
        self._bound: Final = bound
        self._is_floor: Final = is_floor

    def adjusted(self, value: Number) -> Number:
        return max(value, self._bound) if self._is_floor else min(value, self._bound)

    def words(self) -> str:
        return f"count each as at {'least' if self._is_floor else 'most'} {self._bound}"


@final
class AddToEach(Adjust):
    def __init__(self, amount: int) -> None:
        self._amount: Final = amount

    def adjusted(self, value: Number) -> Number:
        return value + self._amount

    def words(self) -> str:
        return f"add {self._amount} to each"


@final
class Highlight(Selective):
    def __init__(self, selector: Selector, word: str) -> None:
        super().__init__(selector)
        self._word: Final = word

    def apply(self, dice: list[Die], faces: Faces, roller: Roller) -> None:
        for die in self.selector.split(kept(dice), faces)[0]:
            die.remark(self._word)

    def words(self) -> str:
        return f"mark {self.selector.words()} as a {self._word}, leaving the total as it is"


@final
class Sort(Modifier):
    def __init__(self, descending: bool) -> None:
        self._descending: Final = descending

    def apply(self, dice: list[Die], faces: Faces, roller: Roller) -> None:
        dice.sort(key=BY_VALUE, reverse=self._descending)

    def words(self) -> str:
        return f"sort them, {'highest' if self._descending else 'lowest'} first"
