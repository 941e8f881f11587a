"""Every command and program in the docs runs, page by page and in order, on small made-up inputs.

Training is cut to a few steps, and character sets to a few characters.
"""

import json
import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import bimo
from bimo.cli import app
from bimo.engines.brush import pretraining as brush
from bimo.engines.calliffusion import pretraining as calliffusion
from bimo.engines.calliffusion.encoder import in_vocabulary
from bimo.engines.zigan import presets as zigan
from bimo.evaluation.survey.answers import checksum
from bimo.glyph.forms import DATA, Forms
from bimo.samples.entries import file_entry
from bimo.samples.folders import pages_of
from bimo.text import template
from bimo.text.charsets import charset, is_han
from bimo.text.common import COMMONEST
from bimo.web.server import Server

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
ELSEWHERE = (
    *("pip install", "pytest", ".ci/run"),  # .ci/run does these
    "accelerate launch",  # test_train.py does
    "python scripts/",  # these rewrite the package, from the whole corpus
)
TAUGHT, UNSEEN = "永和春風天地", COMMONEST[:16]


def blocks(page):
    """Each program, and each command's words. A block marked `text` is neither."""
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            yield text
        elif not language:
            commands = re.split(r"\n|&&", text.replace("\\\n", " ").strip())
            wanted = (c for c in commands if not c.strip().startswith(ELSEWHERE))
            yield from (shlex.split(command, comments=True) for command in wanted)


@pytest.fixture(scope="module")
def desk(tmp_path_factory, write_hand):
    """A folder with every input that the docs name."""
    root = tmp_path_factory.mktemp("desk")
    for name in "samples", "glyphs", "more", "rubbing":
        write_hand(root / name, TAUGHT, 0.1, 3)
    for n, name in enumerate(["real", "their-output", "held-out"]):
        write_hand(root / name, UNSEEN, 0.1 * n, 3)
    write_hand(root / "one", "明")
    for script, char in ("regular", "永"), ("seal", "和"):
        folder = write_hand(root / "letters" / script, char)
        (folder / f"{char}.png").rename(folder / "a.png")
    for n, script in enumerate(["regular"] * 7 + ["clerical", "semi-cursive", "cursive", "seal"]):
        write_hand(root / "CORPUS" / script / f"hand{n}", "的一是不", n / 40)
    for script in "cursive", "seal":
        write_hand(root / "SECOND" / script / "other", "的一是不")
    shutil.copytree(root / "CORPUS/regular/hand0", root / "DATA/masters/regular/hand0")
    for style in "yan-zhenqing", "yu-shinan":
        write_hand(root / "DATA" / style / "test", "的是有")
        for part in "shots-1", "shots-10", "shots-100", "shots-200", "rest":
            write_hand(root / "DATA" / style / part, "永和")
    shutil.make_archive(root / "glyphs", "zip", root / "glyphs")
    shutil.copy(root / "glyphs/永.png", root / "永.heic")
    shutil.copy(root / "glyphs/和.png", root / "001.png")
    texts = {"labels.csv": "001.png,和", "held-out.txt": UNSEEN, "rubbing.txt": UNSEEN}
    texts |= dict.fromkeys(["poem.txt", "page.txt"], "白日依山尽，黄河入海流。")
    for name, text in (texts | {"cao-quan/text.txt": UNSEEN}).items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, "utf-8")
    cells = [np.pad(Forms().form(char, 100), 12) for char in UNSEEN]
    page = np.hstack([np.vstack(cells[n : n + 4]) for n in (12, 8, 4, 0)])
    for name in "rubbing.pdf", "cao-quan/01.png":
        Image.fromarray(255 - np.pad(page, 60)).save(root / name)
    filled_template(root / "photos")
    for name in "My.ttf", "Half.ttf", "ZiGAN.ttf", "My.ufo":
        bimo.font("智永", root / name, chars=UNSEEN, check=False)
    shutil.copy(DATA / "cursive.ttf", root / "Seal.ttf")
    return root


def filled_template(folder):
    blank = bimo.template(folder.with_suffix(".pdf"))
    pixels = next(pages_of([file_entry(blank.path)]))[1].copy()
    scale = pixels.shape[1] / template.WIDTH
    for n, char in enumerate(blank.pages[0][:6]):
        x, y = (round((edge + 3) * scale) for edge in template.box(n))
        pixels[y : y + 190, x : x + 190] = 255 - Forms().form(char, 190)[..., None]
    folder.mkdir()
    Image.fromarray(pixels).save(folder / "IMG_0001.jpg")


@pytest.fixture(autouse=True)
def briefly(monkeypatch, tmp_path, quick_learning):
    def few(name):
        return "".join(filter(is_han, charset(name)))[:12]

    monkeypatch.setattr("bimo.api.common.charset", few)
    monkeypatch.setitem(brush.PRESETS, "shipped", brush.PRESETS["tiny"])
    monkeypatch.setitem(calliffusion.PRESETS, "small", calliffusion.PRESETS["tiny"])
    size = replace(zigan.PRESETS["tiny"].size, steps=4, layout_steps=4)
    for name in [*zigan.PRESETS, "mine"]:
        monkeypatch.setitem(zigan.PRESETS, name, zigan.Preset(zigan.Method(), size))
    monkeypatch.setattr("bimo.engines.calliffusion.teaching.STEPS", 4)
    monkeypatch.setattr("bimo.evaluation.recogniser.network.WIDTHS", (8, 16, 32, 64))
    monkeypatch.setattr("bimo.evaluation.recogniser.training.BATCH", 8)
    monkeypatch.setattr("bimo.evaluation.objective.CHARS", "的")
    monkeypatch.setattr("bimo.evaluation.benchmark.rows.ROWS", ("source", "brush-1"))
    for place in "cache", "data":
        monkeypatch.setattr(f"platformdirs.user_{place}_path", lambda *a, **k: tmp_path / "home")
    monkeypatch.setattr("webbrowser.open", print)
    monkeypatch.setattr(Server, "wait", lambda self: None)


def prepare(words):
    """Do what a reader would have done before this command. Returns any words to add."""
    text = words if isinstance(words, str) else " ".join(words)
    for name in {"my.style", "liu.style"} & set(re.findall(r"[\w-]+\.style", text)):
        if not re.search(f'(-o |learn.*, "){name}', text) and not Path(name).exists():
            bimo.learn("samples", name)
    if made := re.search(r'(?:learn .*-o |learn\(.*, ")([\w-]+\.style)', text):
        Path(made[1]).unlink(missing_ok=True)
    if "returned/" in text:
        key = json.loads(Path("survey.key.json").read_text("utf-8"))
        picks = "".join(chr(97 + n) for q in key["questions"] for n in min(q["targets"].values()))
        parts = ["bimo", key["survey"], "00000001", "y", picks]
        Path("returned").mkdir()
        Path("returned/1.txt").write_text("-".join([*parts, checksum("".join(parts))]), "utf-8")
    if "calliffusion" in text:
        try:
            in_vocabulary("人")
        except bimo.BimoError as error:
            pytest.skip(str(error))
    added = {"serve": "--port 0", "recogniser": "--steps 4", "benchmark": "--metrics iou"}
    return added.get(words[1], "").split()


@pytest.mark.parametrize("page", [p for p in PAGES if any(blocks(p))], ids=lambda page: page.name)
def test_its_commands_run(page, desk, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(desk, tmp_path / "desk"))
    for block in blocks(page):
        added = prepare(block)
        if isinstance(block, str):
            exec(block, {})
        else:
            assert block[0] == "bimo", block
            result = CliRunner().invoke(app, block[1:] + added, catch_exceptions=False)
            assert result.exit_code == 0, (block, result.output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(((?!http)[^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", t.lower().replace(" ", "-")) for t in titles]
