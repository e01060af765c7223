"""What games of rounds share, tried on vitality: squares, targets, durations and latecomers."""

import pytest

import rulewright
from rulewright.dice.pairs import Pair
from rulewright.engine.hexes import column_and_row, distance, square_at
from rulewright.errors import IllegalAction
from rulewright.testing import act, encounter, play
from tests.vitality.staging import dummy, hero, log, pools, stage, weapon

BOW = weapon(name="bow", kind="ranged", range=100)


def moved(start, goal, others=(), **keys):
    friends = [hero(name=f"Friend {at}", at=at) for at in others]
    who, *_, foe = stage([hero(at=start), *friends], dummy(at=goal), **keys)
    act(who, "move", foe)
    return column_and_row(who.hex)


@pytest.mark.parametrize(("column", "row"), [(0, 0), (3, -7), (-100_000, 100_000)])
def test_a_diagonal_step_counts_as_one(column, row):
    assert column_and_row(square_at(column, row)) == (column, row)
    assert distance(square_at(0, 0), square_at(column, row)) == max(abs(column), abs(row))


@pytest.mark.parametrize("keeps_higher", [True, False])
def test_a_pair_of_dice_falls_as_its_notation_does(keeps_higher):
    pair = Pair(6, keeps_higher)
    exact = rulewright.odds(str(pair))
    assert [pair.ways(face, 6) for face in range(1, 7)] == [
        36 * exact.at_least(face) for face in range(1, 7)
    ]


def test_a_move_stops_next_to_its_target_on_a_free_square():
    assert moved([0, 0], [4, 4]) == (3, 3)
    assert moved([0, 0], [4, 0], others=[[3, 0]]) in {(3, 1), (3, -1)}


def test_a_line_of_walls_has_no_gap_at_its_corners():
    walls = {"size": [4, 4], "walls": {"line": [[0, 3], [3, 0]]}}
    with pytest.raises(IllegalAction, match="can get no nearer"):
        moved([0, 0], [3, 3], map=walls)


def test_in_a_corridor_friends_let_one_pass_and_difficult_ground_counts_double():
    assert moved([0, 0], [9, 0], others=[[1, 0]], map={"drawing": ".........."}) == (6, 0)
    assert moved([0, 0], [9, 0], map={"drawing": ".~~......."}) == (4, 0)
    slow = {"difficult-ground": 3}
    assert moved([0, 0], [9, 0], map={"drawing": ".~~......."}, rulings=slow) == (2, 0)


def test_in_a_corridor_a_foe_bars_the_way():
    foes = [dummy(name="Guard", at=[3, 0]), dummy(at=[6, 0])]
    who, _, far = stage(hero(at=[0, 0]), foes, map={"drawing": "......."})
    act(who, "move", far)
    assert column_and_row(who.hex) == (2, 0)


def test_a_wall_stops_a_shot_and_cover_takes_2_off_it():
    who, foe = stage(hero(at=[0, 0], weapons=BOW), dummy(at=[4, 0]), map={"drawing": "..#.."})
    with pytest.raises(IllegalAction, match="a wall hides"):
        act(who, "attack", foe, "bow")
    who, foe = stage(hero(at=[0, 0], weapons=BOW), dummy(at=[4, 0]), map={"drawing": "...+."})
    act(who, "attack", foe, to_hit=[10])
    act(who, "attack", foe, to_hit=[11], damage=[1])
    assert pools(foe)[0] == 45


@pytest.mark.parametrize(("tactic", "name"), [("weakest", "Hurt"), ("hunter", "Chief")])
def test_tactics_choose_among_foes_in_reach(tactic, name):
    foes = [dummy(), dummy(name="Hurt", lost={"vitality": 1}), dummy(name="Chief")]
    sides = [
        {"name": "A", "tactic": tactic, "victory": {"drop": "Chief"}, "member": hero()},
        {"name": "B", "member": foes},
    ]
    fight = rulewright.parse_encounter({"system": "vitality", "side": sides}).start()
    assert fight.plan(fight.combatants[0]).target.name == name


def test_the_surprised_lose_the_first_round_and_latecomers_roll_their_own_initiative():
    who, *_ = stage(hero(), [dummy(surprised=True), dummy(name="Late", arrives=2)])
    play(who, 2, initiative=[5, 10, 7], turn=["door", "wait"] * 4)
    turns = [(each.time, each.who) for each in who.fight.events if "door" in each.text]
    assert turns == [(1, "Hero"), (2, "Dummy"), (2, "Late"), (2, "Hero")]


def test_a_condition_for_one_round_ends_as_the_turn_of_its_cause_comes_again():
    rules = {
        "conditions": {"dazed": {"bars": "acting"}},
        "feats": {"Clout": {"on": "hit", "inflict": {"condition": "dazed", "rounds": 1}}},
    }
    who, _ = stage(hero(feats="Clout"), dummy(), rules=rules)
    turns = ["wait", "attack Dummy sword", "wait", "wait", "wait", "wait"]
    play(who, 3, initiative=[1, 20], turn=turns, to_hit=[15], damage=[1])
    assert log(who).splitlines()[-2:] == [
        "Dummy is dazed, and cannot act",
        "Dummy is no longer dazed",
    ]


def test_written_feats_defend_reduce_restore_and_spend_pools():
    rules = {
        "pools": {"grit": "level"},
        "feats": {
            "Guard": {
                "defense": "2 * attack.is_melee",
                "also": {"reduction": 3, "cost": {"grit": 1}},
            },
            "Leech": {"on": "hit", "restore": {"wounds": "ranks"}},
        },
    }
    attacker = hero(feats=["Leech", "Leech"], lost={"wounds": 9})
    who, foe = stage(attacker, dummy(feats="Guard"), rules=rules)
    act(who, "full attack", foe, to_hit=[10])
    for _ in range(2):
        act(who, "attack", foe, to_hit=[19], damage=[1])
    assert (pools(foe)[0], pools(who)[1]) == (50 - 2 - 5, 95)


def test_a_fight_that_nobody_can_win_is_a_draw_at_its_limit():
    apart = encounter("vitality", hero(at=[0, 0], speed=0), dummy(at=[5, 0], speed=0))
    report = rulewright.simulate(apart, 3, seed=1)
    assert (report.draws, report.unfinished, report.length.value) == (3, 0, 100)
    assert rulewright.solve(apart).draw == pytest.approx(1)


def test_like_reaches_a_ready_creature_even_from_its_namesake():
    rules = {"creatures": {"Goblin": {"like": "Goblin", "more": {"wounds": 5}}}}
    sheets = encounter(
        "vitality", {"like": "goblin"}, {"like": "Goblin archer"}, rules=rules
    ).sheets()
    assert [each.values["wounds"] for each in sheets] == [21, 16]
