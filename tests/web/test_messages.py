"""Every message in the code that the server imports has Chinese, unless the page cannot cause it.

If this fails, add a row to static/messages.js or static/words.js, or a line to unreachable.txt.
"""

import ast
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from playwright.sync_api import expect

import bimo
from bimo.checking.reading import REASONS
from bimo.engines import NAMES
from bimo.web.server import REFUSALS

ROOT = Path(bimo.__file__).parents[1]
LINES = Path(__file__).with_name("unreachable.txt").read_text("utf-8").splitlines()
UNREACHABLE = tuple(line for line in LINES if line and not line.startswith("#"))
MESSAGES = {"BimoError": 0, "log.warning": 0, "abort": 1, "blaming": 0}  # and which argument
LABELS = {"track": 1, "_in_batches": 2, "_read_all": 2}
NAMES_KEPT = (
    "bimo|ZiGAN|Calliffusion|TW-Sung|Arphic Public License|HF_ENDPOINT|BIMO_DEVICE|"
    "google-bert/bert-base-chinese|PDF|SVG|UFO|CSV|UTF|Unicode|zip|jpg|png|char|[MG]B"
)
COMPOSED = {
    "Left out: a.pdf, page 2 is blank.": "已略去：a.pdf 第 2 页 是空白的。",
    "Left out 永: a.ttf is damaged (x).": "已略去「永」：a.ttf 已损坏 (x).",
    "a.ufo is not a UFO, or is damaged.": "a.ufo 不是 UFO 字体，或已损坏。",
    "Cannot write a.b: No space left on device.": "无法写入 a.b：磁盘空间不足。",
    "a.csv, row 3: no one image is called b.png.": "a.csv 第 3 行：找不到唯一名为 b.png 的图片。",
    "Labelled as written, not as in the text: 於 for 于 and 1,200 more.": (
        "按实际写法标注，与释文不同：於（释文作于） 等（另有 1,200 个）"
    ),
    "There is no engine 'x'. Choose from brush.": "这个版本的 bimo 不支持 'x'。",
}


@cache
def modules():
    """The syntax of each module that the server or an engine imports, however late."""
    found, names = {}, ["bimo.web.server", *(f"bimo.engines.{name}.engine" for name in NAMES)]
    for name in names:
        path = ROOT.joinpath(*name.split("."))
        path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        if name.startswith("bimo.") and name not in found and path.is_file():
            found[name] = ast.parse(path.read_text("utf-8"))
            for node in ast.walk(found[name]):
                if isinstance(node, ast.ImportFrom):
                    names += [node.module, *(f"{node.module}.{part.name}" for part in node.names)]
    return {name: tree for name, tree in found.items() if name not in UNREACHABLE}


def filled(node, module):
    """A string as it could read, with 7 for whatever varies."""
    match node:
        case ast.Constant(str(text)):
            return re.sub("%[sdr]", "7", text)
        case ast.JoinedStr(parts):
            return "".join(filled(part, module) for part in parts)
        case ast.FormattedValue(value):
            return filled(value, module)
        case ast.Name(name) if name.isupper():
            value = getattr(import_module(module), name)
            return value if isinstance(value, str) else "7"
    return "7"


def arguments(functions):
    return {
        filled(node.args[n], module)
        for module, tree in modules().items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and (n := functions.get(ast.unparse(node.func), len(node.args))) < len(node.args)
    } - {"7"}


@pytest.fixture
def reword(open_page):
    script = """([texts, chinese]) => import("/static/messages.js").then(
      ({ inLanguage }) => texts.map((text) => inLanguage(text, chinese)))"""
    page = open_page("static/icon.svg")
    return lambda texts, chinese: page.evaluate(script, [list(texts), chinese])


def test_errors_and_warnings(reword):
    texts = [t for t in arguments(MESSAGES) if not t.startswith(UNREACHABLE)] + [*REFUSALS.values()]
    assert len(texts) > 100
    chinese = reword(texts + [f"Left out: {text}" for text in texts], True)
    english = [text for text in chinese if re.search("[A-Za-z]{2}", re.sub(NAMES_KEPT, "", text))]
    assert not english, "\n".join(english)
    assert [text for text in reword(texts, False) if "--" in text] == []
    assert reword(COMPOSED, True) == list(COMPOSED.values())


def test_progress_and_doubts(open_page):
    script = """import("/static/words.js").then(({ WORDS }) => WORDS)"""
    words = open_page("static/icon.svg").evaluate(script)
    adapting = ast.unparse(modules()["bimo.engines.brush.adapting"])
    stages = re.findall(r"\('([a-z]+)', [A-Z]", adapting)
    labels = arguments(LABELS) | {f"learning {stage}" for stage in stages}
    assert {"drawing", "learning brushwork"} <= labels
    keys = {f"doing.{label}" for label in labels} | {f"doubt.{kind}" for kind in REASONS}
    assert keys - words.keys() == set()
    assert [key for key in keys if words[key][1].isascii()] == []


def test_a_real_failure_follows_the_language(open_page, page_photo, tmp_path):
    (cut := tmp_path / "永.jpg").write_bytes(page_photo[0].read_bytes()[:3000])
    page = open_page("#learn", locale="zh-CN")
    page.locator("#files").set_input_files(cut)
    page.locator("#upload").get_by_role("button").last.click()
    expect(page.get_by_role("alert")).to_have_text(re.compile("^没有可用的样字。请以单字命名"))
    expect(page.locator("#learn-status .notes")).to_have_text(
        "已略去：无法读取 永.jpg：文件不完整或已损坏。"
    )
    page.get_by_text("English").click()
    expect(page.get_by_role("alert")).to_contain_text("There is no usable sample. Name each file")
