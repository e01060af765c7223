"""A change does what editing the file would."""

import copy
import tomllib
from dataclasses import replace

import pytest

import rulewright
from rulewright.lab.changes.syntax import read_axis, read_change
from tests.lab.staging import EXAMPLES, example

CLUB = 'weapon = { name = "great club", accuracy = 2, damage = "1d10+1", initiative = 12 }'
TOP = 'name = "Orthus against a Lizardman"'
KATANA = 'weapon = "katana"'


def fights(encounter):
    return replace(rulewright.simulate(encounter, 12, seed=1), seconds=0, changes=[])


def with_an_edit(name, old, new):
    path = EXAMPLES / f"{name}.toml"
    assert old in path.read_text()
    document = tomllib.loads(path.read_text().replace(old, new, 1))
    return rulewright.parse_encounter(document, path.stem, path.parent)


def members(encounter, side):
    return encounter.document["side"][side]["member"]


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ("Lizardman.count=3", CLUB, f"{CLUB}\ncount = 3"),
        ("Lizardman.count+=1", CLUB, f"{CLUB}\ncount = 2"),
        ("lizardman.Armour Class = 18", "armor_class = 11", "armor_class = 18"),
        ("Lizardman.body-=7", "body = 12", "body = 5"),
        ("Lizardman.weapon.accuracy+=9", "accuracy = 2", "accuracy = 11"),
        ("Lizardman.weapon.damage+=4", "1d10+1", "1d10+5"),
        ("Orthus.feats+=Kia", KATANA, f'{KATANA}\nfeats = ["Kia"]'),
        ("Orthus.weapon=dagger", KATANA, 'weapon = "dagger"'),
        ("Orthus.weapon.damage=3d6", KATANA, 'weapon = { name = "katana", damage = "3d6" }'),
        ("Orthus.armor=none", 'armor = "leather"', ""),
        ("Orthus-=armor", 'armor = "leather"', ""),
        ("Orthus.tactic=weakest", KATANA, f'{KATANA}\ntactic = "weakest"'),
        ("side.Orthus.surprised=true", 'name = "Orthus"', 'name = "Orthus"\nsurprised = true'),
        ("time_limit=15", TOP, f"{TOP}\ntime_limit = 15"),
        ("rulings.zero-body=dead", TOP, f'{TOP}\nrulings.zero-body = "dead"'),
        ("zero body=dead", TOP, f'{TOP}\nrulings.zero-body = "dead"'),
        ("off+=core.fumble", TOP, f'{TOP}\nrules.off = ["core.fumble"]'),
        ("weapons.katana.damage=3d6", TOP, f'{TOP}\nrules.weapons.katana.damage = "3d6"'),
        ("rules+=house-rules/gritty.toml", TOP, f'{TOP}\nrules = "../house-rules/gritty.toml"'),
    ],
)
def test_a_change_plays_as_the_edited_file_does(change, old, new):
    duel = example("segment/duel")
    untouched = copy.deepcopy(duel.document)
    changed = rulewright.change(duel, change, EXAMPLES)
    assert fights(changed) == fights(with_an_edit("segment/duel", old, new)) != fights(duel)
    assert duel.document == untouched


def test_items_of_a_list_are_found_by_name():
    changes = ["Brann.feats.Rage.ranks=1", "Brann.feats-=feint", "Raiders.feats-=[Cat Style]"]
    changed = rulewright.change(example("segment/skirmish"), ["Chief.feats+=Cat Style", *changes])
    assert members(changed, 0)[1]["feats"] == [{"name": "Rage", "ranks": 1}, "Deathblow"]
    assert not any("Cat Style" in each["feats"] for each in members(changed, 1))


@pytest.mark.parametrize("path", ["Orc.weapons.to_hit", "Orc.weapons.axe.to_hit"])
def test_a_lone_weapon_needs_no_name(path):
    changed = rulewright.change(example("vitality/duel"), f"{path}+=2")
    assert members(changed, 1)[0]["weapons"] == {"name": "axe", "to_hit": 10, "damage": "1d8+5"}


def test_a_side_s_tactic_overrides_those_of_its_members():
    changes = ["Chief.tactic=nearest", "Raiders.tactic=weakest"]
    entrants = rulewright.change(example("segment/skirmish"), changes).lineup.entrants
    assert {each.tactic.name for each in entrants if each.side == 1} == {"weakest"}


def test_members_come_and_go_on_a_map():
    changes = ["Raiders-=Poacher", "Duellist.count=0", "Raiders+={like=Chief, name=Heir, count=2}"]
    entrants = rulewright.change(example("segment/skirmish"), changes).lineup.entrants
    assert [each.name for each in entrants[4:]] == ["Chief", "Twin Knives", "Heir 1", "Heir 2"]


def test_a_count_outgrows_its_list_of_positions():
    pair = ["Chief.count=2", "Chief.at=[[10,2],[11,5]]"]
    two = rulewright.change(example("segment/skirmish"), pair)
    hexes = [each.hex for each in two.lineup.entrants if "Chief" in each.name]
    for count in (1, 4):
        entrants = rulewright.change(two, f"Chief.count={count}").lineup.entrants
        chiefs = [each.hex for each in entrants if "Chief" in each.name]
        assert (len(set(chiefs)), chiefs[:2]) == (count, hexes[:count])


def test_one_of_several_copies_changes_alone():
    crypt = example("house-rules/crypt")
    assert fights(rulewright.change(crypt, "Skeleton 2.body+=0")) == fights(crypt)
    changed = rulewright.change(crypt, "Skeleton 2.body=30")
    assert [changed.sheet(f"Skeleton {n}").values["body"] for n in (1, 2, 3)] == [8, 30, 8]


def test_a_number_in_a_feat_changes_and_the_rest_of_the_feat_stays():
    crypt = rulewright.change(example("house-rules/crypt"), "feats.cornered.to_hit+=3")
    (feats,) = [x["feats"] for x in crypt.document["rules"] if "Cornered" in x.get("feats", ())]
    assert (feats["Cornered"]["to_hit"], feats["Cornered"]["when"]) == (5, "body < max_body / 2")


def test_a_change_to_a_system_s_own_rule_starts_from_that_rule():
    prone = rulewright.change(example("segment/duel"), "Orthus.conditions=fatigued")
    assert fights(rulewright.change(prone, "conditions.fatigued.text=Tired")) == fights(prone)
    assert fights(rulewright.change(prone, "weapons.katana.initiative+=0")) == fights(prone)


def test_house_rules_can_be_taken_away_again():
    duel = example("segment/duel")
    gritty = rulewright.load_encounter(
        EXAMPLES / "segment/duel.toml", EXAMPLES / "house-rules/gritty.toml"
    )
    assert fights(rulewright.change(gritty, "rules-=gritty.toml")) == fights(duel)
    softer = rulewright.change(gritty, "off-=core.en-masse").lineup.game
    assert (softer.off, softer.house_rules) == ({"core.critical-hit"}, ["gritty"])
    assert rulewright.change(gritty, "off=core.fumble").lineup.game.off == {"core.fumble"}


def test_more_foes_leave_the_dice_of_the_other_side_alone():
    def first_attack(encounter):
        events = rulewright.narrate(encounter, seed=4).events
        return next(each.text for each in events if each.text.startswith("Red attacks"))

    duel = example("plain/duel")
    crowd = rulewright.change(duel, "Blue.count=3")
    assert first_attack(crowd) == first_attack(duel).replace("Blue", "Blue 1")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("Lizardman", "write it as NAME.KEY=VALUE"),
        ("Lizzardman.body=3", "did you mean 'Lizardman'"),
        ("Lizardman.bdy=3", "did you mean 'body'"),
        ("Lizardman.body=", "a value is missing"),
        ("Lizardman.body=lots", "with Lizardman.body=lots: .* > member 'Lizardman': body"),
        ("Lizardman.body+=lots", "only a number can be added to 12"),
        ("Lizardman.body.x=1", "12 has no key 'x'"),
        ("Lizardman.count=0", "nobody is left on the side 'Lizardman'"),
        ("Lizardman.count=1.5", "a count is a whole number"),
        ("Lizardman.count=5000", "count: should be less than or equal to 1000"),
        ("Orthus.armor_class+=1", "no number is written there"),
        ("Orthus.feats+=Kiaa", "did you mean 'Kia'"),
        ("Orthus.feats-=Kia", "there is no 'Kia' to take away"),
        ("Orthus.feats=[Kia", "never closed"),
        ("Orthus.feats=" + "[" * 500 + "]" * 500, "nested too deeply"),
        ("Orthus.name=\x1b[2J", "control characters"),
        ("feats.Kia.to_hit=3", "written in code"),
        ("weapons.katanna.damage=1d4", "did you mean 'katana'"),
        ("rulings.zero-body=fine", "unknown choice 'fine'"),
        ("creatures.Orc.body=3", "change one by its name"),
        ("rules+=missing.toml", "no such file"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_change_is_explained(change, message):
    with pytest.raises(rulewright.RulewrightError, match=message):
        rulewright.change(example("segment/duel"), change)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-3", -3),
        ("1d8+2", "1d8+2"),
        ("True", True),
        ('"12"', "12"),
        ("Gambler's Strike", "Gambler's Strike"),
        ("body >= 3", "body >= 3"),
        ("Kia, Cat Style", ["Kia", "Cat Style"]),
        ('"one, two"', "one, two"),
        ("[Kia, {name=Rage, ranks=2}]", ["Kia", {"name": "Rage", "ranks": 2}]),
    ],
)
def test_values_need_no_quotes_and_print_as_they_read(text, value):
    change = read_change(f'"St. John".key={text}')
    assert (change.path, change.value) == (("St. John", "key"), value)
    assert read_change(str(change)) == change


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..4", [1, 2, 3, 4]),
        ("10..25:10", [10, 20]),
        ("2..-2 step 2", [2, 0, -2]),
        ("1..1.3:0.1", [1.0, 1.1, 1.2, 1.3]),
        ("axe, long sword,[1,2]", ["axe", "long sword", [1, 2]]),
    ],
)
def test_a_range_has_both_its_ends(text, values):
    assert list(read_axis(f"Orc.key={text}").values) == values


def test_added_rules_redefine_creatures_and_earlier_changes_stand(tmp_path):
    (tmp_path / "tough.toml").write_text(
        'system = "segment"\n[creatures.Skeleton]\narmor_class = 12\nbody = 30\n'
        'weapon = { name = "claw", accuracy = 3, damage = "1d6", initiative = 9 }'
    )
    crypt = rulewright.change(example("house-rules/crypt"), "Skeleton.count=2")
    tough = rulewright.change(crypt, ["Skeleton.body+=1", "rules+=tough.toml"], tmp_path)
    bodies = [table["body"] for table in tough.member_tables()[2:]]
    assert bodies == [31, 31, 40]  # the Knight is like a Skeleton, with 10 more


def test_added_rules_bring_creatures_that_can_join():
    changes = ["rules+=house-rules/undead.toml", "side.Lizardman+=Skeleton Knight"]
    haunted = rulewright.change(example("segment/duel"), changes, EXAMPLES)
    assert haunted.member_tables()[-1]["body"] == 18


@pytest.mark.parametrize(("change", "mean"), [("+=1d4", 9), ("+=2d6+1", 14.5), ("-=d4+1", 3)])
def test_dice_are_added_to_dice(change, mean):
    duel = rulewright.change(example("plain/duel"), f"Red.damage{change}")  # from 1d8+2
    assert rulewright.odds(duel.member_tables()[0]["damage"]).mean == mean


def test_a_time_limit_that_no_file_gives_can_be_added_to():
    duel = example("plain/duel")
    assert rulewright.change(duel, "time_limit+=5").time_limit == duel.time_limit + 5
