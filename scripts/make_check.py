"""Fit the network of bimo.checking: python scripts/make_check.py MASTERS

MASTERS holds <script>/<style>/永.tif. Each glyph is shown as it is, and with faults planted in it.
Printed forms, bent and reweighted, stand for the fonts and generated glyphs that keep to print.
"""

import sys
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from faults import FAULTS, read_glyph, spoil
from safetensors.torch import save_file

from bimo.checking.network import KINDS, WEIGHTS, Reader, scores_of, strain_of
from bimo.checking.overlay import CELLS, SIDE, SMALL, overlay
from bimo.engines.warping import random_flow, warp
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped, framed_like, skeleton, stroke_width
from bimo.text.charsets import charset, is_han
from bimo.training.muon import Muon

HELD_OUT = "zhiyong"  # to set thresholds on
EACH = {"regular": 2900, "clerical": 200, "semi-cursive": 140}
PRINTED = 1200
SHARES = [0.43, 0.29, 0.1, 0.06, 0.04, 0.08]  # of each of FAULTS
BATCH = 48
ROUNDS = (6000, 0.012, 0), (6000, 0.007, 0), (4000, 0.005, 0.35)
"""Steps, rate, and the share of glyphs in pen. Each adds new examples to the first's."""


def sound_glyphs(masters, forms, random):
    hands = [hand for hand in sorted(masters.glob("*/*/")) if hand.name != HELD_OUT]
    for hand in hands:
        paths = [path for path in sorted(hand.glob("*.tif")) if path.name[0] in forms]
        paths = random.choice(paths, EACH[hand.parent.name], replace=False)
        yield [(path.name[0], read_glyph(path)) for path in paths]
    chars = random.choice(sorted(filter(is_han, charset("gb2312"))), PRINTED)
    yield [(char, bent(forms.form(char, 160), random)) for char in chars.tolist()]


def bent(form, random):
    flow = random_flow(1, 6, 0.06, torch.Generator().manual_seed(int(random.integers(2**31))))
    moved = warp(torch.tensor(np.pad(form, 12))[None, None].float(), flow)[0, 0].numpy()
    solid = cv2.GaussianBlur(moved, (0, 0), random.uniform(1, 2)) > random.uniform(45, 135)
    return np.pad(cropped(solid * np.uint8(255)), 10)


def penned(ink, random):
    """In lines of one width. Without these, any such line would pass for a planted stroke."""
    smooth = cv2.GaussianBlur(ink, (0, 0), 1.2)
    if random.random() < 0.4:  # filling its square, as type does
        smooth = np.pad(cv2.resize(cropped(smooth), (136, 136)), 10)
    apart = cv2.distanceTransform((~skeleton(smooth)).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)
    radius = max(1.8, stroke_width(smooth) * random.uniform(0.25, 0.55))
    return np.pad(cropped((cv2.GaussianBlur(apart, (0, 0), 1) < radius) * np.uint8(255)), 10)


def examples(hand, forms, random):
    """Each one's framed ink, form, kind of fault (or -1), and the place of that fault."""
    for char, ink in hand:
        form = forms.form(char, SIDE)
        yield framed_like(cropped(ink), form), form, -1, np.zeros((SMALL, SMALL), np.uint8)
        for fault in random.choice(list(FAULTS), random.integers(1, 3), p=SHARES):
            if (spoilt := spoil(fault, char, ink, hand, random)) is not None:
                change = spoilt if FAULTS[fault] == "wrong" else cv2.absdiff(spoilt, ink)
                framed = framed_like(cropped(spoilt), form)
                yield framed, form, KINDS.index(FAULTS[fault]), place(change, spoilt, framed)


def place(change, ink, framed):
    """The change, moved as the ink was in framing it."""
    x, y, *sides = cv2.boundingRect(ink)
    scale = max(cropped(framed).shape) / max(sides) * SMALL / SIDE
    shift = SMALL / 2 - scale * (np.array([x, y]) + np.array(sides) / 2)
    return cv2.warpAffine(change, np.column_stack([scale * np.eye(2), shift]), (SMALL, SMALL))


def prepare(masters, seed, pens):
    forms, random, parts = Forms(), np.random.default_rng(seed), []
    for hand in sound_glyphs(masters, forms, random):
        if pens:
            hand = [(c, penned(ink, random) if random.random() < pens else ink) for c, ink in hand]
        stream = examples(hand, forms, random)
        while batch := list(islice(stream, 32)):
            inks, printed, kinds, places = zip(*batch, strict=True)
            laid = overlay(inks, printed)
            planes = torch.cat(
                [laid.planes.mul(255).byte(), torch.tensor(np.stack(places))[:, None]], 1
            )
            parts.append((planes, strain_of(laid.flow).half(), torch.tensor(kinds)))
    return [torch.cat(part) for part in zip(*parts, strict=True)]


def loss_of(maps, places, kinds):
    """Cell by cell, which teaches quickly, and for the glyph, which is what counts."""
    cells = (F.avg_pool2d(places, SMALL // CELLS) * 2).clamp(max=1)
    kind = F.one_hot(kinds + 1, len(KINDS) + 1)[:, 1:, None, None]
    worth = torch.where(kinds == KINDS.index("wrong"), 0.1, 1.0)[:, None, None, None]
    by_cell = F.binary_cross_entropy_with_logits(maps, cells * kind, worth, reduction="sum")
    by_glyph = F.binary_cross_entropy_with_logits(scores_of(maps), (kinds >= 0).float())
    return 0.06 * by_cell / len(maps) + by_glyph


def fit(network, steps, rate, planes, strain, kinds):
    inner = [
        w for name, w in network.named_parameters() if w.shape[2:] == (3, 3) and "head" not in name
    ]
    rest = [w for w in network.parameters() if not any(w is other for other in inner)]
    optimisers = [Muon(inner, rate, 0.9, 0.03), torch.optim.Adam(rest, rate / 5, fused=True)]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda n: min((n + 1) / 50, 1, 1.4 * (1 - n / steps)))
        for o in optimisers
    ]
    losses = []
    for step in range(1, steps + 1):
        batch = torch.randint(len(kinds), (BATCH,))
        moved = planes[batch].roll(torch.randint(-3, 4, (2,)).tolist(), (2, 3)) / 255
        loss = loss_of(network(moved[:, :4], strain[batch].float()), moved[:, 4:], kinds[batch])
        network.zero_grad()
        loss.backward()
        for each in optimisers + schedules:
            each.step()
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"step {step}: loss {np.mean(losses[-250:]):.3f}", flush=True)


def main(masters):
    torch.manual_seed(0)
    network, rounds = Reader(), []
    for seed, (steps, rate, pens) in enumerate(ROUNDS):
        rounds[1:] = [prepare(masters, seed, pens)]
        fit(network, steps, rate, *map(torch.cat, zip(*rounds, strict=True)))
    save_file({key: w.half().contiguous() for key, w in network.state_dict().items()}, WEIGHTS)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
