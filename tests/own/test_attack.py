"""Each shape of attack, with its dice scripted."""

import pytest

from rulewright.engine.answerers.scripted import Scripted
from rulewright.engine.combatant import DEAD, DOWN, STANDING
from rulewright.errors import IllegalAction
from rulewright.testing import act
from tests.own.staging import POOL, UNDER, left, log, pair


def hits(text, shown, mine=None, **script):
    ann, bob = pair(text + "\ndamage.roll = 1", mine)
    ann.attacks_seen = attacks = []
    ann.fight.answerer = Scripted(to_hit=[shown], damage=[0], **script)
    ann.clock.take_action(ann)
    assert left(bob) == 20 - attacks[0].hits
    return "critical" if attacks[0].is_critical else attacks[0].hits


@pytest.mark.parametrize(
    ("attack", "worst_hit", "best_miss"),
    [
        ('roll = "1d20 + skill", at_least = "foe.guard"', 10, 9),
        ('roll = "1d20 + skill", over = "foe.guard"', 11, 10),
        ('roll = "3d6", at_most = "skill + 5"', 10, 11),
        ('roll = "1d100 + 10", under = "skill * 10"', 39, 40),
        ('roll = "(skill)d6cs>=5", at_least = 2', 2, 1),
        ('roll = "2d6 - 1d4", at_least = 0', 0, -1),
        ('roll = "1d20", at_least = 99, always_passes = 19', 19, 18),
        ('roll = "1d20", at_least = 0, always_fails = 2', 3, 2),
        ('roll = "3d6", at_most = 0, always_passes = 4', 4, 5),
        ('roll = "3d6", at_most = 99, always_fails = 17', 16, 17),
        ('roll = "1d20 + skill / 2 + hp / 8", at_least = 15', 10, 9),  # 2.5 and 2.5 make 5
    ],
)
def test_where_a_roll_turns_from_a_hit_to_a_miss(attack, worst_hit, best_miss):
    text = f"attack = {{ {attack} }}"
    assert (hits(text, worst_hit), hits(text, best_miss)) == (True, False)


def test_the_foe_rolls_the_dice_in_a_target():
    text = 'attack = { roll = "1d20 + skill", over = "1d20 + foe.skill + 1" }'
    assert [hits(text, shown, opposition=[10]) for shown in (12, 11)] == [True, False]
    ann, bob = pair(text)
    act(ann, "attack", bob, to_hit=[1], opposition=[10])
    assert log(ann)[0].startswith("Bob rolls 16 for opposition")


@pytest.mark.parametrize(
    ("text", "worst_critical", "best_hit"),
    [
        ("critical.natural = 19", 19, 18),
        ("critical.margin = 5", 15, 14),
        (UNDER + "critical.natural = 4", 4, 5),
        (UNDER + "critical = { natural = 3, margin = 4 }", 6, 7),
        (POOL + "critical.margin = 2", 4, 3),
    ],
)
def test_where_a_hit_turns_critical(text, worst_critical, best_hit):
    assert (hits(text, worst_critical), hits(text, best_hit)) == ("critical", True)


def test_a_miss_is_never_critical():
    assert hits("critical.natural = 19", 20, {"skill": -10}) is False


@pytest.mark.parametrize(
    ("attack", "shown", "dice"),
    [("", 8, "1d20 [8] + 7"), (UNDER, 12, "3d6 [12] against 12 or"), (POOL, 2, "7d6cs>=5 [2]")],
)
def test_a_bonus_to_hit_helps_in_the_games_own_way(attack, shown, dice):
    ann, bob = pair(attack + "feats.Keen.to_hit = 2", {"feats": "Keen"})
    act(ann, "attack", bob, to_hit=[shown], damage=[3])
    assert (dice in log(ann)[0], "+2 Keen" in log(ann)[0], left(bob)) == (True, True, 17)


def test_an_active_defense_has_its_uses_and_its_condition():
    ann, bob = pair("""
        critical.natural = 20
        defense = { roll = "3d6", at_most = 9, uses = 2, when = "not attack.is_critical" }
    """)
    for script, after in [
        ({"to_hit": [20], "damage": [1]}, 19),
        ({"to_hit": [9]}, 19),
        ({"to_hit": [10], "defense": [9]}, 19),
        ({"to_hit": [10], "defense": [10], "damage": [1]}, 18),
        ({"to_hit": [10], "damage": [1]}, 17),
    ]:
        act(ann, "attack", bob, **script)
        ann.renew_turn()
        assert left(bob) == after
    bob.clock.start_turn(bob)
    act(ann, "attack", bob, to_hit=[10], defense=[3])


def test_one_who_cannot_act_does_not_defend():
    text = 'defense = { roll = "3d6", at_most = 9 }\nconditions.dazed.bars = "acting"'
    ann, bob = pair(text, theirs={"conditions": "dazed"})
    act(ann, "attack", bob, to_hit=[10], damage=[2])
    assert left(bob) == 18


@pytest.mark.parametrize(
    ("text", "script", "lost"),
    [
        ("defense.armor = 3", {"damage": [8]}, 5),
        ("defense.armor = 3", {"damage": [2]}, 0),
        ('defense.armor = 3\ndamage = { roll = "1d8", least = 1 }', {"damage": [2]}, 1),
        ('defense.armor = "1d4 + 1"', {"damage": [8], "armor": [2]}, 5),
        ('defense.armor = "1 - weapon.pierce"\nweapons.default.pierce = 3', {"damage": [4]}, 4),
        (
            "defense.armor = 3\ncritical = { natural = 14, ignores_armor = true }",
            {"damage": [4]},
            4,
        ),
        ('critical = { natural = 14, damage = "2 * 1d8 + skill" }', {"damage": [6]}, 11),
        ('damage.roll = "1d8 + margin"', {"damage": [1]}, 5),
        ('damage.roll = "(margin + 1)d6"', {"damage": [19]}, 19),
        ('damage.roll = "1d6 / 2"', {"damage": [3]}, 3),
        ('damage.roll = "1d(skill + 7)"', {"damage": [12]}, 12),
    ],
)
def test_damage_goes_through_armor(text, script, lost):
    ann, bob = pair(text)
    act(ann, "attack", bob, to_hit=[14], **script)
    assert (20 - left(bob), ann.dealt, bob.taken) == (lost, lost, lost)


POOLS = """
health = { stun = 3, body = 6 }
critical = { natural = 20, into = "body" }
weapons = { default = {}, sword = {}, sap = { into = "stun" } }
"""


@pytest.mark.parametrize(
    ("more", "weapon", "shown", "pools", "fate"),
    [
        ("", "sword", 10, (0, 1), STANDING),
        ("", "sword", 20, (3, 0), DOWN),
        ("", "sap", 10, (0, 6), STANDING),
        ('falling.down = "stun <= 0 or body <= 0"', "sap", 10, (0, 6), DOWN),
        ('falling.dead = "body <= -3"', "sword", 20, (3, -2), DOWN),
        ('falling.dead = "body <= -2"', "sword", 20, (3, -2), DEAD),
    ],
)
def test_damage_comes_off_pools_in_order(more, weapon, shown, pools, fate):
    ann, bob = pair(POOLS + more, {"weapons": weapon})
    act(ann, "attack", bob, to_hit=[shown], damage=[8])
    assert (left(bob), bob.fate) == (pools, fate)


def test_a_weapon_can_choose_the_defense_and_have_limits():
    text = """
        attack = { roll = "1d20", at_least = "weapon.against" }
        pools.mana = 3
        weapons.default.against = "foe.guard"
        weapons.hex = { against = "foe.grit + 2", cost = { mana = 2 } }
        weapons.dart.uses = 1
    """
    ann, bob = pair(text, {"weapons": ["hex", "dart"]})
    for weapon, script in [("hex", {"damage": [4]}), ("dart", {})]:
        act(ann, "attack", bob, weapon, to_hit=[2], **script)
        ann.renew_turn()
        with pytest.raises(IllegalAction, match="too little left"):
            act(ann, "attack", bob, weapon)
    assert (left(ann), left(bob)) == ((20, 1), (16, 3))


VENOM = """
conditions.poisoned = {}
feats.Bold.advantage = 1
[feats.Venom]
on = "hit"
check = { stat = "grit", difficulty = "8 + skill" }
if_failed = { inflict = "poisoned", damage = 2 }
"""


@pytest.mark.parametrize(("save", "is_poisoned"), [(10, True), (11, False)])
def test_advantage_is_for_the_attack_and_not_for_the_save_that_it_forces(save, is_poisoned):
    ann, bob = pair(VENOM, {"feats": ["Venom", "Bold"]}, {"grit": 2})
    act(ann, "attack", bob, to_hit=[10], check=[save], damage=[1])
    assert "2d20kh1 [10]" in log(ann)[0]
    assert f"a check of grit: 1d20 [{save}] + 2 (+2 grit) against 13" in log(ann)[1]
    assert (len(bob.effects), left(bob)) == ((1, 17) if is_poisoned else (0, 19))
