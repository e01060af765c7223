"""The odds of one action, against the segment rules' check figures and plain arithmetic."""

from fractions import Fraction

import pytest

from rulewright import action_odds, load_encounter
from rulewright.errors import IllegalAction, InputError
from tests.exact.duels import EXAMPLES, duel, monster, plain


def options(attacker, victim=None, system="segment"):
    odds = action_odds(duel(system, attacker, victim or monster()), "Red")
    return {option.name: option for option in odds.options}


def test_the_first_check_figure():
    sword = options(monster())["long sword"]
    assert (sword.hit, sword.critical, sword.damage) == (
        Fraction(3, 5),
        Fraction(1, 20),
        Fraction(169, 40),
    )
    assert (sword.losses["Body"].chance, sword.losses["Body"].mean) == (
        Fraction(7, 40),
        Fraction(15, 32),
    )
    assert sword.cut_off == 0


def test_body_damage_in_the_first_check_figure_is_body_loss_without_armor():
    sword = options(monster(), monster(absorption=0))["long sword"]
    assert sword.losses["Body"].chance == Fraction(51, 160)


@pytest.mark.parametrize(
    ("feat", "miss", "multiplier"),
    [
        ("Deathblow", Fraction(1, 4), 1),
        ("Gamblers Strike (2 rolls)", Fraction(7, 16), Fraction(15, 16)),
        ("Gamblers Strike (3 rolls)", Fraction(37, 64), Fraction(27, 32)),
    ],
)
def test_the_third_check_figure(feat, miss, multiplier):
    gambler = monster(feats=["Deathblow", "Gamblers Strike"])
    gambler["weapon"]["crit_range"] = 0
    found = options(gambler)
    assert found["long sword"].hit == Fraction(3, 5)
    assert found[f"long sword, {feat}"].hit == Fraction(3, 5) * (1 - miss)
    assert found[f"long sword, {feat}"].damage == Fraction(3, 5) * Fraction(13, 2) * multiplier


def test_dropping_and_killing():
    # Body 4 drops at 4 damage and dies at 7: 7 and 4 faces of a hit, 8 and 7 of a critical.
    sword = options(monster(), monster(dodge=0, body=4, absorption=0))["long sword"]
    assert sword.drop == Fraction(11, 20) * Fraction(7, 8) + Fraction(1, 20)
    assert sword.kill == Fraction(11, 20) * Fraction(4, 8) + Fraction(1, 20) * Fraction(7, 8)


def test_each_aim_has_its_penalty_and_subdual_cannot_kill():
    found = options(monster(), monster(dodge=0, body=2, absorption=0))
    hits = [found[f"long sword, {aim}"].hit for aim in ("called shot", "eye shot", "subdual")]
    assert hits == [Fraction(8, 20), Fraction(4, 20), Fraction(8, 20)]
    assert (found["long sword, subdual"].drop, found["long sword, subdual"].kill) == (
        Fraction(2, 5),
        0,
    )


def test_kia_is_shown_used_and_unused():
    found = options(monster(feats=["Kia"]))
    assert found["long sword"].damage == Fraction(169, 40)
    assert found["long sword, Kia"].damage == Fraction(11, 20) * 10 + Fraction(1, 20) * 20


def test_a_feat_is_not_offered_where_it_does_not_apply():
    found = options({"weapon": "short bow", "feats": ["Kia"]})
    assert "short bow" in found
    assert not [name for name in found if name.startswith("short bow, Kia")]


def test_a_feint_helps_when_the_perception_check_fails():
    found = options(monster(feats=["Feint"]))
    assert found["long sword, Feint"].hit == Fraction(14, 20) * Fraction(15, 20) + Fraction(
        6, 20
    ) * Fraction(12, 20)


def test_two_weapons_together_with_and_without_a_farewell():
    dagger = {"name": "dagger", "accuracy": 5, "damage": "1d4"}
    found = options(monster(off_hand=dagger, feats=["Two-handed farewell"]))
    both = "long sword and dagger (off hand)"
    assert found[both].hit == 1 - Fraction(8, 20) ** 2
    assert found[f"{both}, Two-handed farewell"].hit == 1 - Fraction(10, 20) ** 2


def test_conditions_apply():
    sword = options(monster(conditions=["prone"]), monster(conditions=["prone"]))["long sword"]
    assert (sword.hit, sword.losses["Dodge"].mean) == (Fraction(8, 20), 0)


def test_what_must_happen_first_is_done_and_noted():
    found = options(monster(at=[0, 0], carries=["spear"], feats=["Rage"]), monster(at=[5, 0]))
    assert (found["long sword"].hit, found["long sword"].note) == (
        Fraction(3, 5),
        "after closing 20 ft",
    )
    assert found["spear"].note == "after drawing it and closing 15 ft"
    assert "long sword, Rage" in found


def test_a_plain_attack():
    (attack,) = options(plain(), plain(hit_points=9), "plain").values()
    assert (attack.hit, attack.damage) == (Fraction(11, 20), Fraction(11, 20) * Fraction(13, 2))
    assert (attack.critical, attack.drop, attack.kill) == (0, Fraction(11, 20) * Fraction(2, 8), 0)


def test_the_target_is_the_nearest_foe_unless_one_is_named():
    skirmish = load_encounter(EXAMPLES / "segment/skirmish.toml")
    assert action_odds(skirmish, "poacher").target == "Orthus"
    assert action_odds(skirmish, "poacher", "sella").target == "Sella"


def test_those_with_one_foe_in_reach_attack_it_en_masse():
    mobbed = duel("segment", monster(), monster(count=3))
    assert action_odds(mobbed, "Red").options[0].hit == Fraction(12 - 2, 20)
    assert action_odds(mobbed, "Blue 1").options[0].hit == Fraction(12 + 2, 20)


def test_a_fall_comes_first():
    falling = monster(falls=10, body=3, absorption=0)  # 1d6 fells it on 3 or more
    sword = options(monster(damage="0"), falling)["long sword"]
    assert sword.drop == Fraction(4, 6)


def test_refusals_say_why():
    with pytest.raises(IllegalAction, match="Red cannot attack while"):
        options(monster(body_lost=50, at=[0, 0]), monster(at=[1, 0]))
    with pytest.raises(IllegalAction, match="Red cannot attack while"):
        options(monster(conditions=["asleep"]))
    with pytest.raises(InputError, match="both the actor and the target"):
        action_odds(duel("plain", plain(), plain()), "Red", "red")
