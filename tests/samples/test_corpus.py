from PIL import Image

from bimo.glyph.forms import Forms
from bimo.samples.corpus import masters_of


def test_clutter_is_neither_a_hand_nor_a_glyph(tmp_path):
    for folder in (".git/objects", "__MACOSX/regular", "regular/yan"):
        (tmp_path / folder).mkdir(parents=True)
    for file in ("regular/._kai.ttf", "regular/yan/和.txt"):
        (tmp_path / file).touch()
    Image.fromarray(~Forms().form("永", 64)).save(tmp_path / "regular" / "yan" / "永.png")
    (master,) = masters_of(tmp_path)
    assert master.chars() == [sample.char for sample in master.samples("永和")] == ["永"]
