"""The plain game's combatants and their one attack."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rulewright.dice.expression import Expression
from rulewright.dice.pool import D20
from rulewright.engine.combatant import DOWN, Combatant, Pool
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.lineup import Entrant
from rulewright.engine.modifiers import Total
from rulewright.engine.rule import Rule, hooks_of
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.stages import Hooks, Stage
from rulewright.engine.stakes import MISS, Stakes
from rulewright.engine.written.settings import Mark

BOOK: Final = Rulebook("rulewright.systems.plain")

HIT_POINTS: Final = BOOK.state.value("hit points")
NEXT_TURN: Final = BOOK.state.time("next turn")  # the first round in which it has yet to act
TO_HIT_ROLL: Final = BOOK.purpose("to hit")
DAMAGE_ROLL: Final = BOOK.purpose("damage")
TO_HIT: Final[Stage[Attack]] = BOOK.stage("to hit")
INCOMING: Final[Stage[Attack]] = BOOK.stage("incoming")  # the victim's hooks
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
        initiative: i64,
        wounds: i64,
        conditions: list[Rule],
    ) -> None:
        self.hit_points: Final = hit_points
        self.armor_class: Final = armor_class
        self.to_hit: Final = to_hit
        self.dice: Final = dice
        self.damage_bonus: Final = damage_bonus
        self.feats: Final = feats
        self.initiative: Final = initiative
        self.wounds: Final = wounds  # it enters a fight with these, and with its conditions
        self.conditions: Final = conditions
        self.hooks: Final = hooks_of(feats)


@lru_cache(maxsize=1_000)
def _hooks_with(character: Character, conditions: tuple[Rule, ...]) -> Hooks:
    return hooks_of([*character.feats, *conditions])


@final
class Fighter(Combatant):
    def __init__(self, fight: Fight[Fighter], entrant: Entrant) -> None:
        super().__init__(fight, entrant)
        self.character: Final[Character] = entrant.character
        self.tactic: Final = entrant.tactic
        self[HIT_POINTS] = max(self.character.hit_points - self.character.wounds, i64(0))
        self.hooks: Hooks = self.character.hooks
        for condition in self.character.conditions:
            self.add_effect(Effect(condition))

    def rebuild(self) -> None:
        if len(self.effects):
            rules = [each.rule for each in self.effects if each.rule.id not in self.fight.game.off]
            self.hooks = _hooks_with(self.character, tuple(rules))
        else:
            self.hooks = self.character.hooks

    def health(self) -> tuple[i64, i64]:
        return self[HIT_POINTS], self.character.hit_points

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
    attacker.hooks.run(TO_HIT, attack)
    victim.hooks.run(INCOMING, attack)
    attacker.fight.attacks += 1
    armor_class = victim.character.armor_class
    if attacker.fight.listening:
        attacker.fight.answerer.foresee(_stakes_to_hit(victim, attack.to_hit.value))
    roll = attacker.roll(TO_HIT_ROLL, D20)
    hits = roll.at_least(armor_class - attack.to_hit.value)
    if attacker.fight.listening:
        deed, result = f"attacks {victim.name}", "hit" if hits else "miss"
        working = f"d20 [{roll.value}]{attack.to_hit.as_bonus()} against {armor_class}"
        attacker.report(HITTING, f"{deed}: {working}: {result}", f"{deed}: {result}")
    return hits


def _stakes_to_hit(victim: Fighter, bonus: int) -> Stakes:
    armor_class = int(victim.character.armor_class)
    outcomes: dict[str, Sequence[int]] = {
        "hit": [face for face in range(1, 21) if face + bonus >= armor_class],
        MISS: [face for face in range(1, 21) if face + bonus < armor_class],
    }
    text = f"{bonus:+d} against {victim.name}, armor class {armor_class}"
    return Stakes("attack", text, bonus.__add__, victim.name, outcomes)


def deal_damage(attack: Attack) -> i64:
    """Gives the damage, which may be more than the victim had to lose."""
    attacker, victim, fight = attack.attacker, attack.victim, attack.attacker.fight
    attacker.hooks.run(HIT, attack)
    dice, bonus = attacker.character.dice, attack.damage_bonus
    if fight.listening:
        text = f"{int(bonus.value):+d} to {victim.name}"
        fight.answerer.foresee(Stakes("damage", text, partial(_damage, bonus), victim.name))
    rolled = attacker.roll(DAMAGE_ROLL, dice).value
    damage, working = _damage(bonus, rolled), ""
    if fight.listening:
        called = fight.answerer.as_called(attacker, victim.name, damage)
        damage, working = called, bonus.on_top_of(dice, rolled) if called == damage else str(called)
    attacker.dealt += wound(victim, damage, working)
    if drop_if_spent(victim):
        fight.end_if_decided()
    return damage


def _damage(bonus: Total, rolled: i64) -> i64:
    return max(rolled + bonus.value, i64(0))


def wound(victim: Fighter, damage: i64, working: str) -> i64:
    """Gives how many hit points it lost."""
    loss = min(damage, victim[HIT_POINTS])
    victim[HIT_POINTS] -= loss
    victim.taken += loss
    if victim.fight.listening:
        victim.fight.answerer.witness(victim, damage, {}, {HIT_POINTS.name: loss})
        deed = f"takes {working} and has {victim[HIT_POINTS]} left"
        victim.report(DAMAGE, deed, f"takes {damage} damage")
    return loss


def drop_if_spent(fighter: Fighter) -> bool:
    if fighter[HIT_POINTS] > 0 or not fighter.is_standing:
        return False
    fighter.tell(DROPPING, "drops")
    fighter.fight.set_fate(fighter, DOWN)
    return True


DESPERATE: Final = BOOK.rule("feat.desperate", "+2 to hit below half hit points.", "Desperate")


@DESPERATE.on(TO_HIT)
def desperate(attack: Attack) -> None:
    if attack.attacker[HIT_POINTS] * 2 < attack.attacker.character.hit_points:
        attack.to_hit.add(2, DESPERATE)
