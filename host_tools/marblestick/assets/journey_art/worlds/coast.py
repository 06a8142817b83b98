"""Coast is a boardwalk among granite boulders, with ropes for walls and foam round deep water."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import pit, rim, studs
from marblestick.assets.journey_art.texture import Grid, Y, bricks, noise, ramp, scatter, spots, stones
from marblestick.assets.journey_art.walls import Walls, pick

WALL = 0xF0E8D8


def floor() -> Grid:
    planks = bricks(1, 68, 8.5, 3 / 8)
    light = 0.25 * planks.tone + 0.22 * noise(2, 5, 68) + 0.2 * planks.bevel()
    deck = ramp(np.where(planks.inside < 1, -0.8, light), 0x284C50, 0x3C7474, 0x60988C)
    is_end = (planks.inside < 1) & (np.roll(planks.inside, 2, 0) < 1) & (np.roll(planks.inside, -2, 0) < 1)
    is_nail = (np.roll(is_end, 2, 1) | np.roll(is_end, -2, 1)) & (planks.inside > 1) & (Y % 3 == 0)
    return np.where(is_nail, 0x284848FF, deck)


def block() -> Grid:
    boulders = stones(3, 5)
    light = 0.9 * boulders.bevel(3.5) + 0.2 * boulders.tone + 0.08 * noise(4) + 0.35
    rock = ramp(np.where(boulders.inside < 0.5, -0.6, light), 0x403848, 0x888088, 0xC8B8B0)
    rock = np.where((boulders.inside < 0.9) & (noise(5, 6, 6) > 0.35), 0x48A060FF, rock)
    return scatter(rock, spots(6, 2)[::3], "..o.. ooloo .ooo. .o.o.", {"o": 0xE86838, "l": 0xFFB070})


def walls(walls: Walls) -> None:
    walls.cast_shadows()
    twist = (walls.along + walls.across) * 4 % 17 // 4.25
    walls.paint_thin(pick(twist, 0xFFF8E0FF, 0xF8ECC8FF, 0xF0DCB0FF, 0xB89868FF), 0x584838FF)
    walls.paint_posts(0xF87058FF, 0xA83830FF)
    rough = noise(7, 34, 8)[walls.y, walls.x]
    walls.paint_front(ramp(rough, 0x383440, 0x605860))
    walls.paint(walls.depth == 1, ramp(rough, 0xC8C0B8, 0xF0E8E0))


def hole() -> Sketch:
    foam = studs(rim(0xB8E8F0FF, 0x70B8D0FF), 9, 1.4, 0xFFFFFFFF, radius=7)
    water = pit(foam, 0x104878FF, 0x041838FF)
    return water.line((5, 8.5, 6.5, 7.3, 8.5, 8.7, 10.5, 7.3, 11.5, 8), 0.8, 0x2868A0FF)
