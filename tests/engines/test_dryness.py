from dataclasses import replace

import cv2
import numpy as np
import pytest

from bimo.engines import Request
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.dryness import FINE, dryness_of, streaked
from bimo.engines.brush.weights import Hand, load_base
from bimo.glyph.forms import Forms
from bimo.glyph.ink import field, grown, resized
from bimo.text.common import COMMONEST

CHARS = COMMONEST[:80]


def wet(char):
    return field(grown(Forms().form(char, 128), 1)) / 40


def solid(some):
    return np.uint8(255) * (cv2.resize(some, (FINE, FINE), interpolation=cv2.INTER_CUBIC) > 0)


def dried(char, seed=0):
    return streaked(wet(char), np.random.default_rng([ord(char), seed]))


def test_streaks_lie_in_the_tail_of_the_falling_stroke():
    rows, columns = np.nonzero(solid(wet("十")) & ~solid(dried("十")))
    assert len(rows) > 50 and np.ptp(columns) < 20 and rows.min() > 0.42 * FINE


def test_a_level_stroke_stays_wet():
    assert np.array_equal(dried("一"), wet("一"))


@pytest.mark.parametrize("seed", range(3))
def test_streaks_take_little_ink_and_break_nothing_off(seed):
    pairs = [(solid(wet(char)), solid(dried(char, seed))) for char in CHARS]
    assert sum(not np.array_equal(*pair) for pair in pairs) > len(CHARS) / 3
    for before, after in pairs:
        assert (after <= before).all() and after.sum() > 0.8 * before.sum()
        pieces = [cv2.connectedComponents(ink, connectivity=4)[0] for ink in (before, after)]
        assert pieces[0] == pieces[1]


def test_dryness_is_found_in_samples_that_have_it():
    assert dryness_of(resized(solid(wet(char)), 128) for char in CHARS) == dryness_of([]) == 0
    assert dryness_of(resized(solid(dried(char)), 128) for char in CHARS) > 0.8


def test_a_hand_runs_dry_as_often_as_it_should_and_the_same_each_time():
    hand = Hand(brush := load_base(), brush.hands.index("wang-duo"))

    def streaks(dryness, chars=CHARS):
        writer = BrushWriter(replace(hand, dryness=dryness))
        fields = writer.draw([*map(Request, chars)], Forms())
        return {char for char, drawn in zip(chars, fields, strict=True) if len(drawn) == FINE}

    assert set() == streaks(0) < streaks(0.4) == streaks(0.4, CHARS[::-1]) < streaks(1)
