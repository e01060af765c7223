"""Remakes docs/images/table.png, from a real server and Chromium: python tools/screenshot.py"""

import shutil
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image  # which comes with matplotlib
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.web.serving import Server  # noqa: E402

PICTURE = ROOT / "docs/images/table.png"


def photograph(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1500, "height": 940})
        page.goto(address)
        page.wait_for_selector(".rw-odds:not(.is-awaited)", timeout=120_000)
        page.evaluate("document.fonts.ready")
        image = Image.open(BytesIO(page.screenshot())).convert("RGB")
    image.quantize().save(PICTURE, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch))
        try:
            fight = server.new_fight("segment/ambush.toml", "auto 36", seed=4)
            photograph(server.address("/table", fight=fight, key=server.key))
        finally:
            server.stop()
    print(f"{PICTURE.relative_to(ROOT)}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
