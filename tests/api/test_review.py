import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import bimo
from bimo.api.review import as_decided, chosen, printed_form
from bimo.cli import app
from bimo.glyph.forms import Forms
from bimo.glyph.outline import Doubt
from bimo.progress import listening
from bimo.style.decisions import stamp
from bimo.style.file import load_decisions, load_style, save_decisions
from bimo.style.finding import locate
from bimo.style.scribe import Scribe


@pytest.fixture
def mine(tmp_path):
    return bimo.review("颜真卿", tmp_path / "mine.style", accept="和").path


def stamps(path):
    return {char: stamp(decision) for char, decision in load_decisions(path).items()}


def test_a_built_in_style_is_never_changed(mine):
    before = locate("颜真卿").read_bytes()
    for style in ("颜真卿", locate("颜真卿")):
        with pytest.raises(bimo.BimoError, match="read-only"):
            bimo.review(style, accept="永")
    with pytest.raises(bimo.BimoError, match="exists"):
        bimo.review("颜真卿", mine, accept="永")
    assert locate("颜真卿").read_bytes() == before
    assert list(load_decisions(mine)) == ["和"]


def test_each_kind_of_decision_is_what_gets_drawn(mine, tmp_path, write_hand):
    image = write_hand(tmp_path / "hand", "龙") / "龙.png"
    result = bimo.review(mine, pick={"永": 2}, replace={"龙": image}, size={"年": 0.8}, undo="和")
    kinds = {char: decision.kind for char, decision in result.decisions.items()}
    assert kinds == {"永": "redrawn", "龙": "replaced", "年": "accepted"}
    master = Scribe("颜真卿", "mainland")
    picked, replaced, smaller = Scribe(mine, "mainland").draw("永龙年")
    assert np.allclose(picked.outline.points, master.redraws("永", 6)[1].outline.points, atol=1e-5)
    assert replaced.specimen and result.decisions["龙"].image.any()
    usual = master.draw("年")[0].outline.points
    assert np.allclose(smaller.outline.points, 0.1 + 0.8 * usual, atol=1e-5)
    again = bimo.review(mine, weight={"年": 1.2}).decisions["年"]
    assert (again.weight, again.size) == (1.2, 0.8)


def test_the_worst_come_first_and_a_decision_settles_a_doubt():
    def doubted(char, score):
        doubt = Doubt(score, "blot", "a blot", (0, 0, 1, 1)) if score else None
        return replace(printed_form(char, Forms()), doubt=doubt)

    glyphs = [*map(doubted, "一二三四", (0, 1, 3, 2), strict=True)]
    assert [g.char for g in as_decided(glyphs, {})] == list("三四二一")
    assert [g.char for g in as_decided(glyphs, {"三": chosen(glyphs[2])})] == list("四二一三")


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ({"accept": "永A"}, "one Chinese character"),
        ({"accept": "永", "pick": {"永": 1}}, "two decisions"),
        ({"pick": {"永": 0}}, "from 1 to 6"),
        ({"weight": {"永": float("nan")}}, "from 0.5 to 1.5"),
        ({"accept": "年", "replace": {"永": "absent.png"}}, "absent.png"),
        ({"replace": {"永": __file__}}, "not an image"),
        ({"chars": "abc"}, "no Chinese character"),
    ],
)
def test_a_bad_order_is_named_and_saves_nothing(mine, orders, cause):
    before = mine.read_bytes()
    with pytest.raises(bimo.BimoError, match=cause):
        bimo.review(mine, **orders)
    assert mine.read_bytes() == before


def test_the_command_decides_and_draws_a_sheet(mine, tmp_path):
    line = ["review", "-s", str(mine), "--pick", "永＝3", "--weight", "永=1.1", "--json"]
    result = CliRunner().invoke(app, [*line, "--sheet", str(tmp_path / "sheet.png")])
    assert json.loads(result.stdout)["decisions"][1] == {
        "char": "永",
        "kind": "redrawn",
        "weight": 1.1,
        "size": 1,
    }
    row = np.asarray(Image.open(tmp_path / "sheet.png").convert("L"))[60:] < 128
    assert all(cell.mean() > 0.03 for cell in np.array_split(row, 8, axis=1))
    assert "永=2" in str(CliRunner().invoke(app, [*line, "--pick", "和:2"]).exception)


def test_decisions_survive_learning_again(tmp_path, write_hand, quick_learning):
    old, new = tmp_path / "old.style", tmp_path / "new.style"
    bimo.learn(write_hand(tmp_path / "first", "天地"), old)
    bimo.review(old, pick={"永": 1}, accept="年")
    more, decided = write_hand(tmp_path / "more", "永"), stamps(old)

    def undo_meanwhile(label, *_):
        if label.startswith("learning") and "年" in decided:
            save_decisions(old, {"年": None}, {"年": decided.pop("年")})

    with listening(undo_meanwhile):
        bimo.learn([old, more], new)
    assert stamps(new) == decided and list(decided) == ["永"]
    assert not Scribe(new, "mainland").draw("永")[0].specimen
    bimo.learn(more, new, force=True)
    assert stamps(new) == decided and len(load_style(new).samples) == 1
