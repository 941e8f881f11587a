"""The page in a real browser."""

import shutil
from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image
from playwright.sync_api import expect

from bimo.glyph.face import Face
from bimo.glyph.raster import rasterise
from bimo.style.file import load_decisions, load_style


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_text(name).click()
    return download.value.path().read_bytes()


def check(page, chars):
    page.locator("#review-form select").select_option("typed")
    page.locator("#review-form input").fill(chars)
    page.get_by_text("Check the glyphs").click()
    page.locator("#filter label", has_text="All").click()
    expect(page.locator(".tile")).to_have_count(len(chars))


def test_from_upload_to_font(open_page, server, page_photo, write_hand, tmp_path, quick_learning):
    photo, text = page_photo
    hand = write_hand(tmp_path / "hand", "山水风云龙")
    own = (hand / "龙.png").rename(tmp_path / "my dragon.png")
    (hand / "山.png").rename(hand / "出.png")
    page = open_page("#learn")
    page.locator("#files").set_input_files([photo, shutil.make_archive(hand, "zip", hand)])
    page.get_by_label("What the pages say").fill(text)
    page.get_by_text("Find the characters").click()
    expect(page.locator(".sample")).to_have_count(14)
    expect(page.locator("#pages img")).to_have_count(1)
    page.get_by_label("Label of 出.png").fill("山")
    page.locator(".sample", has=page.get_by_label("Label of 云.png")).get_by_role("button").click()
    page.get_by_label("Name of the style").fill("<我>")
    page.locator("#teach").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be called '<我>'")
    page.get_by_label("Name of the style").fill("我的 & 字")
    page.locator("#teach").click()
    expect(page.locator("#learned h2")).to_contain_text("我的 & 字 is learned")
    path = server.folder / "我的 & 字.style"
    taught = {sample.char for sample in load_style(path).samples if not sample.doubtful}
    assert taught == set(text + "山水风")

    page.get_by_text("Review its glyphs").click()
    check(page, "永和龙年")
    verdict = page.locator("#verdict")
    page.locator(".tile[value=永]").click()
    page.get_by_label("Drawing 3").click()
    expect(verdict).to_have_text("✓ Redrawn")
    for slider, value in (("#weight", "1.3"), ("#size", "0.8")):
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator(slider).fill(value)
    page.keyboard.press("Escape")
    page.locator(".tile[value=龙]").click()
    page.locator("#image").set_input_files(own)
    expect(verdict).to_have_text("✓ From an image")
    page.keyboard.press("Escape")
    page.locator(".tile[value=和]").click()
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("#accept").click()
    page.reload()
    expect(page.get_by_text("Decided 3")).to_be_visible()
    decisions = load_decisions(path)
    assert (decisions["永"].weight, decisions["永"].size) == (1.3, 0.8)

    page.locator("nav").get_by_text("Font").click()
    page.locator("#font-form select").select_option("typed")
    page.locator("#font-form textarea").fill("永和龙年")
    page.get_by_text("Make the font").click()
    face = Face(downloaded(page, "Download 我的 & 字.ttf"), "made")
    for char in "永和龙":
        inked = face.as_set(char, 200) > 127
        decided = rasterise(decisions[char].glyph.outline.placed(200), 200, 200) > 127
        assert (inked & decided).sum() / (inked | decided).sum() > 0.9
    assert "年" in face
    expect(page.get_by_role("alert")).to_have_count(0)
    assert page.evaluate("document.fonts.load('9px made', '永').then(found => found.length)") == 1


def test_writing_in_chinese_on_a_phone(open_page):
    page = open_page(locale="zh-CN", viewport={"width": 360, "height": 740})
    page.get_by_text("仿柳公权").click()
    page.get_by_label("正文").fill("厚德😀")
    expect(page.get_by_role("alert")).to_contain_text("字库里没有这些字")
    page.get_by_label("正文").fill("厚德载物")
    page.get_by_text("横批").click()
    page.wait_for_function("() => work.naturalWidth > 2 * work.naturalHeight")
    picture = Image.open(BytesIO(downloaded(page, "下载图片")))
    assert picture.width > 2 * picture.height
    assert (np.asarray(picture.convert("L")) < 80).mean() > 0.03
    sheet = pypdfium2.PdfDocument(downloaded(page, "下载字帖"))
    assert sheet.get_metadata_value("Title") == "仿柳公权"
    for language in ("English", "中文"):
        page.get_by_text(language).click()
        for link in page.locator("nav a").all():
            link.click()
            expect(link).to_have_attribute("aria-current", "page")
            assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(
        """import("/static/words.js").then(({ WORDS }) =>
          [...document.querySelectorAll("[data-t]")].every((found) => found.dataset.t in WORDS)
          && Object.values(WORDS).every((words) => words.length === 2))"""
    )


def test_two_tabs_review_one_copy_of_a_built_in_style(open_page, server):
    first, second = open_page("#review"), open_page("#review")
    for page in (first, second):
        expect(page.locator("#review-title")).to_contain_text("Yan Zhenqing")
        check(page, "永和")
        page.locator(".tile[value=永]").click()
    first.get_by_label("Drawing 2").click()
    expect(first.locator("#verdict")).to_have_text("✓ Redrawn")
    second.locator("#accept").click()
    expect(second.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(second.locator("#verdict")).to_have_text("✓ Redrawn")
    second.keyboard.press("Escape")
    second.locator(".tile[value=和]").click()
    second.locator("#size").fill("0.9")
    expect(second.locator("#verdict")).to_have_text("✓ Accepted")
    (path,) = server.folder.glob("*.style")
    assert {c: d.kind for c, d in load_decisions(path).items()} == {
        "永": "redrawn",
        "和": "accepted",
    }
