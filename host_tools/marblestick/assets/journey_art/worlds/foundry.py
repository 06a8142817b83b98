"""Foundry has a floor of steel plates, brick furnaces, copper pipes, and glowing pits."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import MIDDLE, pit, rim
from marblestick.assets.journey_art.texture import Grid, X, Y, bricks, noise, ramp, scatter
from marblestick.assets.journey_art.walls import Walls, pick

WALL = 0xF8B888
_FIRE = {"f": 0x282024, "d": 0x382020, "y": 0xFFE070, "o": 0xFF9828, "r": 0xE05018}


def floor() -> Grid:
    plates = bricks(1, 34, 34)
    x, y = X % 34 % 8, Y % 34 % 8
    is_tread = (x == y) & (x > 0) & (x < 4) | (x + y == 12) & (x > 4)
    is_tread &= plates.inside > 2
    light = 0.26 * is_tread - 0.24 * np.roll(is_tread, 1, 0) + 0.4 * plates.bevel()
    light += 0.14 * plates.tone + 0.14 * noise(2, 5, 5)
    return ramp(np.where(plates.inside < 1, -0.8, light), 0x34485C, 0x50687C, 0x8098A8)


def block() -> Grid:
    courses = bricks(3, 68 / 7, 68 / 14)
    wall = ramp(0.4 * courses.tone + 0.35 * courses.bevel() + 0.15 * noise(4), 0x481C14, 0x783420, 0xA85C38)
    wall = np.where(courses.inside < 1, 0x381C18FF, wall)
    vent = "fffffffff frdrdrdrf fodododof fydydydyf fydydydyf fffffffff"
    return scatter(wall, [(4, 5), (38, 22), (21, 56), (55, 39)], vent, _FIRE)


def walls(walls: Walls) -> None:
    walls.cast_shadows()
    is_joint = walls.along == 9
    walls.paint_thin(np.where(is_joint, 0xF0F4F8FF, pick(walls.across, 0xFFE0C0FF, 0xF0A068FF)), 0x682C18FF)
    walls.paint_posts(0xE8F0F8FF, 0x8890A0FF)
    walls.paint_front(np.where(walls.x % 6 == 3, 0x8890A0FF, 0x384050FF))
    walls.shade_rim(2)
    walls.paint(walls.depth == 1, np.where(is_joint, 0xF0F4F8FF, 0xFFD8B0FF))
    walls.paint(walls.depth == 2, np.where(is_joint, 0xA0A8B8FF, 0xE08850FF))


def hole() -> Sketch:
    glow = rim(0xFFC860FF, 0xF07820FF).disc(MIDDLE, MIDDLE, 6.7, 0xF86818FF)
    return pit(glow, 0x982008FF, 0x140404FF).disc(10, 10, 0.6, 0xD04810FF).disc(6.5, 11, 0.5, 0xA03010FF)
