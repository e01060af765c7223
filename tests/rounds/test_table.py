"""Games of rounds at the live table."""

import tomllib

import tomlkit

from rulewright import Table
from rulewright.cli.live.screen import screen
from rulewright.engine.hexes import column_and_row
from rulewright.testing import encounter
from tests.table.staging import do, refused
from tests.vitality.staging import dummy, hero

QUICK = hero(skills={"initiative": 50})


def apart(squares):
    return encounter("vitality", QUICK | {"at": [0, 0]}, dummy(at=[squares, 0], reflex=50))


def test_a_typed_attack_out_of_reach_is_refused_but_an_order_closes_in(start):
    table = start(apart(10))
    assert "50 ft away" in refused(table, "attack dummy")
    do(table, "keep hero attack dummy")
    who = table.play.fight.combatants[0]
    assert (column_and_row(who.hex), table.play.whose_turn.name) == ((9, 0), "Dummy")
    do(table, "wait", "wait")
    assert table.play.fight.attacks == 4


def test_a_move_can_be_to_a_square_and_the_map_has_one_line_a_row(start):
    table = start(apart(3), "move 1 2")
    rows = [line.split()[-5:] for line in screen(table) if " . " in line]
    assert [row.index(tag) for row in rows for tag in ("Du", "He") if tag in row] == [3, 1]
    assert len(rows) == 5


def test_a_ready_foe_can_be_added_in_mid_round_and_gets_a_turn(start):
    table = start(encounter("vitality", QUICK, dummy()), "add goblin")
    turns = []
    while table.play.fight.now == 1:
        turns.append(table.play.whose_turn.name)
        do(table, "wait")
    assert sorted(turns) == ["Dummy", "Goblin", "Hero"]


def test_wounds_and_lasting_conditions_go_into_the_campaign_and_come_back(tmp_path):
    file = tmp_path / "party.toml"
    file.write_text(tomlkit.dumps({"system": "vitality", "member": [hero()]}))
    with Table.start(file, tmp_path / "first") as table:
        do(table, "damage hero 7", "condition hero track +2 for 1 hour")
        do(table, "condition hero prone for 3", "record")
    (member,) = tomllib.loads(file.read_text())["member"]
    assert member["lost"] == {"Wounds": 7}
    assert member["conditions"] == [{"name": "track", "value": 2, "rounds": 600}]
    with Table.start(file, tmp_path / "second") as table:
        (figure,) = table.view().combatants
    assert (figure.pools[1].value, figure.conditions[0].left) == (93, 600)


def test_initiative_can_be_set_or_rolled_again_with_real_dice(start):
    table = start(encounter("vitality", QUICK, dummy()), "initiative dummy 99")
    assert table.play.whose_turn.name == "Dummy"
    do(table, "dice all typed", "initiative all", "1", "20")
    assert [each.who for each in table.view().agenda] == [0, 1]
    assert [each.initiative for each in table.play.fight.combatants] == [51, 20]
