"""The plain game as the live table sees it, and its rules for outside a fight."""

from typing import Any, cast

from rulewright.dice.pool import D20
from rulewright.engine.combatant import ABSENT, DOWN, STANDING
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.game import Game
from rulewright.engine.modifiers import Total
from rulewright.engine.rounds.checks import passes, prevails
from rulewright.engine.state import NEVER, NOBODY
from rulewright.engine.steward import Ailment, Appointment, Expiry, Steward, Trial
from rulewright.engine.turns import Proposal, Verb, Wish
from rulewright.engine.written.house_rules import rules_of
from rulewright.errors import IllegalAction, InputError
from rulewright.systems.plain.clock import SURPRISED, TARGET, PlainFight, foes_by_name
from rulewright.systems.plain.rules import (
    BOOK,
    DROPPING,
    HIT_POINTS,
    HITTING,
    NEXT_TURN,
    Attack,
    Character,
    Fighter,
    deal_damage,
    drop_if_spent,
    roll_to_hit,
    wound,
)

CHECK = BOOK.rule("core.check", "A check passes if d20 + bonus reaches its difficulty, or else 10.")
CONTEST = BOOK.rule("core.contest", "Each party rolls d20 + bonus, and the challenger loses a tie.")
REST = BOOK.rule("core.rest", "A round is 6 seconds, and 8 hours of rest restore all hit points.")
CHECK_ROLL = BOOK.purpose("check")

_UNITS = {"minute": 10, "hour": 600, "day": 14_400}


class PlainSteward(Steward[Fighter]):
    turn = TARGET
    lasting_keys = ("hit_points_lost", "conditions")

    def find_work(self, fight: Fight[Fighter]) -> bool:
        fight.rebuild()
        cast(PlainFight, fight).find_turn()
        return not fight.is_over

    def verbs(self, who: Fighter) -> list[Verb]:
        foes = tuple(each.id for each in foes_by_name(who).values())
        return [Verb("attack", foes, needs_a_target=True, is_attack=True), Verb("wait")]

    def propose(self, who: Fighter, wish: Wish) -> Proposal:
        if wish.target is None:
            return Proposal(who, "wait", "the turn")
        if wish.target == who.id:
            raise InputError(f"{who.name} cannot attack itself")
        victim, refusal = who.fight.combatants[wish.target], None
        if not victim.is_standing:
            refusal = IllegalAction(DROPPING.id, f"{victim.name} is out of the fight")
        elif victim.side == who.side:
            refusal = IllegalAction(HITTING.id, f"{who.name} can attack only a foe")
        return Proposal(victim, f"attack {victim.name}", "the turn", refusal, victim.name)

    def perform(self, who: Fighter, answer: Fighter) -> None:
        if answer is not who and roll_to_hit(attack := Attack(who, answer)):
            deal_damage(attack)

    def agenda(self, fight: Fight[Fighter]) -> list[Appointment]:
        pending = [
            Appointment(each.id, max(each[NEXT_TURN], fight.now), "take a turn")
            if each.is_standing
            else Appointment(each.id, each.arrives, "arrive", "arrival")
            for each in cast(PlainFight, fight).order
            if each.fate <= ABSENT
        ]
        return sorted(pending, key=lambda each: each.time or 0)

    def ailments(self, who: Fighter) -> list[Ailment]:
        names = {rule: name for name, rule in _conditions(who.fight.game).items()}
        everyone, now = who.fight.combatants, who.fight.now
        return [
            Ailment(
                names[each.rule],
                "" if each.other == NOBODY else f"until the turn of {everyone[each.other].name}",
                None if each.expires == NEVER else max(each.expires - now, 0),
            )
            for each in who.effects
            if each.rule in names
        ]

    def hurt(self, who: Fighter, amount: int, traits: dict[str, Any]) -> None:
        wound(who, amount, str(amount))

    def set_pool(self, who: Fighter, pool: str, value: int) -> None:
        who[HIT_POINTS] = value

    def condition_names(self, game: Game) -> list[str]:
        return [
            name for name, rule in rules_of(game, "condition").items() if rule.id not in game.off
        ]

    def afflict(self, who: Fighter, name: str, value: int, expiry: Expiry) -> None:
        """A number of rounds runs from the present turn."""
        fight, rule = cast(PlainFight, who.fight), _conditions(who.fight.game)[name]
        acting = fight.order[fight.turn % len(fight.order)]
        anchor = acting if expiry.who is None else fight.combatants[expiry.who]
        if expiry.time is None and expiry.who is None:
            effect = Effect(rule)
        else:
            is_later = anchor is not acting and fight.is_yet_to_act(anchor)
            next_turn = fight.now if is_later else fight.now + 1
            effect = Effect(rule, anchor.id, expires=expiry.time or next_turn)
        if (earlier := who.effect(rule)) is not None:
            who.remove_effect(earlier)
        who.add_effect(effect)
        who.report(rule, f"is {name}")

    def cure(self, who: Fighter, name: str) -> None:
        effect = who.effect(_conditions(who.fight.game)[name])
        assert effect is not None
        cast(PlainFight, who.fight).lift(who, effect)

    def prepare_for(self, who: Fighter, character: Character) -> None:
        if who[HIT_POINTS]:
            lost = who.character.hit_points - who[HIT_POINTS]
            who[HIT_POINTS] = max(character.hit_points - lost, 0)

    def settle(self, who: Fighter) -> None:
        who[HIT_POINTS] = min(who[HIT_POINTS], who.character.hit_points)
        if who.fate == DOWN and who[HIT_POINTS]:
            who.fight.set_fate(who, STANDING)
            who.tell(DROPPING, "gets up")
        drop_if_spent(who)
        who.rebuild()

    def check(self, trial: Trial, difficulty: int | None) -> None:
        needed = 10 if difficulty is None else difficulty
        passes(trial.who, CHECK, CHECK_ROLL, D20, _bonus(trial), needed)

    def contest(self, challenger: Trial, defender: Trial) -> None:
        parties = [(each.who, D20, _bonus(each)) for each in (challenger, defender)]
        prevails(CONTEST, CHECK_ROLL, *parties)

    def time_units(self, game: Game) -> dict[str, int]:
        return _UNITS

    def pass_time(self, fight: Fight[Fighter], length: int) -> None:
        fight.now += length
        cast(PlainFight, fight).end_conditions(len(fight.combatants))

    def rest(self, who: Fighter, length: int, bonus: int) -> None:
        if length >= 8 * _UNITS["hour"]:
            who[HIT_POINTS] = who.character.hit_points
            who.tell(REST, "is healed by rest")

    def lasting(self, who: Fighter) -> dict[str, Any]:
        return {
            "hit_points_lost": who.character.hit_points - who[HIT_POINTS],
            "conditions": [each.name for each in self.ailments(who) if each.left is None],
        }


def _conditions(game: Game) -> dict[str, Any]:
    return rules_of(game, "condition") | {"surprised": SURPRISED}


def _bonus(trial: Trial) -> Total:
    bonus = Total()
    bonus.add(trial.bonus, CHECK, "given")
    return bonus
