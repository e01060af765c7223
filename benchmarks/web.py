"""How soon `rulewright serve` is ready, and how soon an action is on all of eight screens.

The screens are tabs of one Chromium on this machine: the game master's table, the shared screen
and six players' pages. Run: python benchmarks/web.py [ACTIONS]
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.web.looking import DESKTOP, PHONE, wait_until_live
from tests.web.serving import Server

COMBATANTS, PLAYERS, STARTS = 40, 6, 5

# Notes when the first frame with a change to the fight has been drawn.
WATCH = """() => {
    const note = () => (window.shown ??= Date.now());
    const stamp = () => requestAnimationFrame(() => setTimeout(note));
    const changes = { subtree: true, childList: true, characterData: true, attributes: true };
    for (const part of document.querySelectorAll(".rw-timeline, .rw-roster, .rw-log"))
        new MutationObserver(stamp).observe(part, changes);
}"""
TAKE = "() => { const { shown } = window; window.shown = null; return shown; }"


def seconds_to_be_ready(server: Server) -> float:
    """From the command to the first page."""
    server.stop()
    started = time.perf_counter()
    server.start()
    server.client().get("/").raise_for_status()
    return time.perf_counter() - started


def delays(server: Server, actions: int) -> list[float]:
    """In milliseconds, for each action that changes every screen."""
    more = (COMBATANTS - 8) // 2
    master = server.game_master("segment/skirmish.toml", f"add {more} orthus", f"add {more} chief")
    everyone = master.look()["view"]["fight"]["combatants"]
    assert len(everyone) == COMBATANTS
    players = [each["name"] for each in everyone if each["side"] == everyone[0]["side"]][:PLAYERS]
    screens = [
        (server.address("/table", fight=master.fight, key=server.key), DESKTOP),
        (master.invite().invitation["url"], DESKTOP),
        *((master.invite(name).invitation["url"], PHONE) for name in players),
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [browser.new_page(viewport=size) for _, size in screens]
        for page, (address, _) in zip(pages, screens, strict=True):
            page.goto(address)
            wait_until_live(page)
            page.evaluate(WATCH)
        time.sleep(3)
        found, revision = [], master.look()["revision"]
        for _ in range(actions):
            sent = time.time() * 1000
            revision = master.send("auto", revision).json()["revision"]
            time.sleep(1)
            if all(shown := [page.evaluate(TAKE) for page in pages]):
                found.append(max(shown) - sent)
        return found


def main(actions: int = 100) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch))
        try:
            ready = statistics.median(seconds_to_be_ready(server) for _ in range(STARTS))
            print(f"Ready in {ready:.2f} s (median of {STARTS}; the aim is 3 s)")
            found = delays(server, actions)
        finally:
            server.stop()
    cuts = statistics.quantiles(found, n=20, method="inclusive")
    print(
        f"{len(found)} of {actions} actions changed all {PLAYERS + 2} screens, with {COMBATANTS}"
        f" combatants: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms (the aim is 200)"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
