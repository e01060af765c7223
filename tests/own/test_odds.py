"""The three example games and the bare loop, against odds that are worked out without them."""

import inspect
from fractions import Fraction
from functools import cache
from math import sqrt
from random import Random

import pytest
from icepool import d
from icepool import map as joint

import rulewright
from benchmarks import bare_loop
from rulewright.engine.answerers.scripted import Scripted
from tests.conftest import EXAMPLES
from tests.own.staging import UNDER, duel

BARE_FIGHT = EXAMPLES.parent / "benchmarks/bare_loop_fight.toml"


def example(name):
    return rulewright.load_encounter(EXAMPLES / name / "duel.toml")


def first_option(encounter, actor):
    return rulewright.action_odds(encounter, actor).options[0]


def chance(die):
    return die.probability(True)


def ironhold_damage(bonus, armor_class, critical_from, die, might):
    def damage(shown):
        if shown == 1 or (shown < 20 and shown + bonus < armor_class):
            return 0
        return (2 if shown >= critical_from else 1) @ d(die) + might

    return d(20).map(damage)


BRENNA, GRASK = ironhold_damage(4, 12, 19, 8, 2), ironhold_damage(5, 15, 20, 12, 3)


def test_ironhold_one_attack():
    odds = first_option(example("ironhold"), "Brenna")
    assert (odds.hit, odds.critical) == (Fraction(13, 20), Fraction(2, 20))
    assert (odds.damage, odds.drop) == (BRENNA.mean(), chance(BRENNA >= 18))


def test_ironhold_whole_duel():
    """Brenna has 14 hit points and Grask 18. Each is as likely as the other to go first."""

    @cache
    def fells_on(damage, health, attack):
        if health <= 0 or attack == 0:
            return float(health <= 0 and attack == 0)
        ways = zip(damage.outcomes(), damage.probabilities(), strict=True)
        return sum(float(p) * fells_on(damage, health - dealt, attack - 1) for dealt, p in ways)

    wins = sum(
        fells_on(BRENNA, 18, hers) * fells_on(GRASK, 14, his) * (0.5 if hers == his else 1)
        for hers in range(1, 60)
        for his in range(hers, 60)
    )
    assert rulewright.solve(example("ironhold")).wins["Hold"] == pytest.approx(wins, abs=1e-9)


def test_duelist_one_attack():
    """Skill 13 with 1d6+1, against a parry of 8 and armor of 1. A 3 or 4 gets past both."""
    critical = chance(3 @ d(6) <= 4)
    ordinary = (chance(3 @ d(6) <= 13) - critical) * chance(3 @ d(6) > 8)
    odds = first_option(example("duelist"), "Armand")
    assert (odds.hit, odds.critical) == (critical + ordinary, critical)
    assert odds.losses["body"].mean == critical * Fraction(9, 2) + ordinary * Fraction(7, 2)


def test_neon_one_attack():
    """7 dice against 3, for 5 and the margin, less 6 dice of armor, into 2 shield and 9 flesh."""
    seven, three, six = (count @ (d(6) >= 5) for count in (7, 3, 6))
    margin = seven - three

    def flesh_lost(margin, soaked):
        return min(max(5 + margin - soaked - 2 * (margin < 4), 0), 9) if margin > 0 else 0

    flesh, odds = joint(flesh_lost, margin, six), first_option(example("neon"), "Kit")
    assert (odds.hit, odds.critical) == (chance(margin > 0), chance(margin >= 4))
    assert (odds.losses["flesh"].mean, odds.drop) == (flesh.mean(), chance(flesh == 9))


@pytest.mark.parametrize(("text", "once"), [("", Fraction(11, 20)), (UNDER, Fraction(1, 2))])
def test_advantage_is_the_better_of_two_tries(text, once):
    text += "feats = { Up.advantage = 1, Down.advantage = -1, Open.foe_advantage = 1 }"
    for mine, theirs, hit in [
        (["Up"], [], 1 - (1 - once) ** 2),
        ([], ["Open"], 1 - (1 - once) ** 2),
        (["Down"], [], once**2),
        (["Up", "Down"], [], once),
    ]:
        assert first_option(duel(text, {"feats": mine}, {"feats": theirs}), "Ann").hit == hit


def loop_with(randint):
    """The loop as it was published, but for saying who won."""
    names = {"randint": randint}
    source = inspect.getsource(bare_loop.fight)
    exec(source.replace("return attacks", "return side, attacks"), names)
    return names["fight"]


def test_with_the_same_dice_the_bare_loop_and_its_game_play_the_same_fight():
    encounter, random, rolls = rulewright.load_encounter(BARE_FIGHT), Random(1), {}

    def noted(low, high):
        rolls[high].append(random.randint(low, high))
        return rolls[high][-1]

    for _ in range(20):
        rolls |= {20: [], 8: []}
        result, fight = loop_with(noted)(), encounter.start()
        fight.answerer = Scripted(to_hit=rolls[20], damage=rolls[8])
        fight.play(encounter.time_limit)
        assert ((fight.winner, fight.attacks), fight.answerer.unused()) == (result, {})


def test_the_game_wins_as_often_as_the_bare_loop(fights_to_sample):
    loop, fights = loop_with(Random(1).randint), fights_to_sample
    theirs = sum(loop()[0] == 0 for _ in range(fights))
    ours = rulewright.simulate(rulewright.load_encounter(BARE_FIGHT), fights, seed=1).wins["First"]
    assert abs(ours - theirs) < 3 * sqrt(fights / 2)
