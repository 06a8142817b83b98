"""Expedition is a dirt trail through the jungle, with bamboo fences and pits edged with stones."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import pit, rim, studs
from marblestick.assets.journey_art.texture import (
    Grid,
    distance,
    mask_at,
    noise,
    ramp,
    relief,
    scatter,
    spots,
)
from marblestick.assets.journey_art.walls import Walls, pick
from marblestick.assets.journey_shapes import corners

WALL = 0xD8E080


def floor() -> Grid:
    light = 0.22 * noise(1, 5, 5) + 0.5 * relief(noise(2, 14, 17)) + 0.12 * noise(3)
    earth = ramp(light, 0x604028, 0x886038, 0xA88450)
    scatter(earth, spots(4, 3)[::2], "ll. lmd .dd", {"l": 0xA89070, "m": 0x907858, "d": 0x604830})
    return scatter(earth, spots(5, 2), "..gg .ggd gd..", {"g": 0x708038, "d": 0x586028})


def block() -> Grid:
    jungle = ramp(noise(6, 24, 24), 0x082418, 0x144828)
    for index, (x, y) in enumerate(spots(7, 5, 0.3)[::2] + spots(7, 5, 0.3)[1::2]):
        leaves = mask_at(_palm(index / 3.7), x, y)
        light = 0.7 * relief(leaves * 1.0) + distance(x, y) / 14 - 0.85 + index / 40
        jungle = np.where(np.roll(leaves, (2, 1), (0, 1)), 0x082018FF, jungle)
        jungle = np.where(leaves, ramp(light, 0x0C4030, 0x208040, 0x88C848), jungle)
    return scatter(jungle, spots(8, 2), ".r. ryr .r.", {"r": 0xF05838, "y": 0xFFD858})


def _palm(turn: float) -> Sketch:
    sketch = Sketch(68, 68)
    edges = [corners(34, 34, radius, 7, turn + lead) for radius, lead in ((6, -0.3), (12, 0.2), (6, 0.3))]
    for left, tip, right in zip(*edges, strict=True):
        sketch.polygon([(34, 34), left, tip, right])
    return sketch


def walls(walls: Walls) -> None:
    walls.cast_shadows()
    is_knot = walls.along * 2 % 17 < 2
    walls.paint_thin(np.where(is_knot, 0x98A040FF, pick(walls.across, 0xF8F8B8FF, 0xD8DC78FF)), 0x484818FF)
    walls.paint_front(pick(walls.x * 6 % 17 // 6, 0xB0B058FF, 0x888838FF, 0x404018FF))
    walls.shade_rim(2)
    walls.paint(walls.depth == 1, np.where(is_knot, 0xA8B048FF, 0xF0F0A8FF))
    walls.paint(walls.depth == 2, np.where(is_knot, 0x687028FF, 0xB8C060FF))


def hole() -> Sketch:
    edge = studs(rim(0xA89070FF, 0x706048FF), 10, 1.5, 0xE8E0C8FF, 0xD0C8B0FF, radius=7)
    return pit(edge, 0x483018FF, 0x0C0804FF)
