import json
from zipfile import ZipFile

import numpy as np
import pytest

from bimo.errors import BimoError
from bimo.glyph.forms import Forms, packaged
from bimo.output.gaps.original import Original
from bimo.samples.sample import Sample
from bimo.style import file
from bimo.style.file import Style, load_style, save_style

SAMPLES = [
    Sample("永", Forms().form("永", 12), "永.png"),
    Sample("𠀀", np.eye(3, dtype="u1"), "b", True),
]
STYLE = Style("手", "brush", "abc", b"weights", "clerical", "mainland", 7, SAMPLES)
STYLE.original = Original("My.ttf", b"outlines")


def contents(style):
    samples = [(s.char, s.ink.tolist(), s.source, s.doubtful) for s in style.samples]
    return vars(style) | {"samples": samples}


@pytest.fixture
def path(tmp_path):
    save_style(STYLE, tmp_path / "my.style")
    return tmp_path / "my.style"


def rewrite(path, **changes):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(members["style.json"]) | changes
    members["style.json"] = json.dumps({k: v for k, v in index.items() if v is not None})
    with ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def test_a_style_comes_back_whole_and_saves_to_the_same_bytes(path):
    before, loaded = path.read_bytes(), load_style(path)
    assert contents(loaded) == contents(STYLE)
    save_style(loaded, path)
    assert path.read_bytes() == before


def test_its_font_of_forms_comes_back(path):
    save_style(Style("a", "brush", "", b"", forms=packaged("marks")), path)
    assert load_style(path).forms.data == packaged("marks").data


def test_optional_keys_may_be_absent_and_unknown_ones_present(path):
    rewrite(path, original=None, note="later")
    assert contents(load_style(path)) == contents(STYLE) | {"original": None}


def test_a_newer_format_is_refused_by_name(path):
    rewrite(path, version=2, samples="kept another way")
    with pytest.raises(BimoError, match=r"my\.style was made by a newer bimo"):
        load_style(path)


@pytest.mark.parametrize(
    "change",
    [
        {"format": "other"},
        {"version": "1"},
        {"seed": 1e999},
        {"engine": None},
        {"samples": [1]},
        {"forms": "a.ttf"},
    ],
)
def test_a_malformed_index_is_refused_by_name(path, change):
    rewrite(path, **change)
    with pytest.raises(BimoError, match=r"my\.style is not a style file"):
        load_style(path)


def test_a_cut_file_is_refused_by_name(path):
    whole = path.read_bytes()
    for length in range(0, len(whole), 7):
        path.write_bytes(whole[:length])
        with pytest.raises(BimoError, match=r"my\.style"):
            load_style(path)


def test_a_flipped_bit_is_refused_by_name_or_changes_nothing(path):
    whole, refused = path.read_bytes(), 0
    for n in range(len(whole)):
        path.write_bytes(whole[:n] + bytes([whole[n] ^ 1 << n % 8]) + whole[n + 1 :])
        try:
            assert contents(load_style(path)) == contents(STYLE)
        except BimoError as error:
            assert "my.style" in str(error)
            refused += 1
    assert refused > len(whole) / 2


def test_the_limit_on_size_holds_both_ways(path, monkeypatch):
    monkeypatch.setattr(file, "LARGEST_UNPACKED", 50)
    for action in (lambda: load_style(path), lambda: save_style(STYLE, path)):
        with pytest.raises(BimoError, match="limit"):
            action()
