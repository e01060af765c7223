import pytest

from rulewright.engine.combatant import DOWN, STANDING
from rulewright.errors import IllegalAction
from rulewright.testing import act, play
from tests.vitality.staging import covers, dummy, hero, mana, pools, stage

SPELLS = ["Bolt", "Mind Spike", "Ward", "Mend"]


def caster(**changes):
    """Magic +5."""
    return hero(skills={"magic": 5}, mana=10, spells=SPELLS) | changes


@covers("attack.skill-magic", "spell.casting-check", "spell.casting-failure", "damage.spell")
@pytest.mark.parametrize(
    ("face", "damage", "mana_left"), [(11, [6], 9), (10, [], 9), (7, [], 9), (6, [], 10)]
)
def test_a_bolt_ignores_reduction_and_is_not_cast_if_short_by_5(face, damage, mana_left):
    who, foe = stage(caster(), dummy(fortitude=5))
    act(who, "cast", foe, "Bolt", to_hit=[face], damage=damage)
    assert (pools(foe)[0], mana(who)) == (50 - sum(damage), mana_left)


@covers("defence.willpower")
@pytest.mark.parametrize(("face", "damage"), [(7, []), (8, [5])])
def test_a_mental_attack_is_against_willpower(face, damage):
    who, foe = stage(caster(), dummy(reflex=50, willpower=3))
    act(who, "cast", foe, "Mind Spike", to_hit=[face], damage=damage)
    assert (pools(foe)[0], mana(who)) == (50 - sum(damage), 8)


@covers("damage.spell", "critical.natural-20")
def test_a_spell_can_be_critical_and_one_can_be_reduced():
    who, foe = stage(
        caster(), dummy(fortitude=2), rules={"spells": {"Bolt": {"ignores_reduction": False}}}
    )
    act(who, "cast", foe, "Bolt", to_hit=[20], damage=[6])
    assert pools(foe) == (50, 96)


def test_a_near_miss_can_do_half():
    who, foe = stage(caster(), dummy(), rulings={"spell-near-miss": "half"})
    act(who, "cast", foe, "Bolt", to_hit=[7], damage=[5])
    assert pools(foe)[0] == 48


def test_casting_and_attacking_can_be_two_rolls():
    who, foe = stage(caster(), dummy(), rulings={"spell-roll": "two"})
    act(who, "cast", foe, "Bolt", magic=[4])
    act(who, "cast", foe, "Bolt", magic=[5], to_hit=[11], damage=[3])
    assert (pools(foe)[0], mana(who)) == (47, 8)


def test_a_spell_needs_its_mana():
    who, foe = stage(caster(mana=1), dummy())
    with pytest.raises(IllegalAction, match="takes 2 mana, of 1"):
        act(who, "cast", foe, "Mind Spike")


@covers("condition.warded", "defence.armor-fortitude", "action.swift-options")
def test_ward_is_swift_does_not_stack_and_lasts_3_rounds():
    who, foe = stage(caster(), dummy())
    ward, hit = "cast Ward", "attack Hero sword"
    turns = [ward, ward, "wait", hit, "wait", *["wait", hit, "wait"] * 3]
    play(who, 4, initiative=[20, 1], turn=turns, magic=[5, 5], to_hit=[15] * 4, damage=[1] * 4)
    assert (pools(who)[1], foe.dealt) == (100 - 3 * 3 - 5, 14)


@covers("spell.casting-check", "action.full-round-options")
@pytest.mark.parametrize(("lost", "fate"), [(92, STANDING), (93, DOWN)])
def test_mend_takes_the_full_round_stabilizes_and_wakes_at_11(lost, fate):
    who, friend, foe = stage([caster(), dummy(name="Friend", lost={"wounds": lost})], dummy())
    act(who, "cast", friend, "Mend", magic=[10], mending=[3])
    assert (friend.fate, friend.is_dying, pools(friend)[1]) == (fate, False, 103 - lost)
    with pytest.raises(IllegalAction, match="no standard action left"):
        act(who, "attack", foe)
