"""`rulewright serve` itself."""

import signal

from tests.web.serving import Server

BUGS = """
from rulewright.table.table import Table
from rulewright.web.frame import page


@page("/play/bug", "Bug")
def fail(table=None, text=None):
    raise KeyError("Xdetail")


Table.complete = fail
"""


def test_a_bug_is_told_only_to_the_terminal_and_a_new_link_ends_the_old(tmp_path):
    (plugin := tmp_path / "bugs.py").write_text(BUGS)
    server = Server(tmp_path, "--plugin", plugin)
    try:
        master = server.game_master("plain/duel.toml")
        for path in ("/play/bug", "/api/completions"):
            with server.client() as client:  # a failure closes its connection
                response = client.get(path, params={"fight": master.fight, "key": server.key})
            assert response.status_code == 500
            assert "Something went wrong" in response.text
            assert "Xdetail" not in response.text
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Xdetail" in server.log.read_text()
        assert server.key not in server.log.read_text()

        server.stop()
        old = server.client()
        server.start("--new-link")
        assert old.get("/api/examples").status_code == 401
        assert server.client().get("/api/examples").status_code == 200
    finally:
        server.stop()
