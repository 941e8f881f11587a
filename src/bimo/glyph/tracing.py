"""From fields to outlines: marching squares, then a least-squares spline.

All contours of a batch lie end to end in flat arrays of complex numbers, so that the cost of a
NumPy call is shared by every glyph.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike, NDArray

from bimo.glyph.crossings import crosses_itself
from bimo.glyph.outline import BLANK, Outline, neighbours

Points = NDArray[np.complex64]
Polygon = NDArray[np.complex128]
Indices = NDArray[np.intp]

SPACING = 1.0  # pixels between the points that a spline is fitted to
FEWEST = 4  # control points in a contour
FINEST = 6
ROUNDS = 6
NOTCH = 1.0, 2.2  # radians: the turn of an inner corner. More is the round end of a slot
DEEPEST = 0.8  # pixels that sharpening one may cut into the ink


def trace(fields: Sequence[NDArray[np.float32]], speck: ArrayLike = 4.0) -> list[Outline]:
    """The outline of where each field is positive, in pixels from its top left corner.

    Blots and holes with an area under `speck`, which may be one for each field, are left out.
    """
    return _outlines([*map(_contours, fields, np.broadcast_to(speck, len(fields)), strict=True)], 1)


def _outlines(found: list[list[Polygon]], fineness: float) -> list[Outline]:
    """An outline for each glyph's polygons, fitted again if it crosses itself.

    A finer fit takes fewer rounds, since they can overshoot a sharp tip into a loop.
    """
    loops = [loop for some in found for loop in some]
    if not loops:
        return [BLANK] * len(found)
    controls, ends = _fit(*_evenly_spaced(loops, SPACING / fineness), fineness)
    controls = _notched(controls, ends) if fineness == 1 else controls
    points = controls.view(np.float32).reshape(-1, 2)
    edges = np.concatenate([[0], ends])
    outlines = [
        Outline(points[edges[a] : edges[b]], ends[a:b] - edges[a])
        for a, b in pairwise(np.cumsum([0, *map(len, found)]))
    ]
    crossed = [n for n, o in enumerate(outlines) if fineness < FINEST and o and crosses_itself(o)]
    for n, finer in zip(
        crossed, _outlines([found[n] for n in crossed], 1.6 * fineness), strict=True
    ):
        outlines[n] = finer
    return outlines


def _contours(field: NDArray[np.float32], speck: float) -> list[Polygon]:
    """Closed polygons, each with its first point repeated at the end."""
    framed = -np.abs(np.pad(field, 1, "edge"), dtype=np.float64) - 1e-6  # closes ink at the edge
    framed[1:-1, 1:-1] = field
    lines = contour_generator(z=framed, line_type="Separate", corner_mask=False).lines(0)
    loops = (np.asarray(line).view(np.complex128)[:, 0] - (0.5 + 0.5j) for line in lines)
    return [z for z in loops if abs(np.vdot(z[:-1], z[1:]).imag) >= 2 * speck]


def _evenly_spaced(loops: list[Polygon], spacing: float) -> tuple[Points, Indices]:
    """Points at even steps along each loop, and the count in each."""
    z = np.concatenate(loops)
    along = np.concatenate([[0], np.abs(np.diff(z)).cumsum()])
    sizes = np.array([len(loop) for loop in loops])
    start, end = along[sizes.cumsum() - sizes], along[sizes.cumsum() - 1]
    counts = np.maximum(np.rint((end - start) / spacing), 3 * FEWEST).astype(np.intp)
    at = start.repeat(counts) + _ranks(counts) * ((end - start) / counts).repeat(counts)
    return np.interp(at, along, z).astype(np.complex64), counts


def _ranks(counts: Indices) -> Indices:
    """0, 1, 2 ... afresh in each of consecutive groups."""
    return np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)


def _parameters(z: Points, counts: Indices, fineness: float) -> tuple[NDArray[np.float32], Indices]:
    """Each point's place on its contour's spline, and the number of curves in each contour.

    Curves are short where the contour bends, and long where it runs straight.
    """
    starts = counts.cumsum() - counts
    before, after = neighbours(counts.cumsum())
    heading = z[after] - z[before]
    bend = np.angle(heading[after] * heading[before].conj()) / 2
    bend = np.abs(bend[before] + 2 * bend + bend[after]) / 4
    density = (0.04 + 0.25 * np.sqrt(bend) + 0.45 * bend) * fineness**0.5
    for _ in range(2):
        density = (density[before] + density + density[after]) / 3
    totals = np.add.reduceat(density, starts)
    curves = np.maximum(np.ceil(totals), FEWEST).astype(np.intp)
    along = density.cumsum(dtype=np.float64) - density / 2
    along -= along[starts].repeat(counts)
    return (along * (curves / totals).repeat(counts)).astype(np.float32), curves


def _fit(z: Points, counts: Indices, fineness: float) -> tuple[Points, Indices]:
    """Control points whose spline passes closest to `z`, and where each contour's points end.

    Each round slides every point's parameter to its foot on the curve, then moves every control
    point by the weighted mean of the gaps that it has a share in, with momentum.
    """
    t, curves = _parameters(z, counts, fineness)
    ends = curves.cumsum()
    first, period = (ends - curves).repeat(counts), curves.repeat(counts)
    before, after = neighbours(ends)
    last = (first + t)[counts.cumsum() - 1].repeat(curves)  # past it lies the next contour
    middles = np.minimum(np.arange(ends[-1]) + 0.5, last)
    controls = np.interp(middles, first + t, z).astype(np.complex64)
    move = np.zeros(len(controls), complex)
    for _ in range(int(ROUNDS / fineness**2)):
        whole = np.floor(t)
        curve, u = first + whole.astype(np.intp) % period, t - whole
        entering = (controls - controls[before])[curve]
        leaving = (controls[after] - controls)[curve]
        back, ahead = (1 - u) ** 2 / 2, u**2 / 2
        gap = z - (controls[curve] - back * entering + ahead * leaving)
        tangent = entering + u * (leaving - entering)
        slide = (gap * tangent.conj()).real / (tangent.real**2 + tangent.imag**2 + 1e-3)
        slide = slide.clip(-0.3, 0.3)
        t += slide
        gap -= slide * tangent
        sums = np.zeros((3, len(controls)))
        for share, source in ((back, after), (1 - back - ahead, slice(None)), (ahead, before)):
            for total, values in zip(
                sums, (gap.real * share, gap.imag * share, share), strict=True
            ):
                total += np.bincount(curve, values, len(controls))[source]
        move = 0.55 * move + 1.9 * (sums[0] + 1j * sums[1]) / (sums[2] + 1e-3)
        controls += move
    return controls, ends


def _notched(controls: Points, ends: Indices) -> Points:
    """Sharpen the inner corners where strokes meet, which pixels and the spline both round off.

    The two control points that make such a turn move to where the sides would cross.
    """
    before, after = neighbours(ends)
    edge = controls[after] - controls
    inwards = -np.angle(edge * edge[before].conj())
    turn = inwards + inwards[after]
    sharp = (NOTCH[0] < turn) & (turn < NOTCH[1]) & (turn > turn[before]) & (turn >= turn[after])
    sharp &= (np.abs(edge) < 4.5) & (np.minimum(inwards, inwards[after]) > -0.1)
    first = np.flatnonzero(sharp)
    second, turn = after[first], turn[first]
    reach = np.abs(edge[first]) * np.sin(inwards[second].clip(0)) / np.sin(turn)
    entering = edge[before[first]]
    crossing = controls[first] + reach * entering / (np.abs(entering) + 1e-6)
    middle = (controls[first] + controls[second]) / 2
    corner = middle + (crossing - middle) / np.maximum(np.abs(crossing - middle) / DEEPEST, 1)
    moved = controls.copy()
    for points in first, second:
        moved[points] += 0.8 * (corner - controls[points])
    return moved
