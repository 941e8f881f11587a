"""Take the picture of the web page for the README.

    python scripts/make_screenshot.py [FILE]

It needs the web and test extras, and chromium on the PATH.
"""

import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

import bimo

HEIGHT, GAP = 780, 24


def opened(browser: Browser, url: str, width: int, locale: str) -> Page:
    """Once every style in the gallery is drawn."""
    page = browser.new_page(viewport={"width": width, "height": HEIGHT}, locale=locale)
    page.set_default_timeout(120_000)
    page.goto(url)
    page.wait_for_selector(".card:last-child path", state="attached")
    return page


def writing(page: Page) -> Image.Image:
    page.get_by_label("Signature").fill("王維詩")
    page.get_by_label("Seal").fill("筆墨")
    page.get_by_label("Mount on silk").check()
    page.wait_for_timeout(500)
    page.wait_for_selector("#wall[aria-busy=false]")
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def reviewing(page: Page) -> Image.Image:
    page.select_option("#review-form select", "typed")
    page.fill("#review-form input", "墨")
    page.click("#review-form button")
    page.click(".tile")
    page.wait_for_selector("#choices button")
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


if __name__ == "__main__":
    default = Path(__file__).parents[1] / "docs" / "images" / "serve.png"
    target = Path(sys.argv[1]) if sys.argv[1:] else default
    with TemporaryDirectory() as folder, bimo.serve(0, folder) as server, sync_playwright() as tool:
        chromium = shutil.which("chromium") or sys.exit("Put chromium on the PATH.")
        browser = tool.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        desktop = writing(opened(browser, server.url, 1290, "en-GB"))
        phone = reviewing(opened(browser, f"{server.url}#review", 390, "zh-CN"))
    picture = Image.new("RGB", (desktop.width + GAP + phone.width, HEIGHT), "white")
    picture.paste(desktop)
    picture.paste(phone, (desktop.width + GAP, 0))
    target.parent.mkdir(parents=True, exist_ok=True)
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, 2).save(target, optimize=True)
    print(f"Wrote {target}: {target.stat().st_size // 1000} kB.")
