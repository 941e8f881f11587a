from pathlib import Path

import pytest

import bimo
from bimo.evaluation.recogniser.examples import gather, held_out
from bimo.evaluation.recogniser.model import load_recogniser
from bimo.glyph.forms import DATA
from bimo.progress import listening
from bimo.samples.corpus import Master, masters_of
from bimo.text.common import COMMONEST


def test_it_reads_glyphs_that_it_was_not_fitted_to(trained):
    assert trained.chars == 8 and set(trained.held_out) == {"regular", "clerical"}
    for held in trained.held_out.values():
        assert held.glyphs == 8 and held.character >= 0.75 and held.script >= 0.75
    assert len(load_recogniser(trained.path).held_out) == 16
    assert list(trained.path.parent.iterdir()) == [trained.path]


def test_a_script_never_gives_up_its_only_glyph_and_extra_hands_give_first():
    first, second = (Master("seal", name, Path(f"{name}.ttf")) for name in "ab")
    rows = [(first, "人"), (first, "永"), (second, "人"), (second, "永"), (second, "我")]
    assert held_out(rows, [second]) == {(second, "人")}
    assert held_out(rows[:2], []) == set()


def test_every_specimen_of_a_held_out_glyph_is_held_out(tmp_path, write_hand):
    for name in "ab":
        hand = write_hand(tmp_path / "regular" / name, "人我")
        (hand / "人_2.png").write_bytes((hand / "人.png").read_bytes())
    examples = gather(masters_of(tmp_path))
    out = examples.labels[examples.weights == 0, 0]
    assert sorted(examples.chars[n] for n in out) == ["人", "人", "我"]


def test_a_simplified_cursive_font_stands_in_for_the_common_characters_it_lacks(corpus):
    examples = gather(masters_of(corpus), [Master("cursive", "font", DATA / "mainland.ttf")])
    cursive = examples.labels[examples.labels[:, 1] == examples.scripts.index("cursive"), 0]
    assert sorted(examples.chars[n] for n in cursive) == sorted(COMMONEST)


def test_of_a_benchmark_only_the_rest_is_read(corpus, tmp_path, write_hand, monkeypatch):
    monkeypatch.setattr("bimo.evaluation.recogniser.training.BATCH", 4)
    for part, char in {"rest": "永", "test": "山", "shots-1": "水"}.items():
        write_hand(tmp_path / "data" / "hand" / part, char)
    bimo.recogniser(corpus, benchmark=tmp_path / "data", steps=1)
    assert set(load_recogniser().chars) & set("永山水") == {"永"}


def test_a_resumed_run_is_the_same_run(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("bimo.evaluation.recogniser.training.BATCH", 4)
    begun = []

    def stop(label, done, total):
        if label == "recognising":
            begun.append(done)
            if begun == [0, 1, 2]:
                raise KeyboardInterrupt

    whole = bimo.recogniser(corpus, tmp_path / "whole.safetensors", steps=3).path
    with listening(stop):
        with pytest.raises(KeyboardInterrupt):
            bimo.recogniser(corpus, steps=3)
        resumed = bimo.recogniser(corpus, steps=3).path
    assert begun == [0, 1, 2, 1, 2, 3] and resumed.read_bytes() == whole.read_bytes()


def test_another_file_is_not_taken_for_a_recogniser(tmp_path):
    (tmp_path / "notes.safetensors").write_text("notes")
    for path in (tmp_path / "notes.safetensors", DATA.parents[1] / "checking/network.safetensors"):
        with pytest.raises(bimo.BimoError, match="not a recogniser"):
            load_recogniser(path)
