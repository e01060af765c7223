import pytest

import rulewright
from rulewright import RulewrightError, Table
from rulewright.testing import encounter
from tests.table.staging import figure, log
from tests.tactics.staging import GAMES, SYSTEMS, choices, example, one_against_three, soldier


@pytest.mark.parametrize("system", SYSTEMS + GAMES)
@pytest.mark.parametrize("tactic", ["nearest", "look-ahead"])
@pytest.mark.parametrize(
    ("go_for", "victim"),
    [
        (["cy", "Bo"], "Cy"),
        ([{"foe": "Cy", "when": "1 > 2"}, "Bo"], "Bo"),
    ],
)
def test_it_goes_for_the_first_named_foe_that_fits(system, tactic, go_for, victim):
    fight = one_against_three(system, tactic=tactic, priorities={"go_for": go_for})
    assert victim in choices(fight)[0]


FOES = [
    soldier("Rat", hit_points=2, at=[5, 0]),
    soldier("Rat", hit_points=3, at=[1, 0]),
    soldier("Ogre", hit_points=30, hit_points_lost=20, at=[4, 0]),
    soldier("Troll", hit_points=20, at=[3, 0]),
    soldier("Mage", hit_points=5, damage="3d6", at=[2, 0]),
    soldier("Scout", hit_points=5, at=[9, 0]),
]


@pytest.mark.parametrize(
    ("go_for", "victim"),
    [
        ("nearest", "Rat 2"),
        ("farthest", "Scout"),
        ("weakest", "Rat 1"),
        ("toughest", "Troll"),
        ("Most-Wounded", "Ogre"),
        ("most dangerous", "Mage"),
        (["Rat", "toughest"], "Rat 2"),
        ({"foe": "weakest", "when": "foe.hit_points > 5"}, "Ogre"),
        ([{"foe": "Mage", "when": "hit_points > 1"}, "Troll"], "Troll"),
    ],
)
def test_traits_and_conditions(go_for, victim):
    hero = soldier("Hero", at=[0, 0], priorities={"go_for": go_for})
    assert choices(encounter("plain", hero, FOES)) == [f"attack {victim}"]


def test_it_turns_to_the_next_once_the_first_is_down():
    hero = soldier("Hero", to_hit=10, priorities={"go_for": ["Cy", "Bo"]})
    fight = encounter("plain", hero, [soldier(name) for name in ("Ann", "Bo", "Cy")])
    assert choices(fight, 3) == ["attack Cy", "attack Bo", "attack Ann"]


@pytest.mark.parametrize("system", ["segment", "vitality"])
@pytest.mark.parametrize(("guard", "victim"), [([1, 0], "Guard"), ([0, 5], "Mage")])
def test_it_passes_a_nearer_foe_but_leaves_no_melee(system, guard, victim):
    ours, theirs = (side["member"][0] for side in example(system, "duel")["side"])
    hero = ours | {"at": [0, 0], "priorities": {"go_for": "Mage"}}
    foes = [theirs | {"name": "Guard", "at": guard}, theirs | {"name": "Mage", "at": [7, 0]}]
    assert victim in choices(encounter(system, hero, foes))[0]


def skirmisher(system, name, use):
    """One of the skirmish's, against its first foe and with no map."""
    document = example(system, "skirmish")
    member = next(x for x in document["side"][0]["member"] if x["name"] == name)
    tables = [member | {"priorities": {"use": use}}, document["side"][1]["member"][0]]
    sides = [{key: table[key] for key in table if key != "at"} for table in tables]
    return encounter(system, *sides, rules=document.get("rules"))


@pytest.mark.parametrize(
    ("system", "name", "use", "expected"),
    [
        ("vitality", "Ilsa", "longsword", ["draw longsword", "attack Gorm longsword"]),
        ("vitality", "Brannoc", "trip", ["maneuver Gorm trip"]),
        ("vitality", "Oriel", ["mind spike", "Bolt"], ["cast Gorm Mind Spike"]),
        (
            "vitality",
            "Oriel",
            [{"action": "Mend", "when": "ally.wounds < 1"}, "Bolt"],
            ["cast Gorm Bolt"],
        ),
        ("statpoint", "Ilsa", "Aimed Attack", ["use Grusk Aimed Attack"]),
        (
            "statpoint",
            "Orla",
            {"action": "dagger", "when": "distance <= 5"},
            ["attack Grusk dagger"],
        ),
        (
            "evasion",
            "Wren",
            ["short sword", "bow"],
            ["draw short sword", "attack Kell short sword"],
        ),
        ("combo", "Bram", "attack", ["attack Grask mace"]),
        ("combo", "Bram", "mace", ["Batter Grask"]),
        ("segment", "Sella", "short sword", ["draw short sword", "attack Chief with short sword"]),
        ("segment", "Brann", "Disarm", ["attack Chief with battle axe, Disarm"]),
        ("segment", "Mei", {"action": "foot", "when": "body > 0"}, ["attack Chief with foot"]),
    ],
)
def test_it_uses_what_it_prefers(system, name, use, expected):
    assert choices(skirmisher(system, name, use), len(expected)) == expected


@pytest.mark.parametrize("spell", ["Agony", "Possess"])
def test_it_casts_the_spell_that_it_prefers(spell):
    caster = {"like": "Necromancer", "name": "Mort", "priorities": {"use": spell}}
    (choice,) = choices(encounter("segment", caster, {"like": "Ogre", "name": "Ogre"}))
    assert choice.startswith(f"cast {spell} at Ogre")


@pytest.mark.parametrize(
    ("system", "priorities", "message"),
    [
        (
            "plain",
            {"go_for": "weekest"},
            "go_for: unknown foe or trait 'weekest'; did you mean 'weakest'",
        ),
        ("plain", {"go_for": "Red"}, "'Red' is on this side"),
        ("plain", {"use": "sword"}, "use: this system has no choice of actions or weapons"),
        ("plain", {"goto": "Ann"}, "unknown key 'goto'"),
        ("plain", {"go_for": ["Ann"] * 21}, "20"),
        ("vitality", {"use": "maze"}, "unknown action or weapon 'maze'; did you mean 'mace'"),
        ("vitality", {"use": {"action": "mace", "when": "1d6 > 3"}}, "when: a roll is not known"),
        ("vitality", {"use": {"action": "mace", "when": "attack.is_ranged"}}, "is not known"),
        ("segment", {"go_for": {"foe": "Bo", "when": "foe.bodi < 3"}}, "did you mean 'foe.body'"),
    ],
)
def test_a_mistake_names_the_member_and_the_cause(system, priorities, message):
    with pytest.raises(RulewrightError, match=r"side 'Us' > member .*priorities") as caught:
        one_against_three(system, priorities=priorities)
    assert message in str(caught.value)


def squads():
    own = {"go_for": {"foe": "Mage", "when": "foe.hit_points > 0"}}
    ours = [soldier("Ann", to_hit=10, initiative=1, priorities=own), soldier("Bo")]
    theirs = [soldier(name, hit_points=50, to_hit=-20) for name in ("Guard", "Mage")]
    sides = [
        {"name": "Us", "priorities": {"go_for": ["weakest", "nearest"]}, "member": ours},
        {"name": "Them", "member": theirs},
    ]
    return rulewright.parse_encounter({"system": "plain", "side": sides})


def test_a_member_has_its_own_or_its_sides_and_reports_name_them():
    tactics = {x: y.tactic for x, y in rulewright.simulate(squads(), 1).combatants.items()}
    assert tactics == {
        "Ann": "first (go for Mage when foe.hit_points > 0)",
        "Bo": "first (go for weakest, then nearest)",
        "Guard": "first",
        "Mage": "first",
    }


def test_they_last_through_a_save_a_new_name_and_a_new_tactic(tmp_path):
    with Table.start(squads(), tmp_path / "a.fight", 1) as table:
        table.do("rename Mage Zed")
        table.do("control Ann weakest")
    with Table.open(tmp_path / "a.fight") as table:
        table.do("auto end")
        assert figure(table, "Ann").tactic.startswith("weakest (go for Mage")
        assert next(x for x in log(table) if "Ann attacks" in x).startswith("Ann attacks Zed")
