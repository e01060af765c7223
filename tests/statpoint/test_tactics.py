"""What the program chooses."""

from pathlib import Path

import pytest

from rulewright import load_encounter
from rulewright.engine.answerers.seeded import Seeded
from tests.statpoint.staging import dummy, hero, stage

SKILLS = {"special": 9, "skills": ["Aimed Attack", "Power Strike", "Double Attack", "Guard"]}
MEDIC = hero(magic=15, spells="Mend", at=[0, 0])


@pytest.mark.parametrize(
    ("mine", "defense", "label"),
    [
        (SKILLS | {"weapons": "greataxe"}, 0, "use Dummy Double Attack"),
        (SKILLS, 4, "use Dummy Power Strike"),
        (SKILLS | {"special": 5}, 0, "use Dummy Aimed Attack"),
        (SKILLS | {"special": 2}, 0, "attack Dummy sword"),
        ({"magic": 10, "spells": "Firebolt"}, 0, "cast Dummy Firebolt"),
        ({"special": 9, "skills": "Second Wind", "lost": {"hp": 67}}, 0, "use Second Wind"),
        ({"special": 9, "skills": "Second Wind", "lost": {"hp": 66}}, 0, "attack Dummy sword"),
    ],
)
def test_it_takes_the_best_that_it_can_pay_for(mine, defense, label):
    who, _ = stage(hero(**mine), dummy(defense=defense))
    assert who.fight.plan(who).label == label


@pytest.mark.parametrize(("column", "label"), [(7, "use Guard"), (8, "wait")])
def test_with_nobody_in_reach_it_guards_if_a_foe_could_come(column, label):
    who, _ = stage(hero(at=[0, 0], **SKILLS), dummy(at=[column, 0]))
    who.has_moved = True
    assert who.fight.plan(who).label == label


@pytest.mark.parametrize(
    ("column", "lost", "label"),
    [(1, 102, "cast Ann Mend"), (5, 102, "move Ann"), (1, 110, "move Dummy")],
)
def test_it_mends_a_friend_who_is_likely_to_wake(column, lost, label):
    ann = hero(name="Ann", at=[column, 0], lost={"hp": lost})
    who, _, _ = stage([MEDIC, ann], dummy(at=[0, 9]))
    assert who.fight.plan(who).label == label


def test_every_skirmisher_uses_at_least_three_skills_or_spells():
    setup, used = (
        load_encounter(Path(__file__).parents[2] / "examples/statpoint/skirmish.toml"),
        set(),
    )
    for seed in range(30):
        fight = setup.start()
        fight.answerer, fight.listening = Seeded(seed), True
        fight.play(100)
        used |= {(each.who, each.rule_id) for each in fight.events if ", leaving" in each.text}
    for who in fight.combatants:
        known = {(who.name, e.rule.id) for e in [*who.character.skills, *who.character.spells]}
        assert len(known) >= 3
        assert known - used == set()


@pytest.mark.parametrize(("feet", "label"), [(0, "cast Hold"), (5, "wait")])
def test_it_gives_itself_no_condition_that_could_be_meant_for_a_foe(feet, label):
    who, _ = stage(
        hero(magic=5, spells="Hold", speed=0, at=[0, 0]),
        dummy(at=[3, 0]),
        conditions={"held": {"bars": "moving"}},
        spells={"Hold": {"cost": 5, "condition": "held", "range": feet}},
    )
    assert who.fight.plan(who).label == label
