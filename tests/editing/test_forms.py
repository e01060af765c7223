from typing import Annotated, Literal

import pytest
from pydantic import Field

from rulewright.editing.fields import table_of
from rulewright.editing.groups import groups_of
from rulewright.editing.problems import located
from rulewright.editing.values import as_written, field_at, from_written, with_value
from rulewright.engine.schema import (
    ONE_OR_MORE,
    Amount,
    CharacterFile,
    Damage,
    Name,
    Schema,
    Section,
    one_of,
    sections,
    short_for,
)
from rulewright.errors import InputError
from rulewright.files.json_schemas import model_of
from rulewright.systems import installed, load_system


class Gun(Schema):
    damage: Damage = "1d6"
    name: Name


class Cowboy(CharacterFile):
    form_sections = sections(Section("Kit", "guns armor", rare="hat"))

    grit: Annotated[Amount, Field(le=12)] = 3
    """How much it can `take`."""
    hat: Annotated[str, one_of("hat", ["white", "black"])] | None = None
    hand: Literal["left", "right"] = "right"
    guns: Annotated[tuple[Annotated[Gun, short_for("name")], ...], ONE_OR_MORE] = ()
    armor: Name | None = None
    debts: dict[Name, float] = Field(default={})


COWBOY = table_of(Cowboy)


def test_a_form_follows_from_any_schema():
    grit, guns = COWBOY.child("grit"), COWBOY.child("guns")
    assert (grit.kind, grit.lowest, grit.highest, grit.default) == ("whole", 0, 12, 3)
    assert grit.help == "How much it can take."
    assert COWBOY.child("hat").choices == ("white", "black")
    assert COWBOY.child("hand").choices == ("left", "right")
    assert COWBOY.child("debts").child("bank").kind == "decimal"
    assert (guns.kind, guns.child(0).short_key) == ("list", "name")
    assert guns.child(0).child("damage").kind == "formula"


def test_keys_that_no_section_lists_are_shown_and_rare_groups_come_last():
    shown = [
        (group.title, [e.key for e in group.common], [e.key for e in group.rare])
        for group in groups_of(COWBOY)
    ]
    assert shown == [
        ("Who", ["name"], []),
        ("Numbers", ["grit", "hand", "debts"], []),
        ("Kit", ["guns", "armor"], ["hat"]),
        ("Based on another", [], ["like", "more", "without"]),
    ]


@pytest.mark.parametrize("name", installed())
def test_every_key_of_a_character_is_in_one_group_and_sections_name_only_keys(name):
    system = load_system(name)
    table = table_of(model_of(system, "character"))
    shown = [each.key for group in groups_of(table) for each in group.common + group.rare]
    assert sorted(shown) == sorted(table.fields)
    declared = system.character_file.form_sections
    assert {key for e in declared for key in f"{e.common} {e.rare}".split()} <= {*shown, "*"}


def test_an_edit_keeps_spellings_and_moves_between_short_and_full_forms():
    old = {"Guns": "colt", "armour": "vest"}
    assert field_at(COWBOY, old, ("guns", 0, "name"))[1] == "colt"
    full = with_value(COWBOY, old, ("guns", 0, "damage"), "2d6")
    assert full == {"Guns": [{"name": "colt", "damage": "2d6"}], "armour": "vest"}
    assert with_value(COWBOY, full, ("guns", 0, "damage"), None)["Guns"] == ["colt"]
    assert with_value(COWBOY, old, ("guns", 1), "rifle")["Guns"] == ["colt", "rifle"]
    assert with_value(COWBOY, old, ("guns", 0), None) == {"armour": "vest"}
    assert with_value(COWBOY, old, ("armor",), "plate") == {"Guns": "colt", "armour": "plate"}
    assert old == {"Guns": "colt", "armour": "vest"}


def test_a_value_of_the_wrong_shape_is_shown_as_it_is_written():
    assert COWBOY.child("grit").suited_to("lots").kind == "any"
    assert COWBOY.child("debts").suited_to([1]).kind == "any"
    assert as_written({"a": [1, "b"]}) == '{a = [1, "b"]}'
    assert from_written("{ a = 0.25 }") == {"a": 0.25}
    with pytest.raises(InputError, match="should be a number"):
        from_written("{ a")


@pytest.mark.parametrize(
    ("message", "place", "cause"),
    [
        ("grit: too much", ("grit",), "too much"),
        ("guns 2 > damage: no dice", ("guns", 1, "damage"), "no dice"),
        ("guns 'colt': jammed", ("guns", 0), "jammed"),
        ("debts > a: b > c: unpaid", ("debts", "a: b > c"), "unpaid"),
        ("guns: armor is in the way", ("guns",), "armor is in the way"),
        ("grit is all gone", (), "grit is all gone"),
    ],
)
def test_a_problem_is_tied_to_its_field(message, place, cause):
    document = {"guns": ["colt", {"name": "rifle"}], "debts": {"a": 1, "a: b > c": 2}}
    problem = located(message, COWBOY, document)
    assert (problem.place, problem.cause) == (place, cause)
