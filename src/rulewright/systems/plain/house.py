"""What the plain game's house rules can say: changes to the chance to hit, and to damage."""

from collections.abc import Callable
from operator import attrgetter
from typing import Final, cast, final

from rulewright.engine.game import Game
from rulewright.engine.rule import Rule
from rulewright.engine.written.settings import FOE, SELF, Mark, Setting
from rulewright.engine.written.vocabulary import Deed, Facing, Moment, Vocabulary, Word, by_amount
from rulewright.systems.plain.rules import HIT, HIT_POINTS, INCOMING, TO_HIT, Attack, Fighter


@final
class OnAttack(Setting):
    def who(self, subject: object) -> Fighter:
        return subject.attacker if isinstance(subject, Attack) else cast(Fighter, subject)

    def foe(self, subject: object) -> Fighter:
        return cast(Attack, subject).victim

    def marks(self, subject: object) -> Mark | None:
        return cast(Attack, subject).marks

    def mark(self, subject: object, mark: Mark) -> None:
        cast(Attack, subject).marks = mark


@final
class OnDefense(Setting):
    def who(self, subject: object) -> Fighter:
        return cast(Attack, subject).victim

    def foe(self, subject: object) -> Fighter:
        return cast(Attack, subject).attacker


_ALONE: Final = OnAttack(None, SELF)
_AIMING: Final = OnAttack(TO_HIT, SELF | FOE)
_DEFENDING: Final = OnDefense(INCOMING, SELF | FOE)
_HITTING: Final = OnAttack(HIT, SELF | FOE)

_NUMBERS: Final[dict[str, Callable[[Fighter], int]]] = {
    "hit_points": lambda who: who[HIT_POINTS],
    "max_hit_points": lambda who: who.character.hit_points,
    "armor_class": lambda who: who.character.armor_class,
}


def words(_game: Game) -> dict[str, Word]:
    parties = {"self": SELF, "foe": FOE}
    return {
        f"{party}.{name}": Word(role, read)
        for party, role in parties.items()
        for name, read in _NUMBERS.items()
    }


def add_to_hit(attack: Attack, amount: int, rule: Rule) -> None:
    attack.to_hit.add(amount, rule)


def add_armor_class(attack: Attack, amount: int, rule: Rule) -> None:
    attack.to_hit.add(-amount, rule)


def add_damage(attack: Attack, amount: int, rule: Rule) -> None:
    attack.damage_bonus = attack.damage_bonus.copy(attack.attacker.fight.listening)
    attack.damage_bonus.add(amount, rule)


VOCABULARY: Final = Vocabulary(
    moments=[
        Moment("attack", [_AIMING, _HITTING]),
        Moment("hit", [_HITTING]),
        Moment("attacked", [_DEFENDING]),
    ],
    likely=["hit", "attack", "attacked"],
    deeds={
        "to_hit": Deed({_AIMING: by_amount(add_to_hit)}),
        "armor_class": Deed({_DEFENDING: by_amount(add_armor_class)}),
        "damage": Deed({_HITTING: by_amount(add_damage)}),
    },
    words=words,
    own_words=lambda rule: {},
    bearer=_ALONE,
    facing=Facing(_AIMING, Attack),
    sheet=_ALONE,
    sheet_of=attrgetter("character"),
)
