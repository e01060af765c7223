from functools import partial

import pytest

import rulewright
from rulewright.engine.answerers.relay import Relay
from rulewright.engine.answerers.seeded import Seeded
from rulewright.engine.foresight import mean_losses
from rulewright.systems import load_system
from rulewright.systems.plain.rules import Attack, deal_damage, roll_to_hit
from rulewright.testing import encounter, stage
from tests.conftest import IS_COMPILED
from tests.table.staging import state
from tests.tactics.staging import (
    EXAMPLES,
    GAMES,
    SYSTEMS,
    choices,
    example,
    one_against_three,
    soldier,
)

NEARLY_DOWN = {
    "combo": {"lost": {"Toughness": 9}},
    "evasion": {"lost": {"evasion": 8}},
    "plain": {"hit_points_lost": 15},
    "segment": {"dodge_lost": 4, "body_lost": 4},
    "statpoint": {"lost": {"hp": 20}},
    "vitality": {"lost": {"Vitality": 6, "Wounds": 5}},
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_has_the_three_tactics(system):
    assert {"nearest", "weakest", "look-ahead"} <= {x.name for x in load_system(system).tactics}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("tactic", ["weakest", "look-ahead"])
def test_of_three_alike_it_goes_for_the_wounded_one(system, tactic):
    fight = one_against_three(system, {"Bo": NEARLY_DOWN[system]}, tactic=tactic)
    assert "Bo" in choices(fight)[0]


@pytest.mark.parametrize(
    ("tactic", "victim"),
    [("first", "Far"), ("nearest", "Near"), ("weakest", "Slippery"), ("look-ahead", "Soft")],
)
def test_each_of_plains_tactics_has_its_own_victim(tactic, victim):
    """A blow takes 1/9 of the first two, 5% of Slippery, and 1/2 of Soft."""
    foes = [
        soldier("Far", hit_points=9, armor_class=1, at=[9, 0]),
        soldier("Near", hit_points=9, armor_class=1, at=[1, 0]),
        soldier("Slippery", armor_class=20, at=[5, 0]),
        soldier("Soft", hit_points=2, armor_class=1, at=[6, 0]),
    ]
    hero = soldier("Hero", tactic=tactic, at=[0, 0])
    assert choices(encounter("plain", hero, foes)) == [f"attack {victim}"]


@pytest.mark.parametrize(("tactic", "weapon"), [("nearest", "dagger"), ("look-ahead", "mace")])
def test_it_takes_the_best_weapon_that_tactics_may_use(tactic, weapon):
    """d4 and d6; the bow's d8 is only for one who is not engaged."""
    fight = one_against_three("ironhold", weapons=["dagger", "bow", "mace"], tactic=tactic)
    assert choices(fight)[0].endswith(weapon)


@pytest.mark.parametrize(("tactic", "wins"), [("first", 0.5), ("look-ahead", 0.9)])
def test_solve_follows_it_to_the_more_dangerous_foe(tactic, wins):
    """Each blow drops a foe, so the hero has to live through just one attack by the other."""
    hero = soldier("Hero", to_hit=10, initiative=9, tactic=tactic)
    foes = [soldier("Clumsy", to_hit=-8), soldier("Keen")]
    assert rulewright.solve(encounter("plain", hero, foes)).wins["Side 0"] == pytest.approx(wins)


def test_solve_and_simulate_agree_where_its_choice_turns_on_wounds(fights_to_sample):
    hero = soldier("Hero", hit_points=7, damage="1d4", to_hit=5, tactic="look-ahead")
    foes = [soldier("Ann", hit_points=4, damage="1d3"), soldier("Bo", hit_points=5, damage="1d4")]
    fight = encounter("plain", hero, foes)
    wins = rulewright.simulate(fight, fights_to_sample, seed=1).wins["Side 0"] / fights_to_sample
    assert abs(wins - rulewright.solve(fight).wins["Side 0"]) < 2 / fights_to_sample**0.5


def attack(who, foe):
    if roll_to_hit(blow := Attack(who, foe)):
        deal_damage(blow)


@pytest.mark.parametrize(
    ("damage", "hit_points", "blows", "loss", "error"),
    [
        ("1d4", 2, 1, 0.5 * (1 + 2 + 2 + 2) / 4, 0),
        ("1d20", 100, 3, 3 * 0.5 * 10.5, 0),  # 21 ** 3 ways, but few states
        ("1d5000", 10_000, 1, 0.5 * 2500.5, 350),  # three errors of 200 throws
    ],
)
def test_the_mean_loss_is_exact_unless_the_dice_fall_in_too_many_ways(
    damage, hit_points, blows, loss, error
):
    hero, foe = stage("plain", soldier("A", damage=damage), soldier("B", hit_points=hit_points))
    before = hero.fight.snapshot()
    losses = mean_losses(hero.fight, [partial(attack, hero, foe)] * blows)
    assert losses == [0, pytest.approx(loss, abs=error + 1e-9)]
    assert (hero.fight.snapshot(), hero.fight.events) == (before, [])


class Counting(Relay):
    rolls = 0

    def roll(self, roll):
        self.rolls += 1
        super().roll(roll)


def looking_ahead(system):
    document = example(system, "skirmish")
    document["side"][0]["tactic"] = "look-ahead"
    return rulewright.parse_encounter(document, folder=EXAMPLES / system)


@pytest.mark.parametrize("system", SYSTEMS + GAMES)
def test_it_rolls_none_of_the_fights_dice_and_remembers_nothing_that_matters(system):
    skirmish = looking_ahead(system)
    steady, dice = skirmish.start(), Counting(Seeded(3))
    steady.answerer, steady.listening = dice, True
    while not steady.is_over and (len(steady.foreseen) < 4 or IS_COMPILED):
        fresh = skirmish.start()
        fresh.restore(steady.snapshot())
        fresh.answerer = Seeded(3)
        fresh.step()
        steady.step()
        assert fresh.snapshot().key() == steady.snapshot().key()
    counts = steady.snapshot().by_name()["combatants"]
    counted = [sum(counts[x]) for x in counts if x.startswith("rolls: ") and x != "rolls: lot"]
    assert steady.foreseen
    assert sum(counted) == dice.rolls


@pytest.mark.parametrize("system", ["plain", "segment", "vitality"])
def test_at_the_table_it_plays_the_same_after_an_undo(start, system):
    table = start(looking_ahead(system))
    table.do("auto 25")
    first = state(table)
    table.do("undo")
    table.do("auto 25")
    assert state(table) == first
    assert table.play.fight.foreseen


def test_a_crowd_is_refused():
    with pytest.raises(rulewright.RulewrightError, match="more than 40 combatants"):
        encounter("plain", soldier("Hero", tactic="look-ahead"), soldier("Rat", count=40))
