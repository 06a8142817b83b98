"""Arcade is a starry playfield, with neon tubes round stacks of bright bricks."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import pit, rim, studs
from marblestick.assets.journey_art.texture import Grid, X, Y, bricks, ramp, scatter, spots
from marblestick.assets.journey_art.walls import Walls, pick

WALL = 0xFF98E0


def floor() -> Grid:
    squares = np.where((X // 17 + Y // 17) % 2, 0.12, -0.12)
    light = np.where((X % 17 == 0) | (Y % 17 == 0), 0.5, squares)
    field = ramp(light + 0.06 * (Y % 2), 0x402878, 0x6040A8, 0x8868D8)
    scatter(field, spots(1, 3)[::2], ".s. sls .s.", {"s": 0x7858C8, "l": 0xA890F0})
    return scatter(field, spots(2, 4), "s", {"s": 0x9070D8})


def block() -> Grid:
    squares = bricks(3, 8.5, 8.5, 0)
    light = np.where(squares.inside < 1, -0.9, 0.9 * squares.bevel(2.5))
    colours = 0xF048A0, 0x30B8E8, 0xF89838, 0x58C878
    shades = [ramp(light, 0x301858, colour, 0xFFFFFF) for colour in colours]
    return np.asarray(np.choose(((bricks(4, 17, 8.5).tone + 1) * 2).astype(int), shades))


def walls(walls: Walls) -> None:
    for away, glow in (1, 0x200838D0), (2, 0xFF58D868), (3, 0xFF58D838), (4, 0xFF58D818):
        walls.paint(walls.away == away, glow)
    walls.paint_thin(pick(walls.across, 0xFFF0FFFF, 0xFFA8E8FF), 0x881878FF)
    walls.paint_front(np.where(walls.x * 3 % 17 < 6, 0xC848A8FF, 0x702070FF))
    for depth, ink in (1, 0xFFF0FFFF), (2, 0xFF88E0FF), (3, 0x301050FF):
        walls.paint(walls.depth == depth, ink)


def hole() -> Sketch:
    ring = studs(rim(0x58E8FFFF, 0x28A0D8FF), 8, 0.8, 0xFFFFFFFF)
    return pit(ring, 0x183068FF, 0x040010FF)
