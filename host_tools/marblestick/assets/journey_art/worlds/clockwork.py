"""Clockwork is the inside of a watch: an engraved plate, and brass cases full of wheels."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import joints, pit, rim
from marblestick.assets.journey_art.texture import (
    Grid,
    X,
    Y,
    bricks,
    distance,
    mask_at,
    offsets,
    ramp,
    relief,
    scatter,
)
from marblestick.assets.journey_art.walls import Walls, pick
from marblestick.assets.journey_shapes import corners

WALL = 0xF0C860
# Each wheel has its middle, its radius and its number of teeth. The later ones lie on top.
_WHEELS = (
    (51, 17, 15, 14),
    (17, 51, 15, 14),
    (17, 17, 16, 16),
    (51, 51, 16, 16),
    *((x, y, 8, 8) for x in (0, 34) for y in (0, 34)),
)


def floor() -> Grid:
    radius = np.minimum.reduce(
        [distance(x - 0.5, y - 0.5) for x, y in ((17, 17), (51, 51), (17, 51), (51, 17))]
    )
    rings = relief(abs(radius % 5.6 - 2.8))
    light = np.where(radius < 16, 0.2 * rings + 0.05, -0.22 + 0.1 * ((X + Y) % 2))
    plate = ramp(np.where(abs(radius - 16) < 0.55, 0.45, light), 0x602838, 0x904450, 0xB87068)
    screws = [(x - 2, y - 2) for x in (0, 34) for y in (0, 34)]
    return scatter(plate, screws, ".ld. lldl ldll .dl.", {"l": 0xA86860, "d": 0x602838})


def block() -> Grid:
    works = ramp(0.4 * bricks(1, 4, 4).bevel(), 0x382818, 0x584020, 0x786030)
    for x, y, radius, teeth in _WHEELS:
        wheel = mask_at(_wheel(radius, teeth), x, y)
        east, south = offsets(x, y)
        light = 0.8 * relief(wheel * 1.0) - (east + south) / radius / 5 + (radius - 14) / 12 * (radius > 9)
        works = np.where(np.roll(wheel, (1, 1), (0, 1)), 0x382008FF, works)
        works = np.where(wheel, ramp(light, 0x987028, 0xE0B448, 0xFFF0B0), works)
        scatter(works, [(x - 1, y - 1)], "wr rr", {"w": 0xFFC0C0, "r": 0xD02040})
    return works


def _wheel(radius: int, teeth: int) -> Sketch:
    sketch = Sketch(68, 68).disc(34, 34, radius - 1.5)
    for x, y in corners(34, 34, radius - 1, teeth):
        sketch.disc(x, y, 1.7)
    if radius > 9:
        sketch.disc(34, 34, radius - 4.5, 0).disc(34, 34, 3.6)
        for x, y in corners(34, 34, radius - 3, 5):
            sketch.line((34, 34, x, y), 2.4)
    return sketch


def walls(walls: Walls) -> None:
    walls.cast_shadows()
    walls.paint_thin(pick(walls.across, 0xFFF0B0FF, 0xE8C058FF), 0x604018FF)
    walls.paint_posts(0xFFF0B0FF, 0xB88830FF)
    walls.paint_front(pick(walls.x * 6 % 17 < 9, 0x704C18FF, 0xA07828FF))
    walls.shade_rim(2)
    walls.paint(walls.depth == 1, 0xFFF0B0FF)
    walls.paint(walls.depth == 2, 0xE0B048FF)


def hole() -> Sketch:
    return pit(joints(rim(0xF0F0F0FF, 0x9898A8FF), 12, 0.6, 0x706878FF), 0x483028FF, 0x080404FF)
