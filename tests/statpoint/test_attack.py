"""The rolls of an attack, its damage, and skills and spells."""

import pytest

from rulewright import testing
from rulewright.engine.combatant import DEAD, DOWN
from rulewright.errors import IllegalAction
from rulewright.testing import act, play
from tests.statpoint.staging import covers, dummy, hero, left, log, stage, unbound


@covers("core.attack", "core.critical")
@pytest.mark.parametrize(
    ("rolls", "outcome", "lost"),
    [
        ([76], "miss", 0),
        ([75, 10], "dodged", 0),
        ([75, 11, 20], "blocked", 0),
        ([75, 11, 21, 6, 4], "hit", 6),
        ([75, 11, 21, 5, 4], "critical hit", 12),
    ],
)
def test_each_roll_succeeds_at_or_under_its_chance(rolls, outcome, lost):
    who, foe = stage(hero(critical=5, stats={"strength": 10}), dummy(dodge=10, block=20))
    names = ("to_hit", "dodge", "block", "critical", "damage")
    act(who, "attack", foe, **{name: [roll] for name, roll in zip(names, rolls, strict=False)})
    assert (left(foe), who.fight.attacks) == (100 - lost, 1)
    assert who.fight.events[0].aloud == f"Hero attacks Dummy with sword: {outcome}"


@covers("core.damage")
@pytest.mark.parametrize(("defense", "lost"), [(2, 13), (-2, 17), (50, 1)])
def test_damage_is_doubled_then_raised_by_a_weakness_then_reduced(defense, lost):
    brand = {"name": "sword", "element": "fire"}
    target = dummy(defense=defense, weaknesses={"fire": 55, "cold": 100})
    who, foe = stage(hero(weapons=brand, critical=1), target)
    act(who, "attack", foe, to_hit=[1], critical=[1], damage=[5])
    assert left(foe) == 100 - lost


def test_defense_can_make_one_harder_to_hit_instead():
    rulings = {"defence-meaning": "harder-to-hit"}
    for script, lost in (({"to_hit": [73]}, 0), ({"to_hit": [72], "damage": [5]}, 5)):
        who, foe = stage(hero(), dummy(defense=3), rulings=rulings)
        act(who, "attack", foe, **script)
        assert left(foe) == 100 - lost


@covers("core.shield")
@pytest.mark.parametrize(("weapon", "chance"), [("sword", 15), ("greataxe", 5)])
def test_a_shield_is_idle_with_a_weapon_in_both_hands(weapon, chance):
    who, foe = stage(hero(), dummy(block=None, shield=True, weapons=weapon))
    act(who, "attack", foe, to_hit=[1], block=[1])
    assert f"block [1] against {chance}%" in log(who)


def test_cover_takes_a_tenth_off_the_chance():
    sides = hero(at=[0, 0], weapons="bow"), dummy(at=[5, 0])
    who, foe = testing.stage("statpoint", *sides, map={"cover": [[5, 0]]})
    act(who, "attack", foe, to_hit=[66])
    assert "against 65%" in log(who)


@covers("core.down")
@pytest.mark.parametrize(("damage", "fate"), [(4, DOWN), (5, DEAD)])
def test_the_unconscious_cannot_dodge_or_block_and_die_at_minus_their_hp(damage, fate):
    fallen = dummy(hp=5, lost={"hp": 5}, dodge=99, block=99)
    who, foe, _ = stage(hero(), [fallen, dummy(name="Other")])
    assert foe.fate == DOWN
    act(who, "attack", foe, to_hit=[1], damage=[damage])
    assert foe.fate == fate


def user_of(skill, **changes):
    return hero(special=10, skills=skill) | changes


@covers("skill.power-strike", "core.skills-and-spells")
def test_power_strike_adds_a_die_in_melee_and_is_paid_for():
    who, foe = stage(user_of("Power Strike", critical=1), dummy())
    act(who, "use", foe, to_hit=[75], critical=[1], more_damage=[6], damage=[2])
    assert (left(foe), left(who, "special")) == (84, 4)
    with pytest.raises(IllegalAction, match="takes 6 special, of 4"):
        act(who, "use", foe)
    who, foe = stage(user_of("Power Strike", weapons="bow"), dummy())
    with pytest.raises(IllegalAction, match="melee"):
        act(who, "use", foe)


@covers("skill.aimed-attack")
def test_an_aimed_attack_hits_on_fifteen_more():
    who, foe = stage(user_of("Aimed Attack", weapons="bow"), dummy())
    act(who, "use", foe, to_hit=[90], damage=[3])
    assert (left(foe), left(who, "special")) == (97, 7)


@covers("skill.double-attack")
def test_a_double_attack_is_two_at_fifteen_less_while_the_foe_stands():
    who, foe = stage(user_of("Double Attack"), dummy())
    act(who, "use", foe, to_hit=[61, 60], damage=[3])
    assert (left(foe), left(who, "special"), who.fight.attacks) == (97, 1, 2)
    who, foe = stage(user_of("Double Attack"), dummy(hp=3))
    act(who, "use", foe, to_hit=[1], damage=[3])


@covers("skill.guard", "condition.guarding")
def test_guard_adds_to_block_until_the_next_turn():
    who, _ = stage(user_of("Guard"), dummy())
    assert who.character.skills
    turns = ["use Guard", "attack Hero sword", "wait", "attack Hero sword"]
    play(who, 2, initiative=[1, 1], turn=turns, to_hit=[1, 1], block=[30], damage=[4])
    assert (left(who), left(who, "special")) == (96, 7)


@covers("skill.second-wind")
@pytest.mark.parametrize(("lost", "hp"), [(20, 88), (3, 100)])
def test_second_wind_heals_no_further_than_the_maximum(lost, hp):
    who, _ = stage(user_of("Second Wind", lost={"hp": lost}), dummy())
    act(who, "use", healing=[8])
    assert (left(who), left(who, "special")) == (hp, 1)


MAGE = hero(level=2, stats={"intelligence": 15, "strength": 50}, spells=["Firebolt", "Mend"])


@covers("spell.firebolt")
def test_firebolt_grows_with_the_caster_level_and_ignores_defense():
    who, foe = stage(MAGE, dummy(defense=5, weaknesses={"fire": 50}))
    act(who, "cast", foe, "Firebolt", to_hit=[75], damage=[8])
    assert (left(foe), left(who, "magic")) == (100 - 31, 65)  # 10 x 2.1, and half again


@covers("spell.mend")
def test_mend_wakes_a_friend():
    who, friend, _ = stage([MAGE, hero(name="Ann", lost={"hp": 109})], dummy())
    act(who, "cast", friend, "Mend", healing=[5])
    assert (left(friend), friend.is_standing, left(who, "magic")) == (1, True, 60)


def test_a_house_skill_can_drain_and_stun_and_a_house_feat_changes_chances():
    leech = {"cost": 1, "attacks": 1, "heals": "1d4", "condition": "stunned", "rounds": 1}
    who, foe = stage(
        user_of("Leech", lost={"hp": 9}, feats="Keen"),
        dummy(feats="Slippery"),
        skills={"Leech": leech},
        conditions={"stunned": {"bars": "acting"}},
        feats={"Keen": {"critical": 20}, "Slippery": {"dodge": "self.level * 7"}},
    )
    act(who, "use", foe, to_hit=[1], dodge=[8], critical=[20], damage=[2], healing=[4])
    assert (left(who), left(foe), foe.can_act) == (95, 96, False)
    assert (who.weapon.critical.value, foe.character.defenses.dodge.value) == (0, 0)


def expert(class_, luck=10):
    return unbound(class_=class_, luck=luck, weapons="sword", critical=0, hp=50, agility=400)


@covers("core.sneak-attack")
def test_a_rogue_deals_more_until_the_foe_has_had_a_turn():
    who, foe = stage(expert("Rogue"), dummy())
    turns = ["attack Dummy sword", "wait"] * 2
    play(who, 2, initiative=[1, 1], turn=turns, to_hit=[1, 1], more_damage=[6], damage=[1, 1])
    assert left(foe) == 92


def test_one_who_is_surprised_has_not_had_a_turn():
    who, foe = testing.stage("statpoint", expert("Rogue"), dummy(surprised=True))
    turns = ["wait", "attack Dummy sword", "wait"]
    play(who, 2, initiative=[1, 1], turn=turns, to_hit=[1], more_damage=[6], damage=[1])
    assert left(foe) == 93


@covers("luck.sneak-attack", "luck.sneak-attack-damage")
@pytest.mark.parametrize(("class_", "dice"), [("Bard", [4]), ("Rogue", [4, 6])])
def test_a_lucky_sneak_attack_adds_a_d4_and_any_other_sneak_dice(class_, dice):
    who, foe = stage(expert(class_), dummy())
    foe.has_had_a_turn = True
    act(who, "sneak attack", foe, to_hit=[75 + 1 - 3], more_damage=dice, damage=[1])
    assert left(foe) == 99 - sum(dice)


@covers("luck.sneak-attack-limit")
def test_a_miss_spends_the_try_at_that_foe_only():
    who, foe, other = stage(expert("Bard"), [dummy(), dummy(name="Other")])
    act(who, "sneak attack", foe, to_hit=[74])
    who.has_acted = False
    with pytest.raises(IllegalAction, match="already tried"):
        act(who, "sneak attack", foe)
    act(who, "sneak attack", other, to_hit=[100])


@pytest.mark.parametrize(("choice", "chance"), [("separate", 1), ("separate-from-five", 11)])
@pytest.mark.parametrize("over", [0, 1])
def test_the_sneak_chance_can_be_a_roll_of_its_own(choice, chance, over):
    who, foe = stage(expert("Bard", 30), dummy(), rulings={"sneak-chance": choice})
    more = [] if over else [4]
    act(who, "sneak attack", foe, sneak=[chance + over], to_hit=[78], more_damage=more, damage=[1])
    assert left(foe) == 99 - sum(more)
