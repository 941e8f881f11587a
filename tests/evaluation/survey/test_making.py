import json
import re
import shutil
from base64 import b64decode
from collections import Counter
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import bimo
from bimo import BimoError
from bimo.evaluation.survey.preparing import SIDE, prepared
from bimo.evaluation.survey.shelves import shelf
from bimo.glyph.forms import DATA

ONLY_FAKE = {"fake": 3, "real": 0, "turing": 0, "script": 0, "closest": 0}


def data_of(made):
    return json.loads(re.search(r'json">(.*?)</script>', made.page.read_text("utf-8"))[1])


def questions_of(made):
    return json.loads(made.key.read_text("utf-8"))["questions"]


def chars_of(made):
    glyphs = [q for q in questions_of(made) if q["kind"] != "script"]
    return [char for q in glyphs for char in {option[0] for option in q["options"]}]


def test_every_kind_is_made_and_no_character_comes_twice(made, key):
    assert made.questions == {"fake": 2, "real": 2, "turing": 2, "script": 5, "closest": 2}
    assert not made.left_out
    assert len(chars_of(made)) == len(set(chars_of(made))) == 8 + 8 + 24 + 2
    scripts = [q["targets"][""][0] for q in key["questions"] if q["kind"] == "script"]
    assert sorted(scripts) == [0, 1, 2, 3, 4]


def test_the_key_tells_what_each_picture_shows(made, key, inputs):
    folders = {"real": "scans", "leaning": "leaning", "方法": "upright"}
    shelves = {source: shelf(inputs / folder, None) for source, folder in folders.items()}
    for shown, question in zip(data_of(made)["questions"], key["questions"], strict=True):
        if question["kind"] == "script":
            continue
        names = [name.split() for name in [question["shown"], *question["options"]] if name]
        strip = ~np.asarray(Image.open(BytesIO(b64decode(shown["picture"]))).convert("L"))
        expected = np.hstack([prepared(shelves[source][char]()) for char, source in names])
        assert np.abs(strip.astype(int) - expected).max() < 20
        for method, target in question["targets"].items():
            sought = "real" if question["kind"] == "real" else method
            assert target == [n for n, o in enumerate(question["options"]) if o[2:] == sought]


def test_the_page_holds_only_pictures_and_counts(made, key):
    html, data = made.page.read_text("utf-8"), data_of(made)
    for secret in ("leaning", "upright", "方法", "scans", ".tif", key["seed"], "://"):
        assert secret not in re.sub(r'"picture": "[^"]*"', "", html)
    assert set(data) == {"id", "contact", "questions"}
    blanked = {json.dumps(question | {"picture": ""}) for question in data["questions"]}
    assert len(blanked) == 5  # questions of a kind differ in nothing else
    for question in data["questions"]:
        picture = Image.open(BytesIO(b64decode(question["picture"])))
        assert (picture.size, picture.info) == ((SIDE * question["glyphs"], SIDE), {})


def test_answers_fall_in_every_place(make, tmp_path):
    made = make(tmp_path / "a.html", questions=ONLY_FAKE | {"fake": 7}, seed=1)
    places = Counter(n for q in questions_of(made) for (n,) in q["targets"].values())
    assert set(places) == {0, 1, 2, 3}


def test_only_a_seed_repeats_a_survey(make, tmp_path):
    few = ONLY_FAKE | {"fake": 1}
    ids = [
        make(tmp_path / f"{n}.html", questions=few, seed=seed).survey
        for n, seed in enumerate([5, 5, None, None])
    ]
    assert ids[0] == ids[1] and len(set(ids)) == 3


def test_training_samples_are_never_shown(make, inputs, tmp_path, write_hand):
    chars = sorted(path.stem for path in (inputs / "scans").iterdir())
    (tmp_path / "seen.txt").write_text("".join(chars[:-14]), "gb18030")
    trained = [tmp_path / "seen.txt", write_hand(tmp_path / "shots", chars[-14:-9])]
    made = make(tmp_path / "a.html", trained=trained, held_out=False)
    assert set(chars_of(made)) == set(chars[-9:])
    assert "share 9 that were not trained on" in made.left_out["turing"]
    assert "leaves it 1 of 2" in made.left_out["closest"]


def test_copies_and_damaged_files_are_named_and_left_out(make, inputs, tmp_path, caplog):
    (method := tmp_path / "method").mkdir()
    for char in "天地玄黃":
        shutil.copy(inputs / "leaning" / f"{char}.png", method)
    shutil.copy(inputs / "scans" / "宇.tif", method)
    (method / "宙.png").write_bytes(b"not a picture")
    for char in "洪荒":
        Image.new("L", (50, 50), 255).save(method / f"{char}.png")
    counts = ONLY_FAKE | {"fake": 0, "closest": 8}
    made = make(tmp_path / "a.html", generated=[method, inputs / "upright"], questions=counts)
    assert set(chars_of(made)) == set("天地玄黃")
    assert "copy of the real one: 宇" in caplog.text
    assert "宙.png is not an image" in caplog.text and "洪.png is blank" in caplog.text


def test_it_says_which_kinds_its_inputs_do_not_allow(make, inputs, tmp_path, caplog):
    made = make(tmp_path / "a.html", generated=inputs / "leaning", letters=None)
    assert set(made.left_out) == {"script", "closest"}
    assert '"pick the closest": It needs --generated glyphs of two methods' in caplog.text
    made = make(tmp_path / "b.html", real=(), generated=())
    assert made.questions == {"script": 5}


def test_several_hands_one_of_them_a_font(make, inputs, tmp_path):
    for hand in ("scans", "printed"):
        shutil.copytree(inputs / "leaning", tmp_path / "method" / hand)
    real = [inputs / "scans", f"printed={DATA / 'mainland.ttf'}"]
    counts = ONLY_FAKE | {"fake": 8}
    made = make(tmp_path / "a.html", real=real, generated=tmp_path / "method", questions=counts)
    assert {question["hand"] for question in questions_of(made)} == {"scans", "printed"}
    assert len(set(chars_of(made))) == 32


def test_a_key_is_never_replaced_unasked(make, tmp_path):
    (key := tmp_path / "a.key.json").write_text("precious")
    with pytest.raises(BimoError, match="--force"):
        make(tmp_path / "a.html")
    assert key.read_text() == "precious" and not (tmp_path / "a.html").exists()
    assert questions_of(make(tmp_path / "a.html", questions=ONLY_FAKE, force=True))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"held_out": False}, "--trained"),
        ({"real": "absent"}, "no file or folder absent"),
        ({"real": ["a=x", "b=y"]}, "must hold a folder or font called a"),
        ({"generated": ["a/out", "b/out"]}, "Two are called out"),
        ({"generated": "real=out"}, "call none of them real"),
        ({"generated": (), "letters": None}, "No question can be made"),
        ({"trained": "scan=x.txt"}, "Did you mean scans"),
        ({"trained": bimo.styles()[0].path}, "names no Chinese character that was trained on"),
        ({"questions": {"turin": 1}}, "Did you mean turing"),
        ({"questions": {"fake": 201}}, "from 0 to 200"),
        ({"detail": 3}, "from 24 to 216"),
    ],
)
def test_bad_input(make, tmp_path, changes, message):
    with pytest.raises(BimoError, match=message):
        make(tmp_path / "a.html", **changes)
    assert not list(tmp_path.iterdir())
