"""The two clocks, feats that are actions, and what tactics do with them."""

import pytest

from rulewright import narrate, testing
from rulewright.errors import IllegalAction
from rulewright.testing import act, play
from tests.own.staging import duel, game, left, log, pair

MISSES = 'attack = { roll = "1d20", at_least = 99 }\n'


def attackers(encounter, through):
    events = narrate(encounter, 1).events
    return [
        (e.time, e.text.split()[0]) for e in events if " attacks " in e.text and e.time <= through
    ]


def test_initiative_sets_the_order_once_or_for_each_round():
    for each_round, rolls, order in [("false", [5, 6], "BABA"), ("true", [5, 6, 2, 1], "BAAB")]:
        ann, _ = pair(MISSES + f'turn = {{ initiative = "1d6", each_round = {each_round} }}')
        play(ann, 2, initiative=rolls, to_hit=[1] * 4)
        assert "".join(line[0] for line in log(ann) if "attacks" in line) == order


def test_a_turn_has_as_many_actions_as_the_game_says():
    text = MISSES + 'turn = { initiative = "skill", actions = "skill // 3" }'
    assert attackers(duel(text, {"skill": 6}), 1) == [(1, "Ann"), (1, "Ann"), (1, "Bob")]


TICKS = """
turn.initiative = "skill"
ticks = { attack = "weapon.slow", first = "1 + grit", other = 4 }
weapons = { default.slow = 3, maul.slow = 5 }
"""


def test_on_a_clock_of_ticks_each_acts_when_its_last_action_is_over():
    fight = duel(MISSES + TICKS, {"skill": 9, "grit": 1}, {"weapons": "maul"}, time_limit=20)
    ann, bob = [(t, "Ann") for t in (2, 5, 8, 11)], [(t, "Bob") for t in (1, 6, 11)]
    assert attackers(fight, 11) == sorted(ann + bob)


def test_surprise_costs_the_first_turn_whenever_that_comes():
    fight = duel(MISSES + TICKS, {"grit": 2, "surprised": True}, time_limit=20)
    assert [time for time, who in attackers(fight, 10) if who == "Ann"] == [7, 10]


def test_a_condition_lasts_so_many_ticks():
    daze = """
        attack = { roll = "1d20", at_least = 0 }
        damage.roll = 0
        conditions.dazed.bars = "acting"
        feats.Daze = { on = "hit", uses = 1, inflict = { condition = "dazed", ticks = 6 } }
    """
    fight = duel(daze + TICKS, {"skill": 9, "feats": "Daze"}, time_limit=20)
    assert [time for time, who in attackers(fight, 12) if who == "Bob"] == [9, 12]


def test_one_move_is_free_and_another_takes_an_action():
    for gap, attacks in [(7, [(1, "Ann")]), (8, [])]:
        text = MISSES + 'turn.initiative = "skill"'
        fight = duel(text, {"skill": 9, "at": [0, 0]}, {"at": [gap, 0]}, time_limit=2)
        assert [each for each in attackers(fight, 1) if each[1] == "Ann"] == attacks


def test_a_tactic_takes_the_first_weapon_that_it_can_use():
    text = MISSES + "weapons = { default = {}, sword = {}, dart = { uses = 2, range = 30 } }"
    lines = narrate(duel(text, {"weapons": ["dart", "sword"]}, time_limit=3), 1).events
    used = [each.text.split()[4] for each in lines if each.text.startswith("Ann attacks")]
    assert used == ["dart:", "dart:", "sword:"]


FEATS = """
pools.mana = 2
conditions.blessed.to_hit = 1
conditions.burning = { on = "turn", harm_self = 3 }
feats.Potion = { on = "action", uses = 1, restore.hp = "1d4" }
feats.Mend = { on = "action", target = "friend", cost.mana = 2, restore.hp = 5 }
feats.Bless = { on = "action", target = "friend", gain = "blessed" }
feats.Douse = { on = "action", target = "friend", cure = "burning" }
feats.Leech = { on = "action", range = 10, harm_foe = 4, restore.hp = 1 }
"""


def party(mine, friends):
    members = [{"name": "Ann"} | mine, {"name": "Cy"} | friends]
    return testing.stage(game(FEATS), members, {"name": "Bob"})


@pytest.mark.parametrize(
    ("mine", "friends", "planned"),
    [
        ({"feats": "Potion", "lost": {"hp": 9}}, {}, "attack Bob basic attack"),
        ({"feats": "Potion", "lost": {"hp": 10}}, {}, "use Potion"),
        ({"feats": "Potion"}, {"lost": {"hp": 19}}, "attack Bob basic attack"),
        ({"feats": "Mend", "lost": {"hp": 10}}, {"lost": {"hp": 20}}, "use Cy Mend"),
        ({"feats": "Mend", "lost": {"hp": 12}}, {"lost": {"hp": 11}}, "use Mend"),
        ({"feats": "Mend", "lost": {"hp": 12, "mana": 1}}, {}, "attack Bob basic attack"),
        ({"feats": "Bless", "conditions": "blessed"}, {}, "use Cy Bless"),
        (
            {"feats": "Bless", "conditions": "blessed"},
            {"lost": {"hp": 20}},
            "attack Bob basic attack",
        ),
        ({"feats": "Douse"}, {"conditions": "burning"}, "use Cy Douse"),
        ({"feats": "Leech"}, {}, "use Bob Leech"),
    ],
)
def test_a_tactic_takes_an_action_when_it_is_called_for(mine, friends, planned):
    ann, *_ = party(mine, friends)
    assert ann.clock.plan(ann).label == planned


def test_healing_brings_a_friend_back_and_is_paid_for():
    ann, cy, bob = party({"feats": "Mend"}, {"lost": {"hp": 20}})
    with pytest.raises(IllegalAction, match="only for a friend"):
        act(ann, "use", bob, "Mend")
    with pytest.raises(IllegalAction, match="would do nothing"):
        act(ann, "use", ann, "Mend")
    act(ann, "use", cy, "Mend")
    assert (left(ann), left(cy), cy.is_standing) == ((20, 0), (5, 2), True)


def test_an_action_gives_to_the_friend_and_takes_from_the_foe():
    mine = {"feats": ["Bless", "Douse", "Leech"], "lost": {"hp": 5}}
    ann, cy, bob = party(mine, {"conditions": "burning"})
    for target, feat in [(cy, "Bless"), (cy, "Douse"), (bob, "Leech")]:
        act(ann, "use", target, feat)
        ann.renew_turn()
    assert ([each.rule.name for each in cy.effects], len(ann.effects)) == (["blessed"], 0)
    assert (left(ann)[0], left(bob)[0], ann.dealt) == (16, 16, 4)


def test_a_condition_can_fell_one_as_its_turn_begins():
    text = FEATS + 'turn.initiative = "skill"'
    ann, _ = pair(text, {"skill": 9, "conditions": "burning", "lost": {"hp": 17}})
    play(ann, 1)
    assert (ann.is_standing, ann.fight.winner) == (False, 1)


@pytest.mark.parametrize(
    ("mine", "attack"),
    [
        ({}, "Bob with knife"),
        ({"tactic": "look ahead"}, "Bob with axe"),
        ({"priorities": {"use": "axe", "go_for": "toughest"}}, "Cy with axe"),
    ],
)
def test_the_general_tactics_and_priorities_apply(mine, attack):
    text = """
        damage.roll = "weapon.damage"
        weapons = { default.damage = 1, knife = {}, axe.damage = 9 }
    """
    ann = {"name": "Ann", "weapons": ["knife", "axe"], "tactic": "in order"} | mine
    foes = [{"name": "Bob", "hp": 9}, {"name": "Cy", "hp": 99}]
    events = narrate(testing.encounter(game(text), ann, foes, time_limit=1), 1).events
    assert any(each.text.startswith(f"Ann attacks {attack}") for each in events)
