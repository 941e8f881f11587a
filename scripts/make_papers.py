"""Draw the pictures of ZiGAN and Calliffusion in the docs.

    python scripts/make_papers.py ZIGAN.style

The three images that Calliffusion is taught from are drawn by the default engine.
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from make_specimens import IMAGES, save
from PIL import Image

import bimo
from bimo.engines.calliffusion.weights import BASE, load_checkpoint
from bimo.glyph.ink import Ink

SIZE = 80
MANNERS = ["楷书", "赵孟頫", "魏碑", "行书", "王羲之", "草书", "隶书", "伊秉绶", "篆书"]
TAUGHT = ["魏碑", "智永", "米芾", "傅山", "草书", "邓石如", "何绍基", "篆书"]


def drawn(
    folder: Path, prompt: str, style: Path | None = None, engine: str = "calliffusion"
) -> Ink:
    paths = bimo.glyphs(style, folder, prompt=prompt, engine=engine, size=SIZE).paths
    return 255 - np.hstack([Image.open(path) for path in paths.values()])


def label(folder: Path, text: str) -> Ink:
    ink = np.asarray(Image.fromarray(drawn(folder, f"{text}字 柳公权", None, "brush")).reduce(2))
    return np.pad(ink, ((SIZE // 4,) * 2, (0, 2 * SIZE - ink.shape[1])))


def one_shot(folder: Path, char: str, **named: str) -> Ink:
    (image,) = bimo.glyphs("赵孟頫", folder / char, chars=char).paths.values()
    style = bimo.learn(image, folder / f"{char}.style", engine="calliffusion", **named).path
    return np.hstack([drawn(folder, f"{char}字 {manner}", style) for manner in ["", *TAUGHT]])


if __name__ == "__main__":
    path = bimo.attention(sys.argv[1], IMAGES / "zigan-attention.png", chars="永和春風書道")
    Image.open(path).quantize(64).save(path, optimize=True)
    base = load_checkpoint(BASE)
    known = sorted(set(base.chars).difference(*base.lacks.values()))
    chars = "".join(random.Random(0).sample(known, 10))
    with TemporaryDirectory() as name:
        work = Path(name)
        save(
            "calliffusion",
            [np.hstack([label(work, m), drawn(work, f"{chars} {m}")]) for m in MANNERS],
        )
        ming = one_shot(work, "明", script="楷书", master="赵孟頫")
        save("one-shot", [ming, one_shot(work, "a"), one_shot(work, "4")])
