"""Summit is bare rock between snowfields with fir trees, and its holes have icy edges."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import MIDDLE
from marblestick.assets.journey_art.texture import Grid, noise, ramp, relief, scatter, spots, stones
from marblestick.assets.journey_art.walls import Walls, moved, pick

WALL = 0xF0F8FF
_FIR = "...g.... ..wgd... ..ggd... .wwgdd.. ..ggds.. .wggdds. wwgggdds .ssbssss ...bss.."
_FIR_COLOURS = {"g": 0x287858, "d": 0x184840, "w": 0x70B098, "b": 0x584030, "s": 0xA8BCE0}


def floor() -> Grid:
    slabs = stones(1, 4)
    light = 0.18 * slabs.tone + 0.6 * slabs.bevel(3) + 0.14 * noise(2, 10, 34) + 0.08 * noise(3)
    rock = ramp(np.where(slabs.inside < 0.45, -0.5, light), 0x484058, 0x6C6078, 0x988898)
    return scatter(rock, spots(4, 3)[::2], "ll. ddd", {"l": 0x90849C, "d": 0x544C64})


def block() -> Grid:
    drifts = relief(noise(5, 5, 8) + 0.3 * noise(6, 12, 17))
    snow = ramp(2 * drifts + 0.35, 0xA8C0E8, 0xDCE8F8, 0xFFFFFF)
    return scatter(snow, [(5, 3), (39, 19), (22, 37), (56, 53), (55, 2), (4, 37)], _FIR, _FIR_COLOURS)


def walls(walls: Walls) -> None:
    walls.cast_shadows()
    walls.paint_thin(pick(walls.across, 0xFFFFFFFF, 0xD8E8F8FF), 0x283860FF)
    walls.paint_front(ramp(noise(7, 68, 10)[walls.y, walls.x], 0x383850, 0x686888))
    icicles = pick(walls.x, 1, 2, 0, 1, 3, 1, 0, 0, 2, 1, 0, 3, 2, 0, 1, 0, 2)
    for length, ink in (3, 0x90B8E8FF), (2, 0xB0D0F8FF), (1, 0xD0E0F8FF):
        walls.paint(walls.front & moved(walls.top, 0, length) & (icicles >= length), ink)
    walls.paint(walls.depth == 1, 0xFFFFFFFF)


def hole() -> Sketch:
    edge = Sketch(17, 17).disc(MIDDLE, MIDDLE, 8.3, 0x08041070)
    edge.star(MIDDLE, MIDDLE, (8.8, 7.2), 9, 0xE8F8FFFF)
    return edge.star(MIDDLE, MIDDLE, (6, 6.8), 7, 0x3060A8FF).star(8.1, 7.9, (5.2, 6), 7, 0x040820FF)
