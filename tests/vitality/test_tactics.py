import pytest

from tests.vitality.staging import built, dummy, hero, stage, weapon


def plan(*sides):
    who = stage(*sides)[0]
    return who.fight.plan(who).label


@pytest.mark.parametrize(("reflex", "label"), [(6, "full attack"), (13, "attack")])
def test_a_full_attack_is_made_if_it_hits_more_often_than_two_standard_ones(reflex, label):
    """With 5 faces that hit: 5 + 3 + 1 + 1 against 5 + 5."""
    assert plan(hero(), dummy(reflex=reflex)) == f"{label} Dummy sword"


@pytest.mark.parametrize(("squares", "verb"), [(2, "step"), (7, "move"), (8, "move"), (9, "run")])
def test_it_closes_in_by_the_least_move_that_leaves_an_attack(squares, verb):
    assert plan(hero(at=[0, 0]), dummy(at=[squares, 0])) == f"{verb} Dummy"


def test_a_caster_uses_the_spell_that_promises_most():
    caster = hero(skills={"magic": 5}, mana=9, spells=["Bolt", "Mind Spike"], weapons=[])
    assert plan(caster, dummy(reflex=0, willpower=14)) == "cast Dummy Bolt"
    assert plan(caster, dummy()) == "cast Dummy Mind Spike"
    assert plan(caster | {"weapons": weapon()}, dummy()) == "full attack Dummy sword"


def test_it_draws_stands_and_wards_first():
    assert plan(hero(drawn=False), dummy()) == "draw sword"
    assert plan(hero(conditions="prone"), dummy()) == "stand"
    assert plan(built("Magic User"), dummy()) == "cast Ward"


@pytest.mark.parametrize(
    ("wounds", "label"), [(3, "full attack Dummy sword"), (2, "stabilize Ann")]
)
def test_in_melee_it_tends_a_friend_only_at_the_last_moment(wounds, label):
    assert plan([hero(), hero(name="Ann", lost={"wounds": 100 - wounds})], dummy()) == label


def test_a_natural_weapon_that_is_listed_first_is_the_one_used():
    troll = hero(weapons=[weapon(name="bite", kind="natural"), "mace"])
    assert plan(troll, dummy()) == "full attack Dummy bite"
