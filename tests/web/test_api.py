import re
from concurrent.futures import ThreadPoolExecutor

import jsonschema

from rulewright import Table
from tests.web.serving import EXAMPLES, Bot


def test_the_description_needs_no_key_and_is_true_of_each_roles_view(server):
    described = server.client("").get("/openapi.json").json()
    assert server.client().get("/docs").status_code == 404
    schema = {"$ref": "#/components/schemas/Seen", "components": described["components"]}
    master = server.game_master("segment/ambush.toml", "auto 3")
    name = master.look()["view"]["fight"]["combatants"][0]["name"]
    for bot in (master, master.invite(name), master.invite()):
        jsonschema.Draft202012Validator(schema).validate(bot.look())
    manual = (EXAMPLES.parent / "docs/api.md").read_text("utf-8")
    calls = {f"{verb.upper()} {path}" for path, of in described["paths"].items() for verb in of}
    assert set(re.findall(r"\| `([A-Z]+ /api/\w+)", manual)) == calls


def test_every_example_starts_from_its_copy(server):
    client = server.client()
    examples = client.get("/api/examples").json()
    assert {"segment/duel.toml", "campaign/wolves.toml"} <= {each["name"] for each in examples}
    for each in examples:
        started = client.post("/api/fights", json={"example": each["name"]})
        assert started.status_code == 201, started.text
    listed = {each["name"]: each["kind"] for each in client.get("/api/files").json()}
    assert listed[started.json()["fight"]] == "fight"
    assert listed["examples/campaign/party.toml"] == "campaign"


def test_of_many_at_once_only_one_is_applied(server):
    master = server.game_master("plain/duel.toml")
    before = master.look()
    with ThreadPoolExecutor(6) as pool:
        sent = pool.map(lambda _: master.send("damage blue 1", before["revision"]), range(6))
    assert sorted(each.status_code for each in sent) == [200, 409, 409, 409, 409, 409]
    old, new = (
        each["view"]["fight"]["combatants"][1]["pools"][0] for each in (before, master.look())
    )
    assert new["value"] == old["value"] - 1
    master.do("undo")
    assert master.send("damage blue 1", before["revision"]).status_code == 409


def test_waiting_ends_with_a_change_even_one_made_in_a_terminal(server):
    master = server.game_master("plain/duel.toml")
    screen = master.invite()
    revision = screen.look()["revision"]
    assert screen.look(after=revision, wait=0)["revision"] == revision
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(screen.look, after=revision)
        master.do("say Hello")
        assert waiting.result()["view"]["log"][-1]["text"] == "Hello"
        waiting = pool.submit(screen.look, after=revision + 1)
        with Table.open(server.folder / master.fight) as table:
            table.do("say Again")
        assert waiting.result()["view"]["log"][-1]["text"] == "Again"
        waiting = pool.submit(screen.look, after=revision + 2)
        master.revoke()
        master.do("say Too late")
        assert [*waiting.result()] == ["error"]


def test_the_game_master_gets_a_commands_whole_reply_and_a_player_only_the_revision(server):
    master = server.game_master("plain/duel.toml")
    assert master.do("odds blue")["grids"][0]["headings"][0] == "Red on Blue"
    assert master.invite("Red").do("attack blue") == {
        "revision": 2,
        "lines": [],
        "text": [],
        "grids": [],
    }
    assert master.do("attack red")["lines"][0]["text"].startswith("Blue attacks Red")


def test_bad_requests_are_explained(server):
    client = server.client()
    (server.folder / "torn.fight").write_text("not a database")
    assert "torn.fight: this is not a saved fight" in Bot(server, "torn.fight").look()["error"]
    assert "no such file" in Bot(server, "none.fight").look()["error"]
    assert "revision" in client.post("/api/commands", json={"command": "auto"}).json()["error"]
    as_json = {"Content-Type": "application/json"}
    for body in (b"{", b"[" * 5_000, b'{"command": "\\ud800", "revision": 1}', b"\xff"):
        assert client.post("/api/commands", content=body, headers=as_json).status_code in (400, 422)
    assert client.put("/api/view").status_code == 405


def test_dice_odds_and_sheets_are_the_game_masters(server):
    client = server.client()
    assert (
        client.get("/api/dice", params={"expression": "2d6"}).json()["exact"]["pmf"]["7"] == "1/6"
    )
    assert client.get("/api/dice", params={"expression": "2d"}).status_code == 400
    rolled = client.post("/api/rolls", json={"expression": "3d1+2", "times": 2}).json()
    assert rolled["totals"] == [5, 5]
    sheets = client.get("/api/sheets", params={"file": "plain/duel.toml"}).json()
    red, blue = (each["values"] for each in sheets)
    odds = client.get("/api/odds", params={"file": "plain/duel.toml", "actor": "red"}).json()
    assert odds["options"][0]["hit"] == (21 + red["to hit"] - blue["armor class"]) / 20
    assert client.get("/api/sheets", params={"file": "../errors.log"}).status_code == 400
    player = server.game_master("plain/duel.toml").invite("Red")
    assert player.http.get("/api/sheets", params={"file": "plain/duel.toml"}).status_code == 403
