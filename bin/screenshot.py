"""Remake docs/images/page.png with the default model. Needs playwright, and chromium on PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import discparse

ROOT = Path(__file__).resolve().parents[1]
# Chromium would else call its makers' servers.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        raise SystemExit("chromium is not on PATH")
    text = (ROOT / "examples" / "note.txt").read_text(encoding="utf-8")
    document = discparse.load()(text, id="note")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1120, "height": 540}, offline=True)
        page.set_content(document.to_html())
        page.get_by_role("button", name="because").click()
        page.screenshot(path=ROOT / "docs" / "images" / "page.png")
        browser.close()


if __name__ == "__main__":
    main()
