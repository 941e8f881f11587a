"""Install a trained base model in the package, and build the built-in styles on it.

    bimo train brush DATA/masters -o runs/brush
    python scripts/make_styles.py runs/brush/base.safetensors DATA

The masters are hands of the base already. The benchmark's hands are learned from their `rest/`
as any user's would be, so nothing of them reaches the base. Styles that fit the base are kept.
"""

import argparse
import shutil
from pathlib import Path

from bimo.engines.brush import engine
from bimo.engines.brush.adapting import known_hand
from bimo.engines.brush.weights import BASE, load_base, pack
from bimo.glyph.forms import Forms
from bimo.samples.folders import read_folder
from bimo.style.catalogue import BUILT_IN, BuiltIn
from bimo.style.file import Style, load_style, save_style
from bimo.text.regions import TAIWAN


def weights_of(entry: BuiltIn, data: Path) -> bytes:
    base, forms = load_base(), Forms(TAIWAN)
    if entry.name in base.hands:
        samples = read_folder(data / "masters" / entry.script / entry.name)[::20]
        return pack(
            known_hand(base, entry.name, [s for s in samples if s.char in forms], forms), base
        )
    samples = read_folder(data / "benchmark" / entry.name / "rest")
    return engine.learn([s for s in samples if s.char in forms], [], forms, seed=0).weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path)
    parser.add_argument("data", type=Path, help="the folder that holds masters/ and benchmark/")
    arguments = parser.parse_args()
    if arguments.base.resolve() != BASE.resolve():
        shutil.copyfile(arguments.base, BASE)
    for entry in BUILT_IN:
        if not entry.path.exists() or load_style(entry.path).base != engine.base_id():
            weights = weights_of(entry, arguments.data)
            save_style(
                Style(entry.name, "brush", engine.base_id(), weights, entry.script), entry.path
            )
            print(f"{entry.name}: {entry.path.stat().st_size:,} bytes", flush=True)
