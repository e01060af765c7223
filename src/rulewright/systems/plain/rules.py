"""The plain game's combatants and their one attack."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.dice.expression import Expression
from rulewright.dice.pool import D20
from rulewright.engine.combatant import DOWN, Combatant, Pool
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Entrant
from rulewright.engine.modifiers import Total
from rulewright.engine.rule import Rule, hooks_of
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.stages import Stage
from rulewright.engine.written.settings import Mark

BOOK: Final = Rulebook("rulewright.systems.plain")

HIT_POINTS: Final = BOOK.state.value("hit points")
TO_HIT_ROLL: Final = BOOK.purpose("to hit")
DAMAGE_ROLL: Final = BOOK.purpose("damage")
TO_HIT: Final[Stage[Attack]] = BOOK.stage("to hit")
HIT: Final[Stage[Attack]] = BOOK.stage("hit")

HITTING: Final = BOOK.rule("core.to-hit", "An attack hits if d20 + bonus reaches armor class.")
DAMAGE: Final = BOOK.rule("core.damage", "A hit takes its damage off the victim's hit points.")
DROPPING: Final = BOOK.rule("core.dropping", "At 0 hit points a combatant is out of the fight.")


@final
class Character:
    def __init__(
        self,
        hit_points: i64,
        armor_class: i64,
        to_hit: Total,
        dice: Expression,
        damage_bonus: Total,
        feats: list[Rule],
    ) -> None:
        self.hit_points: Final = hit_points
        self.armor_class: Final = armor_class
        self.to_hit: Final = to_hit
        self.dice: Final = dice
        self.damage_bonus: Final = damage_bonus
        self.feats: Final = feats
        self.hooks: Final = hooks_of(feats)


@final
class Fighter(Combatant):
    def __init__(self, fight: Fight[Fighter], entrant: Entrant) -> None:
        super().__init__(fight, entrant)
        self.character: Final[Character] = entrant.character
        self[HIT_POINTS] = self.character.hit_points

    def pools(self) -> list[Pool]:
        return [Pool("hit points", self[HIT_POINTS], self.character.hit_points, lowest=0)]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attack:
    def __init__(self, attacker: Fighter, victim: Fighter) -> None:
        self.attacker: Final = attacker
        self.victim: Final = victim
        self.to_hit: Final = attacker.character.to_hit.copy(attacker.fight.listening)
        self.damage_bonus = attacker.character.damage_bonus  # shared, so a rule changes a copy
        self.marks: Mark | None = None


def roll_to_hit(attack: Attack) -> bool:
    attacker, victim = attack.attacker, attack.victim
    attacker.character.hooks.run(TO_HIT, attack)
    attacker.fight.attacks += 1
    armor_class = victim.character.armor_class
    roll = attacker.roll(TO_HIT_ROLL, D20)
    hits = roll.at_least(armor_class - attack.to_hit.value)
    if attacker.fight.listening:
        attacker.report(
            HITTING,
            f"attacks {victim.name}: d20 [{roll.value}]{attack.to_hit.as_bonus()}"
            f" against {armor_class}: {'hit' if hits else 'miss'}",
        )
    return hits


def deal_damage(attack: Attack) -> i64:
    """Gives the damage, which may be more than the victim had to lose."""
    attacker, victim = attack.attacker, attack.victim
    attacker.character.hooks.run(HIT, attack)
    dice, bonus = attacker.character.dice, attack.damage_bonus
    rolled = attacker.roll(DAMAGE_ROLL, dice).value
    had = victim[HIT_POINTS]
    damage = max(rolled + bonus.value, i64(0))
    loss = min(damage, had)
    left = had - loss
    victim[HIT_POINTS] = left
    victim.taken += loss
    attacker.dealt += loss
    if attacker.fight.listening:
        victim.report(DAMAGE, f"takes {bonus.on_top_of(dice, rolled)} and has {left} left")
    if left == 0:
        victim.tell(DROPPING, "drops")
        victim.fight.set_fate(victim, DOWN)
        victim.fight.end_if_decided()
    return damage


DESPERATE: Final = BOOK.rule("feat.desperate", "+2 to hit below half hit points.", "Desperate")


@DESPERATE.on(TO_HIT)
def desperate(attack: Attack) -> None:
    if attack.attacker[HIT_POINTS] * 2 < attack.attacker.character.hit_points:
        attack.to_hit.add(2, DESPERATE)
