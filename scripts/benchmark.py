"""Time each feature cold, beside the bare generator of ZiGAN in the same run.

    python scripts/benchmark.py SAMPLES [JOB...]

SAMPLES is a folder of 100 glyph images. Memory is the peak over the job's processes. Speeds
differ twofold between machines, so compare fonts by their multiple of the yardstick.
"""

import argparse
import shlex
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import torch
from torch import nn

from bimo.text.charsets import charset, is_han
from bimo.text.common import COMMONEST

POEM = "春眠不觉晓，处处闻啼鸟。夜来风雨声，花落知多少。"
JOBS = {  # a command line, and the character set if its speed counts against the yardstick
    "styles": ("styles", None),
    "write": (f"write {POEM} -s 颜真卿 -o poem.png", None),
    "glyphs": (f"glyphs --chars {POEM} -s 颜真卿 -o glyphs", None),
    "practice": ("practice --file thousand.txt -s 颜真卿 -o book.pdf", None),
    "learn": ("learn {samples} -o my.style", None),
    "font": ("font -s my.style -o my.ttf", "gb2312"),
    "font-unchecked": ("font -s my.style --no-check -o plain.ttf", "gb2312"),
    "check": ("check my.ttf -o suspects.html", None),
    "font-semi-cursive": ("font -s 米芾 -o mi.ttf", "gb2312"),
    "font-otf": ("font -s 颜真卿 -o yan.otf", "gb2312"),
    "font-woff2": ("font -s 颜真卿 -o yan.woff2", "gb2312"),
    "prompt": ('glyphs "人字 隶书 伊秉绶" --engine calliffusion -o prompt', None),
    "prompt-20": (f'glyphs "{COMMONEST[:20]} 楷书" --engine calliffusion -o prompts', None),
    "learn-zigan": ("learn {samples} --engine zigan -o zigan.style", None),
    "font-zigan": ("font -s zigan.style -o zigan.ttf", "gb2312"),
    "learn-calliffusion": ("learn {first} --engine calliffusion -o one.style", None),
    "font-gbk": ("font -s 颜真卿 --charset gbk -o gbk.ttf", "gbk"),
}


@torch.inference_mode()
def yardstick() -> float:
    """Glyphs a second through the layers of ZiGAN's table 1: float32, 16 at a time, best of 4."""
    steps = list(pairwise([3, 64, 128, 256, *[512] * 5]))
    encoder = [nn.Conv2d(narrow, wide, 5, 2, 2) for narrow, wide in steps]
    decoder = [
        nn.ConvTranspose2d(wide * (2 if depth else 1), narrow, 5, 2, 2, 1)
        for depth, (narrow, wide) in enumerate(reversed(steps))
    ]

    def seconds() -> float:
        began, x, kept = time.perf_counter(), torch.randn(16, 3, 256, 256), []
        for layer in encoder:
            kept.append(x := layer(x).relu_())
        x = decoder[0](kept.pop())
        for layer in decoder[1:]:
            x = layer(torch.cat([x.relu_(), kept.pop()], 1))
        return time.perf_counter() - began

    return 16 / min(seconds() for _ in range(4))


def measure(words: list[str], folder: Path) -> tuple[float, int]:
    """The seconds that a command takes, and its peak of resident bytes."""
    began, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    job = psutil.Popen([sys.executable, "-m", "bimo", *words], cwd=folder, **quiet)
    while job.poll() is None:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in [job, *job.children(True)]))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.03)
    if job.returncode:
        sys.exit(job.stderr.read().decode())
    return time.perf_counter() - began, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument(
        "jobs", nargs="*", help=f"of {', '.join(JOBS)}; later ones use earlier outputs"
    )
    arguments = parser.parse_args()
    samples, speed = arguments.samples.resolve(), yardstick()
    print(f"The yardstick: {speed:.1f} glyphs a second.\n")
    print("| job | seconds | memory, MB | output, MB | times the yardstick |\n" + "|---" * 5 + "|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "thousand.txt").write_text(charset("standard")[:1000], "utf-8")
        for job in arguments.jobs or JOBS:
            line, chars = JOBS[job]
            words = [
                word.format(samples=samples, first=min(samples.iterdir()))
                for word in shlex.split(line)
            ]
            seconds, peak = measure(words, folder)
            output = folder / words[-1]
            size = f"{output.stat().st_size / 1e6:.1f}" if output.is_file() else ""
            ratio = f"{sum(map(is_han, charset(chars))) / seconds / speed:.1f}" if chars else ""
            print(f"| {job} | {seconds:.1f} | {peak / 1e6:.0f} | {size} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
