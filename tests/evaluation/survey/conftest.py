import json

import numpy as np
import pytest
from PIL import Image

import bimo
from bimo.evaluation.survey.answers import checksum
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped

CHARS = (
    "天地玄黃宇宙洪荒日月盈辰宿列張寒來暑往秋收冬藏餘成歲律呂調陽雲騰致雨露結為霜金生麗水玉出崑岡劍號巨"
    "珠稱夜光果珍李菜重海河淡"
)


@pytest.fixture(scope="session")
def inputs(tmp_path_factory, write_hand):
    """Real glyphs as one-bit scans, two methods' as smooth images, and letters in five scripts."""
    root = tmp_path_factory.mktemp("inputs")
    (root / "scans").mkdir()
    for char in CHARS:
        Image.fromarray(cropped(Forms().form(char, 160)) < 128).save(root / "scans" / f"{char}.tif")
    write_hand(root / "leaning", CHARS, 0.3, 3)
    write_hand(root / "upright", CHARS, -0.2, 5)
    for n, script in enumerate(["regular", "行书", "Cursive", "隸書", "seal"]):
        (folder := root / "letters" / script).mkdir(parents=True)
        for char in "a4":
            ink = np.pad(Forms().form("永和"[char == "a"], 60 + 10 * n), 9)
            Image.fromarray(~ink).save(folder / f"{char}.png")
    return root


@pytest.fixture(scope="session")
def make(inputs):
    def make(output, **changes):
        counts = {"fake": 1, "real": 1, "turing": 1, "script": 5, "closest": 2}
        methods = [inputs / "leaning", f"方法={inputs / 'upright'}"]
        given = {"real": inputs / "scans", "generated": methods, "letters": inputs / "letters"}
        given |= {"held_out": True, "questions": counts, "seed": 987654321}
        return bimo.survey(output=output, **given | changes)

    return make


@pytest.fixture(scope="session")
def made(make, tmp_path_factory):
    return make(tmp_path_factory.mktemp("survey") / "study.html", contact="</script><b>李 & Li")


@pytest.fixture(scope="session")
def key(made):
    return json.loads(made.key.read_text("utf-8"))


@pytest.fixture(scope="session")
def code(key):
    """The code of a respondent who gets the first so many questions right, and stops."""

    def code(respondent=1, knows="y", count=99, survey=key["survey"]):
        letters = ""
        for n, question in enumerate(key["questions"]):
            right = question["targets"][min(question["targets"])]
            letters += "".join(chr(97 + pick) if n < count else "z" for pick in right)
        parts = ["bimo", survey, f"{respondent:08x}", knows, letters]
        return "-".join([*parts, checksum("".join(parts))])

    return code
