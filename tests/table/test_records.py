"""The exported log, and the campaign file."""

import tomllib

import pytest

import rulewright
from rulewright import Table
from tests.segment.staging import dummy, encounter, hero, weapon
from tests.table.staging import SKIRMISH, body, conditions, do, duel, figure, pools, refused


def exported(table, folder, version=""):
    path = folder / f"{version}log.md"
    do(table, f"force export {version} {path}")
    return path.read_text("utf-8")


def test_the_players_log_has_what_happened_and_none_of_the_numbers_behind_it(start, tmp_path):
    table = start(duel(theirs={"body": 73}), "note a trap", "say It is cold.", "set dummy move 35")
    do(table, "attack 12 4", "auto")
    assert exported(table, tmp_path, "players").split("\n\n") == [
        *("# The fight", "## Segment 0", "- It is cold.", "## Segment 8"),
        "- Hero attacks Dummy with sword: hit\n- Hero deals 6 damage\n- Dummy is wounded\n",
    ]
    whole = exported(table, tmp_path)
    for secret in ("**Note:** a trap", "**Override:** Dummy: move", "AC 14", "Body 67/73"):
        assert secret in whole


def test_nothing_that_involves_a_hidden_combatant_reaches_the_players(start, tmp_path):
    lurkers = [hero(name="Lurker 1", weapon=weapon(initiative=3)), dummy(name="Lurker 10")]
    table = start(encounter(hero(), lurkers), "hide lurker 1", "attack lurker 10", "auto 12")
    text = exported(table, tmp_path, "players")
    assert "attacks Lurker 10" in text
    assert "Lurker 1" not in text.replace("Lurker 10", "")
    do(table, "reveal lurker 1", "auto 6")
    assert "Lurker 1 attacks" in exported(table, tmp_path, "players")


def test_neither_a_blow_to_or_from_someone_hidden_nor_a_modifier_shows(start, tmp_path):
    table = start(duel(theirs={"weapon": weapon()}), "hide dummy", "modify hero Traitor for 3")
    do(table, "attack hit 5", "attack hit 5")
    assert (body(table, "Hero"), exported(table, tmp_path, "players")) == (95, "# The fight\n")


def test_the_players_learn_of_a_correction(start, tmp_path):
    table = start(duel(), "attack hit 9", "auto", "correct dummy 0")
    assert "hit on Dummy is corrected to 0 damage" in exported(table, tmp_path, "players")


def test_in_a_whole_skirmish_the_players_see_no_number_but_damage(start, tmp_path):
    text = exported(start(SKIRMISH, "auto end"), tmp_path, "players")
    assert "declares" not in text
    with_numbers = [line for line in text.splitlines() if any(map(str.isdigit, line))]
    assert all(line.startswith("## Segment") or line.endswith(" damage") for line in with_numbers)


def test_what_users_type_stays_text(start, tmp_path):
    table = start(duel(), "rename dummy to <b>|x|</b>", "say # [a](http://b) `c`")
    text = exported(table, tmp_path)
    assert r"| \<b\>\|x\|\</b\> |" in text
    assert r"\# \[a\](http\://b) \`c\`" in text


def test_an_export_overwrites_nothing_unasked(start, tmp_path):
    table = start(duel())
    (tmp_path / "notes.md").write_text("precious")
    assert "exists already" in refused(table, f"export {tmp_path}/notes.md")
    assert "has to end in .md" in refused(table, f"force export {table.save.path}")
    assert (tmp_path / "notes.md").read_text() == "precious"


ADA = 'system = "segment"\nname = "Ada"\nbody = 20\ndodge = 0\nfeats = "Kia"\n'
CAMPAIGN = """\
system = "segment"  # our Tuesday game

[[member]]
file = "ada.toml"

[[member]]
name = "Bo"  # Sam's
body = 9
body_lost = 4
awards = { gold = 10 }
"""
FIGHT = """\
system = "segment"
[[side]]
name = "Party"
campaign = "party/campaign.toml"
[[side]]
name = "Foes"
member = { name = "Orc", body = 50, dodge = 0 }
"""


@pytest.fixture
def fight(tmp_path):
    (tmp_path / "party").mkdir()
    (tmp_path / "party/ada.toml").write_text(ADA)
    (tmp_path / "party/campaign.toml").write_text(CAMPAIGN)
    (tmp_path / "fight.toml").write_text(FIGHT)
    return tmp_path / "fight.toml"


@pytest.fixture
def campaign(fight):
    return fight.parent / "party/campaign.toml"


def test_what_is_recorded_is_brought_to_the_next_fight(start, fight, campaign):
    table = start(fight, "control bo, orc tactic", "always ada kia", "attack orc hit")
    do(table, "set ada body 12", "set bo body 5", "condition ada blind", "condition ada slow for 9")
    do(table, "modify ada Cursed to_hit -1", "condition bo mute for 1 hour", "condition bo prone")
    assert refused(table, "record") == "the fight is still on; `end` it first"
    do(table, "end", "award party 50", "award bo 5 Gold", "record")

    second = start(fight)
    assert (body(second, "Ada"), body(second, "Bo")) == (12, 5)
    assert conditions(second, "Ada") == {"Cursed": None, "blind": None}
    assert conditions(second, "Bo") == {"mute": 3_600}
    assert do(second, "why ada kia uses").startswith("Ada, Kia uses: 1")
    assert figure(second, "Bo").seat.awards == {"gold": 15, "experience": 50}
    assert "# Sam's" in campaign.read_text()
    assert (campaign.parent / "ada.toml").read_text() == ADA
    assert rulewright.load_encounter(fight).sheet("Ada").values["body lost"] == 8


def test_recording_is_undone_and_redone_in_the_file_even_after_a_restart(start, fight, campaign):
    table = start(fight, "damage party 3", "modify ada Cursed to_hit -1", "end", "record")
    recorded = campaign.read_text()
    with Table.open(table.save.path) as reopened:
        do(reopened, "undo")
        assert campaign.read_text().strip() == CAMPAIGN.strip()
        do(reopened, "redo")
        assert tomllib.loads(campaign.read_text()) == tomllib.loads(recorded)
        assert do(reopened, "record").startswith("Nothing has changed")


def test_a_party_can_rest_with_no_fight_and_then_meet_one(start, campaign):
    table = start(campaign, "rest 2 days", "record")  # Bo heals 1 a night
    assert tomllib.loads(campaign.read_text())["member"][1]["body_lost"] == 2
    do(table, f"add {campaign.parent}/ada.toml as Double")
    assert (figure(table, "Double").side, table.view().is_over) == ("Foes", False)


def test_the_absent_are_left_out_and_left_as_they_are(start, fight, campaign):
    fight.write_text(FIGHT.replace('name = "Party"', 'name = "Party"\nabsent = "BO"'))
    table = start(fight, "damage all 1", "end", "award party 5", "record")
    assert [each.name for each in table.view().combatants] == ["Ada", "Orc"]
    assert campaign.read_text().endswith(CAMPAIGN.partition('"ada.toml"\n\n')[2])


def test_a_misspelt_absence_is_an_error(fight):
    fight.write_text(FIGHT.replace('name = "Party"', 'name = "Party"\nabsent = "Adda"'))
    assert rulewright.check(fight) == [
        f"{fight}: side 'Party': absent: unknown member 'Adda'; did you mean 'Ada'?"
    ]


def test_one_fight_does_not_silently_write_over_another(start, fight, campaign):
    first, second = (start(fight, f"set bo body {left}", "end") for left in (1, 2))
    do(first, "record")
    assert "Bo > body_lost has been changed since this fight read it" in refused(second, "record")
    do(second, "force record")
    assert "is left as it is" in do(first, "undo")
    assert pools(start(fight), "Bo")[1] == 2


def test_the_same_award_in_two_fights_is_not_taken_for_one(start, fight):
    first, second = (start(fight, "award bo 5 gold", "end") for _ in range(2))
    do(first, "record")
    assert "Bo > awards has been changed" in refused(second, "record")


def test_a_pool_that_only_one_fight_defines_goes_along_with_what_was_spent(start, fight, campaign):
    fight.write_text(FIGHT + "[rules.pools]\nLuck = 3\n")
    start(fight, "set bo luck 1", "end", "record")
    assert pools(start(campaign), "Bo")[2] == 1


def test_nothing_is_recorded_that_would_keep_the_campaign_from_loading(start, fight, campaign):
    fight.write_text(FIGHT + '[rules.conditions]\nItchy = {}\nPoxed = { includes = "Itchy" }\n')
    table = start(fight, "condition bo poxed", "end")
    assert "would no longer load" in refused(table, "record")
    assert (campaign.read_text(), len([*campaign.parent.iterdir()])) == (CAMPAIGN, 2)


def test_wounds_are_recorded_with_the_maximum_that_they_count_from(start, fight):
    start(fight, "set ada max body 60", "set ada body 15", "end", "record")
    assert body(start(fight), "Ada") == 15


def test_a_table_within_a_member_keeps_its_comments(start, fight, campaign):
    awards = "[member.awards]\n# from the crypt\ngold = 10  # unspent\n"
    campaign.write_text(CAMPAIGN.replace("awards = { gold = 10 }\n", awards))
    start(fight, "award bo 5 gold", "award bo 1 xp", "award bo 1", "end", "record")
    assert campaign.read_text().endswith(awards.replace("10", "15") + "xp = 2\n")


def test_someone_who_was_absent_can_turn_up(start, fight):
    fight.write_text(FIGHT.replace('name = "Party"', 'name = "Party"\nabsent = "Bo"'))
    table = start(fight, "add bo", "damage bo 1 undodged", "award bo 1 gold", "end", "record")
    assert (figure(table, "Bo").side, body(table, "Bo")) == ("Party", 4)
    assert tomllib.loads((fight.parent / "party/campaign.toml").read_text())["member"][1] == {
        "name": "Bo",
        "body": 9,
        "body_lost": 5,
        "awards": {"gold": 11},
    }


def test_a_member_who_is_like_another_does_not_share_its_wounds(start, fight, campaign):
    campaign.write_text(CAMPAIGN + '[[member]]\nname = "Cy"\nlike = "Bo"\n')
    start(fight, "damage bo 50", "end", "record")
    table = start(fight)
    assert (figure(table, "Bo").fate, body(table, "Cy"), conditions(table, "Cy")) == ("dead", 9, {})


def test_a_member_who_was_removed_comes_back_as_it_was(start, fight):
    start(fight, "set bo body 3", "remove bo", "add bo", "damage bo 1 undodged", "end", "record")
    assert body(start(fight), "Bo") == 2


def test_a_list_keeps_the_comments_on_what_stays(start, fight, campaign):
    campaign.write_text(CAMPAIGN + 'conditions = [\n  "blind",  # the hag\n  "weak",\n]\n')
    table = start(fight, "cure bo weak", "condition bo mute", "end", "record")
    assert "# the hag" in campaign.read_text()
    assert conditions(start(fight), "Bo") == {"blind": None, "mute": None}
    do(table, "undo")
    assert conditions(start(fight), "Bo") == {"blind": None, "weak": None}


def test_foes_do_not_rest_with_a_member_who_has_gone_over_to_them(start, fight):
    table = start(fight, "set bo side foes", "damage orc 9", "end party", "rest 1 night")
    assert body(table, "Orc") == 41


def test_the_dead_stay_dead(start, fight):
    start(fight, "condition bo dead", "end", "record")
    table = start(fight)
    assert figure(table, "Bo").fate == "dead"


def test_a_campaign_as_people_type_it_is_read_and_written(start, fight, campaign):
    typed = CAMPAIGN.replace("[[member]]", "[[Member]]").replace("body_lost", '"Body Lost"')
    campaign.write_bytes(typed.replace("\n", "\r\n").encode("utf-8-sig"))
    start(fight, "set bo body 1", "end", "record")
    assert body(start(fight), "Bo") == 1
