"""Install a trained base model in the package, and build the built-in styles on it.

    bimo train brush DATA/masters -o runs/brush
    python scripts/make_styles.py runs/brush/base.safetensors DATA

The masters are hands of the base already. The benchmark's hands are learned from their `rest/`
as any user's would be, so nothing of them reaches the base. Styles that fit the base are kept.
"""

import argparse
import shutil
from pathlib import Path

from bimo.engines import Lesson
from bimo.engines.brush.adapting import adapt, known_hand
from bimo.engines.brush.engine import ENGINE
from bimo.engines.brush.weights import BASE, load_base, pack
from bimo.glyph.forms import Forms
from bimo.samples.corpus import Master
from bimo.samples.folders import read_folder
from bimo.style.catalogue import BUILT_IN, BuiltIn
from bimo.style.file import Style, load_style, save_style
from bimo.text.regions import TAIWAN

CURSIVE_BRUSH = "mi-fu"  # writes the cursive forms, and in semi-cursive what they lack


def weights_of(entry: BuiltIn, data: Path) -> bytes:
    """Regular styles keep the printed strokes, since people practise from them."""
    if entry.script == "cursive":
        return weights_of(next(each for each in BUILT_IN if each.name == CURSIVE_BRUSH), data)
    base, forms = load_base(), Forms(TAIWAN, script=entry.script)
    sketches = entry.script != "regular"
    if entry.name in base.hands:
        master = Master(entry.script, entry.name, data / "masters" / entry.script / entry.name)
        samples = master.samples({char for char in master.chars()[::20] if char in forms})
        return pack(known_hand(base, entry.name, samples, forms, sketches), base)
    samples = [s for s in read_folder(data / "benchmark" / entry.name / "rest") if s.char in forms]
    return pack(adapt(load_base(), Lesson(samples, forms), sketches)[0], base)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path)
    parser.add_argument("data", type=Path, help="the folder that holds masters/ and benchmark/")
    arguments = parser.parse_args()
    if arguments.base.resolve() != BASE.resolve():
        shutil.copyfile(arguments.base, BASE)
    for entry in BUILT_IN:
        if not entry.path.exists() or load_style(entry.path).base != ENGINE.base_id():
            weights = weights_of(entry, arguments.data)
            save_style(
                Style(entry.name, "brush", ENGINE.base_id(), weights, entry.script), entry.path
            )
            print(f"{entry.name}: {entry.path.stat().st_size:,} bytes", flush=True)
