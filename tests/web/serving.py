"""A real `rulewright serve`, on loopback, with a folder of its own."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import httpx

from rulewright import Table

EXAMPLES = Path(__file__).parents[2] / "examples"


class Server:
    """Its folder starts as a copy of examples/."""

    def __init__(self, scratch, *options):
        self.folder, self.log = scratch / "folder", scratch / "errors.log"
        shutil.copytree(EXAMPLES, self.folder, ignore=shutil.ignore_patterns("plugins"))
        (self.folder / "selectors.py").write_text("raise SystemExit")  # never to be imported
        self._environment = os.environ | {"XDG_STATE_HOME": str(scratch / "state")}
        self._numbers = count(1)
        self._pool = httpx.HTTPTransport(verify=False)  # there is no TLS to load certificates for
        self.port = 0
        self.start(*options)

    def start(self, *options):
        command = [sys.executable, "-m", "rulewright", "serve", "--dir", self.folder, *options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=self._environment,
            )
        first_line = self.process.stdout.readline()
        assert first_line, self.log.read_text()
        self.link = first_line.split()[-1]
        self.port, self.key = urlsplit(self.link).port, self.link.partition("key=")[2]
        self.origin = f"http://127.0.0.1:{self.port}"

    def stop(self):
        """Without warning, as a crash would."""
        self.process.kill()
        self.process.communicate()
        self._pool.close()

    def address(self, route, **query):
        return self.origin + route + (f"?{urlencode(query)}" if query else "")

    def client(self, key=None):
        """For HTTP with that key, or else the game master's. With "", it has none."""
        key = self.key if key is None else key
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return httpx.Client(base_url=self.origin, headers=headers, timeout=30, transport=self._pool)

    def new_fight(self, encounter, *commands, seed=1):
        """Saves one, from a file of the folder, and gives its name."""
        name = f"test-{next(self._numbers)}.fight"
        with Table.start(self.folder / encounter, self.folder / name, seed) as table:
            for command in commands:
                table.do(command)
        return name

    def game_master(self, encounter, *commands, seed=1):
        """Of a new fight."""
        return Bot(self, self.new_fight(encounter, *commands, seed=seed))


class Bot:
    """One role at one fight, through the API. It keeps all that it is sent."""

    def __init__(self, server, fight, invitation=None):
        self.server, self.fight, self.invitation = server, fight, invitation
        self.http = server.client(invitation and invitation["key"])
        self.http.event_hooks["response"] = [self._keep]
        self.received = ""

    def _keep(self, response):
        self.received += f"{response.headers} {response.read().decode(errors='replace')}\n"

    def invite(self, who=""):
        invitation = self.http.post("/api/links", json={"fight": self.fight, "who": who}).json()
        return Bot(self.server, "", invitation)

    def revoke(self, who=""):
        self.http.delete("/api/links", params={"fight": self.fight, "who": who}).raise_for_status()

    def look(self, **query):
        return self.http.get("/api/view", params={"fight": self.fight, **query}).json()

    def send(self, command, revision=None):
        revision = revision or self.look()["revision"]
        body = {"fight": self.fight, "command": command, "revision": revision}
        return self.http.post("/api/commands", json=body)

    def do(self, *commands):
        for command in commands:
            response = self.send(command)
            assert response.status_code == 200, response.text
        return response.json()

    def refused(self, command):
        response = self.send(command)
        assert response.status_code == 400, response.text
        return response.json()["error"]
