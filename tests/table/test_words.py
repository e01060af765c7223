"""Names by their starts, groups, and Tab."""

from random import Random

import pytest

from rulewright import RulewrightError
from rulewright.table.commands.registry import COMMANDS
from tests.table.staging import EXAMPLES, SKIRMISH, do, plain, refused, soldier

NAMES = [
    "Goblin 1",
    "Goblin 2",
    "Goblin 12",
    "Goblin King",
    "Twin Knives",
    "Éowyn",
    "Wolf 1",
    "Tom & Co",
]


@pytest.fixture
def table(start):
    return start(plain(soldier("D'Artagnan"), [soldier(name) for name in NAMES]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("gob 1", "Goblin 1"),
        ("g1", "Goblin 1"),
        ("GOBLIN12", "Goblin 12"),
        ("king", "Goblin King"),
        ("tw kn", "Twin Knives"),
        ('"twin knives"', "Twin Knives"),
        ("Tom & Co", "Tom & Co"),
        ("eo", "Éowyn"),
        ("dart", "D'Artagnan"),
        ("goblins", "Goblin 1, Goblin 2 and Goblin 12"),
        ("wolves", "Wolf 1"),
        ("gob*", "Goblin 1, Goblin 2, Goblin 12 and Goblin King"),
        ("eo,  gob 2 ,eo", "Éowyn and Goblin 2"),
        ("side 0", "D'Artagnan"),
    ],
)
def test_who_is_meant(table, typed, meant):
    assert do(table, f"dam {typed} 3").startswith(f"3 damage to {meant}\n")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("damage gob 3", "'gob' could be Goblin 1 or Goblin 2 or Goblin 12 or Goblin King"),
        ("damage gob 2", "expected an amount, as a number or as dice"),
        ("damage wolv1 3", "unknown combatant 'wolv1'; did you mean 'Wolf 1'?"),
        ("damage eo 3 4", "did not understand '4'"),
        ("damage eo -3", "-3 is not from 0 to 100,000"),
        ("damge eo 3", "unknown command 'damge'; did you mean 'damage'?"),
        ("note \x1b[31m", "a command cannot hold control characters, or bytes that are not text"),
        ("note " + "x" * 1_000, "a command can have at most 1,000 characters"),
    ],
)
def test_what_is_unclear_is_refused(table, command, message):
    assert refused(table, command) == message


@pytest.mark.parametrize(
    ("typed", "finished"),
    [
        ("att", ["attack"]),
        ("damage Twin K", ["damage Twin Knives"]),
        ("condition mei stu", ["condition mei stunned"]),
        ("attack chief ca", ["attack chief called shot"]),
        ("dice mei ", ["dice mei typed", "dice mei real", "dice mei program"]),
        ("ruling crit-eff", ["ruling crit-effect"]),
        ("why mei armor", ["why mei armor class"]),
        ("damage nobody 3 ", []),
    ],
)
def test_tab_offers_what_could_come_next_and_does_nothing(start, typed, finished):
    table = start(SKIRMISH)
    assert [typed[:place] + name for place, name in table.complete(typed)] == finished
    assert table.save.head == 0


def test_a_member_is_not_taken_for_its_side_and_a_number(start):
    table = start(EXAMPLES / "plain/skirmish.toml")
    assert do(table, "damage blue 2 5").startswith("5 damage to Blue 2\n")
    assert refused(table, "damage blue 2").startswith("expected an amount")
    assert do(table, "damage blue 7").startswith("7 damage to Blue 1, Blue 2, Blue 3 and Blue 4")


def test_initials_will_do(start):
    table = start(EXAMPLES / "plain/duel.toml", "set red hp 4", "set red ac 9")
    assert do(table, "why red ac").startswith("Red, armor class: 9")


def test_a_path_that_starts_with_a_tilde_is_only_a_path(table):
    assert refused(table, "reload ~nobody-here.toml") == "~nobody-here.toml: no such file"


SOUP = [
    *(
        '""',
        '"',
        ",",
        "*",
        "=",
        "+",
        "-",
        "[",
        "[1,",
        ".",
        "a.b.c",
        "..",
        "{}",
        "~",
        "²",
        "٣",
        "9" * 30,
    ),
    *("0", "-1", "3", "+2", "=5", "1d6", "1d0", "3+4", "8h", "1e9", "nan", "true", "x.toml", "all"),
    *(
        "orthus",
        "mei",
        "chief",
        "for",
        "until",
        "at",
        "side",
        "body",
        "hit",
        "total",
        "to_hit",
        "attack",
    ),
]


@pytest.mark.parametrize("first", [[], ["dice all typed", "force mei attack chief"]])
def test_any_jumble_of_words_gives_a_result_or_a_clear_error(start, first, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    table, random = start(SKIRMISH, *first), Random(0)
    names = [name for name in COMMANDS if name not in ("forecast", "odds")]
    refusals = 0
    for _ in range(1_500):
        words = [
            random.choice([*names, "attack", "move", ""]),
            *random.choices(SOUP, k=random.randint(0, 4)),
        ]
        table.complete(" ".join(words))
        try:
            if table.do(" ".join(words)).is_a_change:
                table.do("undo" if table.save.head > len(first) else "redo 9")
        except RulewrightError:
            refusals += 1
    assert 0 < refusals < 1_500
