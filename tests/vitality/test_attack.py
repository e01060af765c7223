"""Hitting, damage and dying."""

import pytest

from rulewright.engine.combatant import DEAD, DOWN, STANDING
from rulewright.errors import IllegalAction
from rulewright.testing import act, play
from tests.vitality.staging import built, covers, dummy, hero, log, pools, stage, weapon

VENOMOUS = weapon(poison="venom")


def struck(face, damage=(), attacker=None, victim=None, rulings=None, **script):
    """The victim, after one attack."""
    who, foe = stage(attacker or hero(), victim or dummy(), rulings=rulings or {})
    act(who, "attack", foe, to_hit=[face], damage=damage, **script)
    return foe


@covers("attack.roll", "defence.passive", "defence.reflex")
@pytest.mark.parametrize(("face", "damage", "vitality"), [(8, [], 50), (9, [3], 43)])
def test_an_attack_has_to_reach_10_and_reflex(face, damage, vitality):
    assert pools(struck(face, damage)) == (vitality, 100)


@covers("attack.roll")
def test_a_natural_1_misses_and_a_natural_20_hits():
    assert pools(struck(1, victim=dummy(reflex=-9))) == (50, 100)
    assert pools(struck(20, [1], victim=dummy(reflex=99))) == (50, 95)
    ordinary = {"natural-rolls": "ordinary-one"}
    assert pools(struck(1, [1], victim=dummy(reflex=-9), rulings=ordinary)) == (45, 100)


@covers("defence.shield")
@pytest.mark.parametrize(("two_handed", "damage"), [(False, []), (True, [1])])
def test_a_shield_counts_unless_a_weapon_takes_both_hands(two_handed, damage):
    victim = dummy(shield=True, weapons=weapon(two_handed=two_handed))
    assert pools(struck(9, damage, victim=victim))[0] == 50 - 5 * two_handed


@covers("damage.apply-reduction")
@pytest.mark.parametrize(("fortitude", "loss"), [(5, 7), (11, 1), (30, 1), (-2, 12)])
def test_fortitude_comes_off_the_damage_but_leaves_1(fortitude, loss):
    assert pools(struck(15, [8], victim=dummy(reflex=0, fortitude=fortitude)))[0] == 50 - loss


def test_reduction_can_stop_a_hit_or_add_to_it():
    stopped = struck(15, [8], victim=dummy(fortitude=12), rulings={"minimum-damage": "none"})
    worse = struck(15, [8], victim=dummy(fortitude=-2), rulings={"negative-fortitude": "adds"})
    assert (pools(stopped)[0], pools(worse)[0]) == (50, 36)


@covers("resource.vitality-first")
def test_damage_spills_from_vitality_into_wounds():
    assert pools(struck(15, [8], victim=dummy(vitality=5))) == (0, 93)
    lost = {"overflow": "lost"}
    assert pools(struck(15, [8], victim=dummy(vitality=5), rulings=lost)) == (0, 100)
    assert pools(struck(15, [8], victim=dummy(vitality=0), rulings=lost)) == (0, 88)


@covers("critical.natural-20", "critical.bypass-vitality", "critical.reduction-applies")
@pytest.mark.parametrize(("face", "left"), [(19, (41, 100)), (20, (50, 91))])
def test_a_natural_20_goes_straight_to_wounds_less_fortitude(face, left):
    assert pools(struck(face, [8], victim=dummy(fortitude=3))) == left


@covers("critical.range")
def test_a_wider_critical_range_still_has_to_hit():
    keen = hero(weapons=weapon(critical=19))
    assert pools(struck(19, [1], keen)) == (50, 95)
    assert pools(struck(18, [1], keen)) == (45, 100)
    assert pools(struck(19, [], keen, dummy(reflex=20))) == (50, 100)
    sure = {"critical-range": "always-hits"}
    assert pools(struck(19, [1], keen, dummy(reflex=20), sure)) == (50, 95)


@covers("critical.class-bonus")
def test_a_rogue_adds_a_d6_to_a_critical_hit_only():
    rogue = built("Rogue", weapons="mace")
    assert pools(struck(20, [4], rogue, critical_bonus=[6])) == (50, 100 - 4 - 1 - 6)
    assert pools(struck(19, [4], rogue)) == (45, 100)


@covers("attack.poison")
@pytest.mark.parametrize(("face", "poison_damage"), [(9, []), (10, [4])])
def test_poison_ignores_worn_armor_and_damage_reduction(face, poison_damage):
    """+3 against 10 + 1 rank + 2 natural armor."""
    victim = dummy(fortitude=1, armor="heavy", natural_armor=2)
    foe = struck(
        15, [8], hero(weapons=VENOMOUS), victim, poison=[face], poison_damage=poison_damage
    )
    assert pools(foe)[0] == 50 - (12 - 6) - sum(poison_damage)


def test_poison_can_ignore_natural_armor_too():
    victim, rulings = dummy(natural_armor=2), {"poison-bonuses": "natural-too"}
    foe = struck(15, [8], hero(weapons=VENOMOUS), victim, rulings, poison=[7], poison_damage=[1])
    assert pools(foe)[0] == 50 - 10 - 1


@covers("condition.advantage")
def test_advantage_is_for_the_attack_and_not_for_its_poison():
    attacker = hero(weapons=VENOMOUS, conditions="advantage")
    foe = struck(15, [1], attacker, poison=[1])
    assert "with sword: 2d20kh1 [15]" in log(foe)
    assert "poison: 1d20 [1]" in log(foe)


@covers("condition.disadvantage", "condition.prone", "talent.weapon-training")
@pytest.mark.parametrize(
    ("conditions", "is_trained", "dice"),
    [
        (["disadvantage"], False, "2d20kl1"),
        (["prone"], False, "2d20kl1"),
        ([], True, "2d20kh1"),
        (["advantage"], True, "2d20kh1"),
        (["advantage", "prone"], True, "1d20"),
    ],
)
def test_advantage_does_not_stack_and_disadvantage_cancels_it(conditions, is_trained, dice):
    talents = [{"name": "Weapon Training", "group": "hammers"}] * is_trained
    attacker = built(weapons="mace", talents=talents, conditions=conditions)
    assert f"mace: {dice} [2]" in log(struck(2, attacker=attacker))


def test_advantage_can_be_a_bonus():
    foe = struck(7, [1], hero(conditions="advantage"), rulings={"advantage": "bonus"})
    assert "1d20 [7] + 9 " in log(foe)


@covers("condition.track")
def test_the_condition_track_is_a_penalty_and_then_unconsciousness():
    def on_step(step):
        return hero(conditions={"name": "track", "value": step})

    assert pools(struck(11, [], on_step(3))) == (50, 100)
    assert pools(struck(12, [1], on_step(3))) == (45, 100)
    assert stage(on_step(4), dummy())[0].fate == DOWN
    assert pools(struck(9, [1], on_step(4), rulings={"condition-track": "omit"})) == (45, 100)


@covers("condition.dying")
@pytest.mark.parametrize(("damage", "fate"), [(1, STANDING), (2, DOWN)])
def test_at_10_wounds_one_is_dying_whatever_vitality_is_left(damage, fate):
    foe = struck(20, [damage], victim=dummy(wounds=16))
    assert (foe.fate, pools(foe)) == (fate, (50, 12 - damage))


def test_falling_can_empty_vitality():
    rulings = {"dying-with-vitality": "emptied"}
    assert pools(struck(20, [2], victim=dummy(wounds=16), rulings=rulings)) == (0, 10)


@covers("condition.death")
@pytest.mark.parametrize(("damage", "fate"), [(7, DOWN), (8, DEAD)])
def test_at_0_wounds_one_dies(damage, fate):
    assert struck(20, [damage], victim=dummy(wounds=12)).fate == fate


@covers("defence.reflex")
def test_the_unconscious_have_a_passive_reflex_of_5():
    weak, fallen = hero(weapons=weapon(to_hit=0)), dummy(lost={"wounds": 90})
    assert pools(struck(4, [], weak, fallen)) == (50, 10)
    assert pools(struck(5, [1], weak, fallen)) == (45, 10)
    assert pools(struck(5, [], weak, fallen, {"unconscious-reflex": 6})) == (50, 10)


def with_a_dying_friend(**keys):
    """The friend's turn comes first."""
    everyone = stage([dummy(name="Friend", lost={"wounds": 90}), hero()], dummy(), **keys)
    return everyone[0], everyone[1]


def idle(who, through):
    turns = ["wait"] * 2 * (through - who.fight.now + 1)
    play(who, through, initiative=[20, 10, 1] if who.fight.now == 1 else [], turn=turns)


@covers("condition.dying-loss")
def test_left_at_10_wounds_one_is_dead_after_10_rounds():
    friend, _ = with_a_dying_friend()
    idle(friend, 9)
    assert (friend.fate, pools(friend)[1]) == (DOWN, 1)
    idle(friend, 10)
    assert friend.fate == DEAD


@pytest.mark.parametrize(("timing", "line"), [("own-turn", 3), ("end-of-round", 4)])
def test_the_wound_is_lost_on_ones_turn_or_as_the_round_ends(timing, line):
    friend, _ = with_a_dying_friend(rulings={"dying-timing": timing})
    play(friend, 1, initiative=[20, 10, 1], turn=["door", "wait", "wait"])
    assert "Friend is dying, and loses 1" in log(friend).splitlines()[line]


@covers("action.stabilize", "condition.stable")
@pytest.mark.parametrize(("face", "wounds"), [(14, 7), (15, 10)])
def test_a_healing_check_stops_the_dying(face, wounds):
    friend, healer = with_a_dying_friend()
    act(healer, "stabilize", friend, healing=[face])
    idle(friend, 3)
    assert (friend.fate, pools(friend)[1]) == (DOWN, wounds)


@covers("condition.stable")
def test_a_new_wound_starts_the_dying_again():
    stable = dummy(lost={"wounds": 90}, conditions="stable")
    assert not struck(15, [1], victim=stable).is_dying
    assert struck(20, [1], victim=stable).is_dying


def test_stabilizing_can_be_easier_or_impossible():
    friend, healer = with_a_dying_friend(rulings={"stabilising-dc": 5})
    act(healer, "stabilize", friend, healing=[5])
    assert not friend.is_dying
    friend, healer = with_a_dying_friend(rulings={"stabilising": "healing-only"})
    with pytest.raises(IllegalAction, match="only healing"):
        act(healer, "stabilize", friend, healing=[20])
