import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import bimo
from bimo.glyph.forms import Forms

PATIENCE = 180_000  # milliseconds
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def server(tmp_path):
    with bimo.serve(0, tmp_path / "styles") as running:
        yield running


@pytest.fixture(scope="session")
def page_photo(tmp_path_factory):
    """A page of two columns, and its text."""
    text, paper = "天地玄黄宇宙洪荒日月", np.zeros((900, 460), np.uint8)
    for n, char in enumerate(text):
        top, left = 60 + 156 * (n % 5), 250 - 180 * (n // 5)
        paper[top : top + 140, left : left + 140] = Forms("mainland").form(char, 140)
    path = tmp_path_factory.mktemp("photo") / "IMG_0012.jpg"
    Image.fromarray((235 - 0.8 * paper).astype(np.uint8)).save(path)
    return path, text


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def open_page(browser, server):
    """Open tabs, none of which may throw, break its security policy or call another host."""
    faults, contexts = [], []

    def called(request):
        if not request.url.removeprefix("blob:").startswith(server.url):
            faults.append(request.url)

    def open_page(view="", **options):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", called)
        page.goto(server.url + view)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
