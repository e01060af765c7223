"""`rules` tells the truth, and nothing that it calls present goes untested."""

import re
from pathlib import Path

import rulewright

HERE = Path(__file__).parent
CATALOGUE = rulewright.list_rules("segment")
FILES = [
    *HERE.glob("test_*.py"),
    *HERE.parent.glob("encounters/test_*.py"),
    HERE.parent / "table/test_downtime.py",
]
TESTS = "".join(path.read_text("utf-8") for path in FILES)

NOT_YET = {
    *("core.spell-check", "core.spell-timing", "core.spell-conversion", "core.spell-interruption"),
    *("core.grapple-damage", "core.grapple-pin", "core.grapple-break-pin"),
    *("core.grapple-escape", "core.grapple-join", "condition.grappling", "condition.pinned"),
    *("condition.hungry", "condition.collapsed"),
}


def test_every_row_of_the_inventory_is_listed_and_besides_only_the_invented_field_rules():
    from_the_text = [rule for rule in CATALOGUE.rules if not rule.id.startswith("field.")]
    assert len(from_the_text) == 223
    assert from_the_text == [rule for rule in CATALOGUE.rules if rule.text_line]


def test_which_core_rules_and_conditions_are_missing():
    core = [rule for rule in CATALOGUE.rules if rule.id.startswith(("core.", "condition."))]
    assert {rule.id for rule in core if rule.status == "missing"} == NOT_YET


def test_every_rule_that_is_present_has_a_test():
    covered = set(re.findall(r'"([\w.-]+)"', "".join(re.findall(r"@covers\([^)]*\)", TESTS))))
    assert covered == {rule.id for rule in CATALOGUE.rules if rule.status != "missing"}


def test_every_alternative_of_a_present_rule_can_be_chosen_and_has_a_test():
    for ruling in CATALOGUE.rulings:
        for other in ruling.alternatives:
            assert other.available == (ruling.status != "missing"), ruling.id
            choice = "" if isinstance(ruling.default, int) else f' "{other.name}"'
            assert not other.available or f'"{ruling.id}":{choice}' in TESTS, ruling.id


def test_the_transcript_of_a_skirmish_reads_as_it_did():
    """A changed rule shows here as a diff. If it is meant, write the file again with:

    rulewright fight examples/segment/skirmish.toml --seed 1 > tests/segment/skirmish.txt
    """
    skirmish = rulewright.load_encounter(HERE.parents[1] / "examples/segment/skirmish.toml")
    expected = (HERE / "skirmish.txt").read_text("utf-8")
    assert str(rulewright.narrate(skirmish, seed=1)).splitlines() == expected.splitlines()
