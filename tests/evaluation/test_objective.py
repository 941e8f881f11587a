import numpy as np
import pytest
from PIL import Image

import bimo
from bimo.evaluation.objective import CHARS, objective_test
from bimo.evaluation.recogniser.model import load_recogniser
from bimo.glyph.ink import field
from bimo.glyph.outline import BLANK, Glyph
from bimo.glyph.tracing import trace

SCRIPTS = ["regular", "clerical"]


def test_the_characters_are_the_commonest_but_the_one_left_out():
    assert len(set(CHARS)) == 199 and "明" not in CHARS


def test_each_row_and_script_is_scored_apart(corpus, trained, tmp_path):
    asked = []

    def draw(prompts):
        """Regular script whatever is asked for, and nothing at all for one master."""
        asked.extend(prompts)
        inks = [~np.asarray(Image.open(corpus / f"regular/hand-1/{p[0]}.png")) for p in prompts]
        outlines = [outline.placed(1 / 192) for outline in trace([field(ink) for ink in inks])]
        return [
            Glyph(p[0], BLANK if "邓石如" in p else outline)
            for p, outline in zip(prompts, outlines, strict=True)
        ]

    model = load_recogniser(trained.path)
    result = objective_test(draw, model, "的是在有", SCRIPTS, tmp_path / "sheet.png")
    assert len(asked) == 16 and {"有字 隶书", "有字 楷书 赵孟頫"} < set(asked)
    real, plain, styled = result.measured.values()
    assert [real[name].glyphs for name in real] == [4, 4, 8]
    assert [plain[name].script for name in plain] == [1, 0, 0.5]
    assert [styled[name].character for name in styled] == [1, 0, 0.5]
    assert "| with style (quoted)    | 0.96 / 0.94 | 0.97 / 0.91 |" in result.summary()
    assert (tmp_path / "sheet.png").exists()


@pytest.mark.parametrize(
    ("chars", "scripts", "message"),
    [("人", [], "cursive or seal"), ("永", SCRIPTS, "U\\+6C38"), ("人", ["seel"], "mean seal")],
)
def test_what_cannot_be_read_is_refused_before_drawing(trained, chars, scripts, message):
    with pytest.raises(bimo.BimoError, match=message):
        objective_test(None, load_recogniser(trained.path), chars, scripts)


def test_an_engine_is_tested_through_its_prompts(trained):
    result = bimo.evaluate(
        engine="brush", chars="的是", scripts=["regular"], recogniser=trained.path
    )
    assert [row["total"].glyphs for row in result.measured.values()] == [2, 2, 2]
    assert result.measured["with style"]["regular"].character >= 0.5
