"""Remakes docs/images/, from a real server and Chromium: python tools/screenshot.py"""

import shutil
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image  # which comes with matplotlib
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.web.serving import Server  # noqa: E402


def table(page: Page, server: Server) -> None:
    fight = server.new_fight("segment/ambush.toml", "auto 36", seed=4)
    page.goto(server.address("/table", fight=fight, key=server.key))
    page.wait_for_selector(".rw-odds:not(.is-awaited)")


def builder(page: Page, server: Server) -> None:
    page.goto(server.address("/builder", key=server.key))
    page.get_by_role("button", name="From the template").click()
    page.get_by_label("Name", exact=True).fill("Wren Ash")
    page.get_by_role("button", name="Raise dexterity").click(click_count=2)
    page.wait_for_selector(".st-changed:has-text('armor class')")


def photograph(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready")
    picture = ROOT / f"docs/images/{name}.png"
    Image.open(BytesIO(page.screenshot())).convert("RGB").quantize().save(picture, optimize=True)
    print(f"{picture.relative_to(ROOT)}: {picture.stat().st_size // 1000} kB")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        server = Server(Path(scratch))
        try:
            for scene in (table, builder):
                page = browser.new_page(viewport={"width": 1500, "height": 940})
                page.set_default_timeout(120_000)
                scene(page, server)
                photograph(page, scene.__name__)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
