from dataclasses import replace

import numpy as np
import pytest

import bimo
from bimo.engines import load_engine
from bimo.evaluation.overlap import overlap
from bimo.glyph.forms import Forms, packaged
from bimo.glyph.ink import stroke_width
from bimo.glyph.raster import rasterise
from bimo.output.gaps.original import Original
from bimo.samples.sample import Sample
from bimo.style.decisions import Decision
from bimo.style.file import load_style
from bimo.style.finding import find_style
from bimo.style.scribe import Scribe


def inks(chars, style="颜真卿", region="taiwan", **options):
    glyphs = Scribe(style, region, **options).draw(chars)
    return [rasterise(glyph.outline.placed(128), 128, 128) for glyph in glyphs]


def test_the_built_in_styles_fit_the_base_and_each_has_its_own_hand():
    styles = [load_style(entry.path) for entry in bimo.styles()]
    assert len(styles) == 18
    assert {style.base for style in styles} == {load_engine("brush").base_id()}
    assert not any(style.samples for style in styles)
    drawn = [inks("永書", style) for style in styles]
    for n, ours in enumerate(drawn):
        assert all(overlap(ours, theirs).iou < 0.85 for theirs in drawn[:n])


@pytest.mark.parametrize("name", ["yan-zhenqing", "Yan Zhenqing", "颜真卿", "顏真卿", "颜体"])
def test_a_style_has_many_names(name):
    assert find_style(name).name == "yan-zhenqing"


def test_a_misspelt_style_gets_the_nearest():
    with pytest.raises(bimo.BimoError, match="mean yan-zhenqing"):
        find_style("yan-zhenqin")


@pytest.mark.parametrize("name", ["欧阳询", "ouyang xun", "王献之"])
def test_a_master_we_lack_gets_no_other_master(name):
    with pytest.raises(bimo.BimoError, match="bimo learn") as error:
        find_style(name)
    assert not any(n in str(error.value) for style in bimo.styles() for n in style.names)


def test_drawing_repeats_until_the_seed_changes():
    first, again, other = inks("永永"), inks("永永"), inks("永永", seed=1)
    assert np.array_equal(first, again)
    assert 0.4 < overlap(first, other).iou < 0.95
    assert 0.4 < overlap(first[:1], first[1:]).iou < 0.95


def test_sizes_are_natural_and_weights_even():
    mouth, country, one = drawn = inks("口國一")
    assert mouth.any(axis=0).sum() < 0.9 * country.any(axis=1).sum()
    assert one.any(axis=1).sum() < 0.35 * one.any(axis=0).sum()
    assert max(map(stroke_width, drawn)) < 2 * min(map(stroke_width, drawn))


def test_weight_thickens_and_thins():
    thin, usual, thick = (stroke_width(inks("永", weight=w)[0]) for w in (0.7, 1, 1.3))
    assert 1.15 * thin < usual < thick / 1.15


def test_each_region_gets_its_forms():
    mainland, taiwan = (inks("骨國", region=region) for region in ("mainland", "taiwan"))
    assert overlap(mainland[:1], taiwan[:1]).iou < 0.8
    assert overlap(mainland[1:], taiwan[1:]).iou > 0.97  # GB2312 has no 國


def test_another_font_can_be_the_source(tmp_path):
    (tmp_path / "own.ttf").write_bytes(packaged("mainland").data)
    assert np.array_equal(inks("骨", forms=tmp_path / "own.ttf"), inks("骨", region="mainland"))


def test_specimens_come_first_unless_they_are_doubtful():
    square = np.full((50, 50), 255, np.uint8)
    samples = [Sample("永", square, ""), Sample("和", square, "", doubtful=True)]
    samples.append(Sample("𠀀", square, ""))
    assert "𠀀" not in Forms()
    style = replace(find_style("颜真卿"), samples=samples)
    glyphs = Scribe(style, "taiwan").draw("永永和𠀀𠀀")
    assert [glyph.specimen for glyph in glyphs] == [True, False, False, True, True]
    assert overlap(inks("永", style), [square]).iou > 0.97


def test_what_cannot_be_drawn_is_named():
    with pytest.raises(bimo.BimoError, match=r"😀 \(U\+1F600\)"):
        inks("永😀")


def test_a_decided_glyph_is_the_first_take_ahead_of_specimens():
    style = replace(
        find_style("颜真卿"), samples=[Sample("永", np.full((9, 9), 255, np.uint8), "")]
    )
    other = Scribe(style, "taiwan").draw("山")[0]
    style.decisions = {char: Decision(replace(other, char=char)) for char in "永𠀀"}
    first, second, *rare = Scribe(style, "taiwan").draw("永永𠀀𠀀")
    assert first is style.decisions["永"].glyph and second.outline is not other.outline
    assert rare == [style.decisions["𠀀"].glyph] * 2


def test_the_original_font_gives_specimens_unless_they_are_misfiled():
    original = Original("Kai.ttf", packaged("mainland").data)
    misfiled = Sample("山", np.full((9, 9), 255, np.uint8), original.name, doubtful=True)
    style = replace(find_style("颜真卿"), original=original, samples=[misfiled])
    glyphs = Scribe(style, "taiwan").draw("永永山國")
    assert [glyph.specimen for glyph in glyphs] == [True, False, False, False]
    assert overlap(inks("永", style), [packaged("mainland").form("永", 128)]).iou > 0.8
    assert not Scribe(style, "taiwan", specimens=False).draw("永")[0].specimen
