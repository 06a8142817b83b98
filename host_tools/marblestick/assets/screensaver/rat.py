"""A rat, seen from a little above."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from marblestick.assets.screensaver.spheres import Sphere, render

_FUR = (132, 122, 120)
_SKIN = (244, 160, 160)
_EYE = (8, 4, 4)
_ELEVATION = 0.24


def rat(turn: float, stride: int) -> Image.Image:
    """Draw it `turn` of a circle clockwise from running straight away. `stride` is -1 or 1."""
    sine, cosine = np.sin(2 * np.pi * turn), np.cos(2 * np.pi * turn)
    heading = np.array([(sine, 0, -cosine), (0, 1, 0), (cosine, 0, sine)])
    rise, level = np.sin(_ELEVATION), np.cos(_ELEVATION)
    view = heading @ np.array([(1, 0, 0), (0, level, rise), (0, -rise, level)])
    spheres = [
        ((np.array(middle) @ view).tolist(), radius, colour) for middle, radius, colour in _model(stride)
    ]
    return render((72, 32), spheres)


def _model(stride: int) -> Iterator[Sphere]:
    """Yield the rat's spheres. Their middles are given as forward, up and to its right."""
    yield from _limb((-6, -1, 0, 9), (10, -2, 0, 7), 7, _FUR)
    yield from _limb((18, -1, 0, 6), (30, -4, 0, 1.8), 7, _FUR)
    yield (31.5, -4, 0), 1.7, _SKIN
    for side in -1, 1:
        yield (15.5, 5.5, 4.6 * side), 3.3, _SKIN
        yield (14.3, 5.6, 4.6 * side), 3.5, _FUR
        yield (23.5, 0.4, 3 * side), 1.35, _EYE
        for hip, swing in (-6, 3 * side * stride), (11, -3 * side * stride):
            yield from _limb((hip, -5, 5 * side, 3.6), (hip + swing, -9, 5.5 * side, 1.7), 3, _FUR)
            yield from _limb(
                (hip + swing, -10, 5.5 * side, 1.4), (hip + swing + 3, -10.3, 5.5 * side, 1.2), 3, _SKIN
            )
    for part in np.linspace(0, 1, 18):
        wave = np.sin(5 * part) * part
        yield (-14 - 20 * part, -4 + 6 * part**2 + 2 * wave, 4 * stride * wave), 1.7 - 0.8 * part, _SKIN


def _limb(
    first: tuple[float, ...], last: tuple[float, ...], count: int, colour: tuple[int, int, int]
) -> Iterator[Sphere]:
    """Yield spheres in a line, between two that are given as a middle and a radius."""
    for *middle, radius in np.linspace(first, last, count):
        yield middle, radius, colour
