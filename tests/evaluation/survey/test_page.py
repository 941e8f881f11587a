"""The page in a real browser, opened as a file."""

import shutil
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

import bimo
from bimo.evaluation.survey.preparing import SIDE


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def phone(browser, made):
    """A tab that may not throw, break its security policy or fetch anything."""
    faults, address = [], made.page.as_uri()
    size = {"width": 360, "height": 740}
    with browser.new_context(locale="zh-CN", viewport=size) as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: faults.append(line.text))
        page.on("request", lambda r: r.url.startswith((address, "data:")) or faults.append(r.url))
        page.goto(address)
        yield page
    assert not faults


def tap(page, *selectors):
    for selector in selectors:
        page.locator(selector).dispatch_event("click")


def answer(page, question):
    right = question["targets"][min(question["targets"])]
    assert page.locator("#next").is_disabled()
    tap(page, *(f"#options [value='{n}']" for n in right))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    tap(page, "#next")


def test_from_the_page_to_the_scores(phone, made, key, tmp_path):
    phone.get_by_text("是，我了解书法").click()
    for n, question in enumerate(key["questions"]):
        if n == 3:
            phone.reload()
        answer(phone, question)
    assert phone.locator("#contact").inner_text() == "</script><b>李 & Li"
    with phone.expect_download() as download:
        phone.get_by_role("button", name="保存为文件").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)

    phone.on("dialog", lambda dialog: dialog.accept())
    tap(phone, "#again", "#language")
    phone.get_by_text("No, I do not").click()
    wrong = (min(key["questions"][0]["targets"].values())[0] + 1) % 4
    phone.locator(f"#options [value='{wrong}']").click()
    phone.get_by_text("Stop here").click()
    phone.get_by_role("button", name="Copy the code").click()
    (tmp_path / "pasted.txt").write_text(phone.evaluate("navigator.clipboard.readText()"))

    scores = bimo.survey(tmp_path, key=made.key)
    assert (len(scores.responses), scores.partial, scores.left_out) == (2, 1, [])
    assert [row.scores["knows"].rate for row in scores.rows] == [1] * 8 + [0]
    others = [score for row in scores.rows if (score := row.scores["does_not_know"])]
    assert [(score.hits, score.picks) for score in others] == [(0, 1)]


def test_each_option_shows_its_own_glyph(phone, key):
    tap(phone, "#yes")
    for at in (0, len(key["questions"]) - 1):
        picture = phone.evaluate("at => (show(at), questions[at].picture)", at)
        strip = np.asarray(Image.open(BytesIO(b64decode(picture))).convert("L"), float)
        glyphs = np.split(strip, strip.shape[1] // SIDE, axis=1)
        screen = Image.open(BytesIO(phone.screenshot())).convert("L")
        options = [f"#options [value='{n}']" for n in range(len(key["questions"][at]["options"]))]
        for n, place in enumerate(["#shown"] * bool(at) + options):
            x, y, width, height = phone.locator(f"{place} .glyph").bounding_box().values()
            seen = np.asarray(screen.resize((SIDE, SIDE), box=(x, y, x + width, y + height)))
            assert np.argmin([np.abs(glyph - seen).mean() for glyph in glyphs]) == n


def test_six_picks_are_needed_and_seven_will_not_do(phone, key):
    phone.evaluate("show", [q["kind"] for q in key["questions"]].index("turing"))
    able = []
    for n in [0, 1, 2, 3, 4, 5, 6, 0]:
        tap(phone, f"#options [value='{n}']")
        able.append(phone.locator("#next").is_enabled())
    assert able == [False] * 5 + [True, False, True]
