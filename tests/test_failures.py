"""Whatever stops a command, what was there before is whole."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load, save

import bimo
from bimo.files import replacing
from bimo.progress import listening
from bimo.style.file import load_style, save_style
from bimo.style.finding import locate

FONT = "font", "-s", "智永", "--chars", "永和", "-o"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's limits and signals")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@posix
@pytest.mark.parametrize("name", ["a.ttf", "a.otf", "a.pdf"])
def test_a_full_disk_gets_one_line_and_spares_the_old_file(command, tmp_path, name):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    (tmp_path / name).write_bytes(b"old")
    line = ("write", "永和", "-s", "智永", "-o") if name == "a.pdf" else FONT
    quiet = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    result = command(*line, name, cwd=tmp_path, preexec_fn=fill, env=quiet)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert result.stderr.splitlines()[-1].startswith(f"bimo: Cannot write {name}")
    assert names(tmp_path) == [name] and (tmp_path / name).read_bytes() == b"old"


def test_a_read_only_style_is_drawn_from_and_never_changed(tmp_path):
    path = shutil.copy(locate("智永"), tmp_path / "my.style")
    path.chmod(0o444)
    with pytest.raises(bimo.BimoError, match=r"Cannot write .*my\.style"):
        bimo.review(path, accept="永", chars="永")
    assert path.read_bytes() == locate("智永").read_bytes()
    assert bimo.glyphs(path, tmp_path, chars="永").paths


SAVING = """
import sys
from pathlib import Path
from bimo.style.file import load_style, save_style

style = load_style(path := Path(sys.argv[1]))
print(flush=True)
while True:
    save_style(style, path)
"""


@pytest.mark.parametrize("delay", [0.02, 0.11, 0.23])
def test_a_kill_while_saving_leaves_a_whole_style(tmp_path, delay):
    path = shutil.copy(locate("颜真卿"), tmp_path / "my.style")
    with subprocess.Popen([sys.executable, "-c", SAVING, path], stdout=subprocess.PIPE) as saver:
        saver.stdout.readline()
        time.sleep(delay)
        saver.kill()
    assert load_style(path).weights == load_style(locate("颜真卿")).weights
    assert [name for name in names(tmp_path) if not name.startswith(".")] == ["my.style"]


def test_a_style_that_appears_during_learning_is_not_replaced(tmp_path, write_hand, quick_learning):
    path, hand = tmp_path / "my.style", write_hand(tmp_path / "hand", "永和")
    with listening(lambda *_: path.write_bytes(b"theirs")), pytest.raises(bimo.BimoError):
        bimo.learn(hand, path)
    assert path.read_bytes() == b"theirs"


def test_nor_is_one_that_appears_during_saving(tmp_path):
    path = tmp_path / "my.style"
    with pytest.raises(bimo.BimoError, match=r"my\.style"), replacing(path, new=True) as draft:
        draft.write_bytes(b"ours")
        path.write_bytes(b"theirs")
    assert names(tmp_path) == ["my.style"] and path.read_bytes() == b"theirs"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda w: save({k: v * torch.nan if "step/" in k else v for k, v in load(w).items()}),
        lambda w: save(load(w) | {"gain": torch.tensor(torch.inf)}),
        lambda w: save(load(w) | {"row": torch.tensor(999)}),
        lambda w: save(
            {k: v[:1].clone() if v.ndim == 2 else v.new_zeros(3) for k, v in load(w).items()}
        ),
        lambda w: save({"other": torch.zeros(1)}),
        lambda w: w[: len(w) // 2],
    ],
    ids=["NaN", "infinite", "no such hand", "other shapes", "other layers", "cut"],
)
def test_bad_weights_with_good_checksums_are_refused_by_name(tmp_path, spoil):
    style = load_style(locate("颜真卿"))
    save_style(replace(style, name="mine", weights=spoil(style.weights)), tmp_path / "mine.style")
    with pytest.raises(bimo.BimoError, match=r"weights of .*mine.* are damaged"):
        bimo.write("永", tmp_path / "mine.style", tmp_path / "a.svg")
    assert names(tmp_path) == ["mine.style"]
