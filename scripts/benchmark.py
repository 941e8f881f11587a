"""Time each feature, beside the bare generator of ZiGAN in the same run.

    python scripts/benchmark.py HAND [JOB...] [--through command|python|page]

HAND is a benchmark hand's folder, with shots-100/ and rest/. A command is timed cold, with the
peak of its memory. Python and the page are timed warm, after one small work. Speeds differ twofold
between machines, so compare fonts by their multiple of the yardstick. BIMO_BF16=0 times float32.
"""

import argparse
import io
import json
import random
import shlex
import subprocess
import sys
import time
from contextlib import chdir, redirect_stdout
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from urllib.request import Request, urlopen

import psutil
import torch
from torch import nn
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

import bimo
from bimo.cli import app
from bimo.text.charsets import charset, is_han
from bimo.text.common import COMMONEST

POEM = "春眠不觉晓，处处闻啼鸟。夜来风雨声，花落知多少。"
JOBS = {  # a command line, and the character set if its speed counts against the yardstick
    "styles": ("styles", None),
    "write": (f"write {POEM} -s 颜真卿 -o poem.png", None),
    "glyphs": (f"glyphs --chars {POEM} -s 颜真卿 -o glyphs", None),
    "practice": ("practice --file thousand.txt -s 颜真卿 -o book.pdf", None),
    "template": ("template -o blank.pdf", None),
    "learn": ("learn {samples} -o my.style", None),
    "font": ("font -s my.style -o my.ttf", "gb2312"),
    "font-unchecked": ("font -s my.style --no-check -o plain.ttf", "gb2312"),
    "check": ("check my.ttf -o suspects.html", None),
    "font-semi-cursive": ("font -s 米芾 -o mi.ttf", "gb2312"),
    "font-clerical": ("font -s 邓石如 -o deng.ttf", "gb2312"),
    "font-otf": ("font -s 颜真卿 -o yan.otf", "gb2312"),
    "font-woff2": ("font -s 颜真卿 -o yan.woff2", "gb2312"),
    "prompt": ('glyphs "人字 隶书 伊秉绶" --engine calliffusion -o prompt', None),
    "prompt-20": (f'glyphs "{COMMONEST[:20]} 楷书" --engine calliffusion -o prompts', None),
    "learn-zigan": ("learn {samples} --engine zigan -o zigan.style", None),
    "font-zigan": ("font -s zigan.style -o zigan.ttf", "gb2312"),
    "learn-calliffusion": ("learn {first} --engine calliffusion -o one.style", None),
    "font-gbk": ("font -s 颜真卿 --charset gbk -o gbk.ttf", "gbk"),
    "check-gbk": ("check gbk.ttf -o suspects.html", None),
    "learn-5000": ("learn {rest} -o large.style", None),
    "write-10000": ("write --file long.txt -s 颜真卿 -o long.pdf", None),
    "practice-10000": ("practice --file long.txt -s 颜真卿 -o long-book.pdf", None),
}
THOUSAND = charset("standard")[:1000]
LONG = "".join(random.Random(0).choices(charset("standard")[:3500], k=10_000))
YAN = "yan-zhenqing"
REQUESTS = {  # the page's own, for the jobs that it has
    "write": ("preview", {"text": POEM, "style": YAN}),
    "practice": ("practice.pdf", {"text": THOUSAND, "style": YAN}),
    "learn": ("cuts", None),
    "font": ("fonts", {"style": "my.style", "name": "My", "charset": "gb2312"}),
    "write-10000": ("work.pdf", {"text": LONG, "style": YAN}),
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


def measure(words: list[str], folder: Path) -> int:
    """Run a command, and return its peak of resident bytes."""
    peak = 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": (errors := TemporaryFile())}  # noqa: SIM115
    job = psutil.Popen([sys.executable, "-m", "bimo", *words], cwd=folder, **quiet)
    while job.poll() is None:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in [job, *job.children(True)]))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.03)
    if job.returncode:
        errors.seek(0)
        sys.exit(errors.read().decode())
    return peak


def call(words: list[str], folder: Path) -> None:
    """The command's function, in this process."""
    with chdir(folder), redirect_stdout(io.StringIO()):
        app(words, standalone_mode=False)


def ask(url: str, body: object = None, kind: str = "application/json") -> dict:
    """Send a request, and wait for any job that it starts."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": kind})) as response:
        reply = json.load(response) if response.headers["Content-Type"].endswith("json") else {}
    while body and reply.get("state") in ("waiting", "running"):
        time.sleep(0.2)
        reply = ask(f"{url.partition('/api/')[0]}/api/jobs/{reply['id']}")
    if reply.get("error"):
        sys.exit(reply["error"])
    return reply


def request(job: str, api: str, samples: Path) -> None:
    path, body = REQUESTS[job]
    if body:
        ask(api + path, body)
        return
    files = [("files", FileStorage(io.BytesIO(p.read_bytes()), p.name)) for p in samples.iterdir()]
    boundary, form = encode_multipart(MultiDict(files))
    cuts = ask(api + path, form, f'multipart/form-data; boundary="{boundary}"')
    labels = [sample["char"] for sample in cuts["result"]["samples"]]
    ask(f"{api}cuts/{cuts['id']}/learn", {"labels": labels, "name": "my"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hand", type=Path)
    parser.add_argument(
        "jobs", nargs="*", help=f"of {', '.join(JOBS)}; later ones use earlier outputs"
    )
    parser.add_argument("--through", choices=["command", "python", "page"], default="command")
    arguments = parser.parse_args()
    through, samples = arguments.through, arguments.hand.resolve() / "shots-100"
    inputs = {"samples": samples, "first": min(samples.iterdir()), "rest": samples.parent / "rest"}
    print(f"The yardstick: {(speed := yardstick()):.1f} glyphs a second.\n")
    print("| job | seconds | memory, MB | output, MB | times the yardstick |\n" + "|---" * 5 + "|")
    with TemporaryDirectory() as name, bimo.serve(0, folder := Path(name)) as server:
        (folder / "thousand.txt").write_text(THOUSAND, "utf-8")
        (folder / "long.txt").write_text(LONG, "utf-8")
        bimo.write("永", "智永", folder / "first.png")
        for job in arguments.jobs or (REQUESTS if through == "page" else JOBS):
            line, chars = JOBS[job]
            words, peak = [word.format(**inputs) for word in shlex.split(line)], ""
            began = time.perf_counter()
            if through == "command":
                peak = f"{measure(words, folder) / 1e6:.0f}"
            elif through == "python":
                call(words, folder)
            else:
                request(job, f"{server.url}api/", samples)
            seconds, output = time.perf_counter() - began, folder / words[-1]
            size = f"{output.stat().st_size / 1e6:.1f}" if output.is_file() else ""
            ratio = f"{sum(map(is_han, charset(chars))) / seconds / speed:.1f}" if chars else ""
            print(f"| {job} | {seconds:.1f} | {peak} | {size} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
