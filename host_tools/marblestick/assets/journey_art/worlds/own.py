"""The owner's levels lie on a workbench: a cutting mat with wooden blocks, and drilled holes."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import pit, rim
from marblestick.assets.journey_art.texture import Grid, X, Y, bricks, noise, ramp
from marblestick.assets.journey_art.walls import Walls, pick

WALL = 0xF0D8A0


def floor() -> Grid:
    is_ruled = (X % 17 == 0) | (Y % 17 == 0)
    is_dotted = ((X % 17 == 8) | (Y % 17 == 8)) & ((X % 17 + Y % 17) % 2 == 0)
    light = 0.6 * is_ruled + 0.25 * is_dotted + 0.3 * (X == Y) + 0.06 * noise(1) - 0.1
    return ramp(light, 0x205848, 0x307860, 0x68A888)


def block() -> Grid:
    cubes, grain = bricks(2, 17, 17, 0), noise(3, 4, 50)
    light = 0.3 * cubes.tone + 0.4 * np.where((X // 17 + Y // 17) % 2, grain, grain.T) + 0.5 * cubes.bevel()
    return ramp(np.where(cubes.inside < 1, -0.9, light), 0x885028, 0xC08450, 0xE0B078)


def walls(walls: Walls) -> None:
    walls.cast_shadows()
    walls.paint_thin(pick(walls.across, 0xFFF0C8FF, 0xE8C890FF), 0x684820FF)
    walls.paint_front(pick(walls.y, 0x704820FF, 0x805028FF))
    walls.paint(walls.depth == 1, 0xFFF0C8FF)


def hole() -> Sketch:
    return pit(rim(0xF0E8D0FF, 0xB0A888FF), 0x584028FF, 0x060404FF)
