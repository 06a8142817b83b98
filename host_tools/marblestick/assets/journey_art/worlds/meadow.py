"""Meadow is a mown lawn, with hedges, white fences and ponds."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import pit, rim, studs
from marblestick.assets.journey_art.texture import Grid, X, noise, ramp, scatter, spots, stones
from marblestick.assets.journey_art.walls import Walls, moved, pick

WALL = 0xF0ECD0


def floor() -> Grid:
    stripes = np.where(X // 17 % 2, 0.2, -0.2)
    lawn = ramp(stripes + 0.25 * noise(1, 68, 24) + 0.2 * noise(2, 5, 5), 0x407424, 0x54902C, 0x74AC3C)
    scatter(lawn, spots(3, 4), "l.l.l .lll. .ddd.", {"l": 0x70A83C, "d": 0x407828})
    return scatter(lawn, spots(4, 2)[:3], ".w. wyw .w.", {"w": 0xB0D090, "y": 0xD8C848})


def block() -> Grid:
    bushes, leaves = stones(5, 6), stones(6, 15)
    light = 0.45 * bushes.bevel(4) + 0.45 * leaves.bevel() + 0.15 * leaves.tone + 0.08 * bushes.inside - 0.25
    hedge = ramp(1.3 * light, 0x0C2C18, 0x1C5428, 0x58A040)
    return scatter(hedge, spots(7, 3), "pw rp", {"w": 0xFFE0E8, "p": 0xF088A8, "r": 0xB04068})


def walls(walls: Walls) -> None:
    walls.cast_shadows()
    leaves = noise(8)[walls.y, walls.x]
    walls.paint_thin(pick(walls.across, 0xFFFCE8FF, 0xE8E0C0FF), 0x686040FF)
    walls.paint_posts(0xFFFCE8FF, 0xB0A478FF)
    walls.paint(moved(walls.block, 0, -1) & ~walls.solid & (walls.along % 4 < 2), 0x2C6C2CFF)
    walls.paint_front(ramp(leaves, 0x081C10, 0x184420))
    walls.paint(walls.depth == 1, ramp(leaves, 0x0C3018, 0x205828))
    lit = (walls.depth > 1) & ~moved(walls.top, 2, 2) | (walls.depth == 3) & ~moved(walls.top, 3, 3)
    walls.paint(lit & (leaves > -0.3), 0x90D05878)


def hole() -> Sketch:
    bank = studs(rim(0xD0C890FF, 0x888850FF), 9, 1.3, 0xF0ECD8FF, 0xC8C8B8FF, 0xE8DCB0FF)
    pond = pit(bank, 0x104070FF, 0x082848FF)
    pond.line((6, 6.5, 9, 6.5), 0.9, 0x3880B8FF).line((8.5, 9.5, 12, 9.5), 0.9, 0x3070A8FF)
    for x, lean, top in (2.4, -1, 10.4), (3.8, 0, 8.8), (5, 1.2, 11.2):
        pond.line((x + 0.2, 14.6, x + lean, top), 1.1, 0x48A830FF)
    return pond.line((3.8, 8.4, 3.8, 9.8), 1.4, 0xA86828FF)
