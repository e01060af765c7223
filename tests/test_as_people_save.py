"""Files as Windows, word processors and web pages leave them."""

from unicodedata import normalize

import pytest

import rulewright
from tests.spreadsheets.staging import EXAMPLES, run

ENCOUNTER = """\
system = "plain"
[rules.creatures."Zoë"]
hit_points = 9
armor_class = 11
to_hit = 0
damage = "1d6"
[[side]]
name = "Red"
member = { like = "LIKE" }
[[side]]
name = "Blue"
member = { name = "Bo", like = "Zoë" }
"""


@pytest.mark.parametrize("name", ["Zoë", normalize("NFD", "Zoë"), " ZOË ", "\uff3aoë"])
def test_a_name_matches_however_its_accents_are_typed(name, tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(ENCOUNTER.replace("LIKE", name), encoding="utf-8-sig", newline="\r\n")
    assert rulewright.load_encounter(path).sheets()[0].values["hit points"] == 9
    assert run("sheet", path, "--name", "zoe").lower().startswith(("zoë", "\uff5aoë"))


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("```toml", "take out the ```"),
        ("body =\u00a03", "invisible character"),
        ("name = \u201cOrc\u201d", "straight quotes"),
        ("body: 3", "put = after a key"),
        ("speed = 2,5", "decimal point"),
        ("to_hit = \u22122", "plain hyphen"),
        ("shield = Yes", "true or false"),
        ('rules = "C:\\Users\\a.toml"', "write / or"),
        ("damage = 1d6", "in quotes"),
        ("hit points = 3", "quotes round a key"),
        ("[creatures.Zoë]", "quotes round a key"),
    ],
)
def test_a_slip_in_toml_is_named_with_its_cure(line, cure, tmp_path):
    path = tmp_path / "orc.toml"
    path.write_text(f'system = "plain"\n{line}\n', encoding="utf-8")
    (problem,) = rulewright.check(path)
    assert "at line 2" in problem
    assert cure in problem


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_with_its_cure(encoding, tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(ENCOUNTER, encoding=encoding)
    assert "save it with the encoding UTF-8" in run("check", path, status=2)
    table = ["table", EXAMPLES / "plain" / "duel.toml", "--save", tmp_path / "a.fight"]
    assert "encoding UTF-8" in run(*table, typed="note Zoë\n".encode(encoding), status=2)


def test_commands_from_a_word_processor_are_obeyed(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(ENCOUNTER.replace("LIKE", "Zoë"), encoding="utf-8")
    script = "\ufeff  DAMAGE\u00a0\u201cZoe\u201d 4 \r\n\r\n".encode()
    run("table", path, "--save", tmp_path / "a.fight", typed=script)
    with rulewright.Table.open(tmp_path / "a.fight") as table:
        assert {each.name: each.pools[0].value for each in table.view().combatants}["Zoë"] == 5
