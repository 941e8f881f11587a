from dataclasses import replace

import cv2
import numpy as np
import pytest

import bimo
from bimo.engines.brush.drawing import BrushWriter
from bimo.style.bolder import Bolder
from bimo.style.proofing import MOST_REDRAWS
from bimo.style.scribe import Scribe


@pytest.fixture
def blotting(monkeypatch):
    """Have the engine blot the drawings that a rule picks. Returns the requests made of it."""
    draw = BrushWriter.draw

    def blot_if(rule):
        made = []

        def blotted(self, requests, forms, weight=1):
            made.extend(requests)
            fields = [np.ascontiguousarray(f) for f in draw(self, requests, forms, weight)]
            for request, field in zip(requests, fields, strict=True):
                if rule(request, weight):
                    cv2.circle(field, (84, 50), 20, 9.0, -1)
            return fields

        monkeypatch.setattr(BrushWriter, "draw", blotted)
        return made

    return blot_if


def points(glyph):
    return glyph.outline.points


def test_a_sound_glyph_is_the_likeliest_drawing():
    checked, plain = (Scribe("颜真卿", "taiwan", check=c).draw("永山林") for c in (True, False))
    for ours, theirs in zip(checked, plain, strict=True):
        assert ours.doubt is None and np.array_equal(points(ours), points(theirs))


def test_a_blot_is_mended_by_a_lighter_drawing_of_the_same_variant(blotting):
    made = blotting(lambda request, weight: request.char == "林" and weight == 1)
    assert Scribe("颜真卿", "taiwan").draw("林")[0].doubt is None
    assert [request.variant for request in made if request.char == "林"] == [0, 0]


def test_another_variant_is_tried_next_and_results_repeat(blotting):
    blotting(lambda request, weight: request.char == "林" and not request.variant)
    first, again = (Scribe("颜真卿", "taiwan").draw("林")[0] for _ in range(2))
    assert first.doubt is None and np.array_equal(points(first), points(again))


def test_a_dot_that_the_engine_overlooks_is_drawn_from_a_bolder_form(monkeypatch):
    draw = BrushWriter.draw

    def overlooking(self, requests, forms, weight=1):
        if not isinstance(forms, Bolder):
            requests = [replace(r, char=r.char.replace("犬", "大")) for r in requests]
        return draw(self, requests, forms, weight)

    monkeypatch.setattr(BrushWriter, "draw", overlooking)
    plain, mended = (Scribe("颜真卿", "taiwan", check=c).draw("犬")[0] for c in (False, True))
    assert mended.doubt is None and not np.array_equal(points(plain), points(mended))


def test_a_glyph_that_always_fails_keeps_its_doubt_and_is_counted(blotting, tmp_path, caplog):
    made = blotting(lambda request, weight: request.char == "林")
    doubt = Scribe("颜真卿", "taiwan").draw("林")[0].doubt
    left, top, right, bottom = doubt.box
    assert doubt.kind in ("blot", "filled") and left < 84 / 128 < right and top < 50 / 128 < bottom
    assert sum(request.char == "林" for request in made) == 1 + MOST_REDRAWS
    assert bimo.write("山林", "颜真卿", tmp_path / "a.svg").doubts == "林"
    assert "U+6797" in caplog.text
    assert bimo.practice("山林", "颜真卿", tmp_path / "a.pdf").doubts == "林"
    assert bimo.glyphs("颜真卿", tmp_path, chars="山林").doubts == "林"
    assert bimo.glyphs("颜真卿", tmp_path, chars="山林", check=False).doubts == ""


def test_a_doubted_glyph_is_red_in_a_ufo(blotting, tmp_path):
    from ufoLib2 import Font

    from bimo.output.gaps import stamps

    blotting(lambda request, weight: request.char == "林")
    assert bimo.font("颜真卿", tmp_path / "a.ufo", chars="山林").doubts == "林"
    red = [g.unicode for g in Font.open(tmp_path / "a.ufo") if g.markColor == stamps.DOUBTFUL]
    assert red == [ord("林")]


def test_a_style_that_fails_everywhere_is_redrawn_once(blotting):
    made = blotting(lambda request, weight: True)
    Scribe("颜真卿", "taiwan").draw("林")
    assert sum(request.char == "林" for request in made) == 2


def test_redraws_differ_and_the_sound_come_first(blotting):
    blotting(lambda request, weight: request.variant % 3)
    scribe = Scribe("颜真卿", "taiwan")
    redraws = scribe.redraws("林", 6)
    assert len({points(g).tobytes() for g in [*redraws, *scribe.draw("林")]}) == 7
    scores = [g.doubt.score if g.doubt else -99 for g in redraws]
    assert scores == sorted(scores) and scores[0] < scores[-1]


def test_a_free_hand_that_keeps_failing_ends_with_the_printed_strokes(blotting):
    made = blotting(lambda request, weight: request.char == "林" and request.plainness < 1)
    assert Scribe("米芾", "taiwan").draw("林")[0].doubt is None
    assert [request.plainness for request in made if request.char == "林"] == [0, 0.5, 1]
