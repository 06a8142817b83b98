"""Castle has flagstones, battlements round tiled roofs, and wells."""

import numpy as np

from marblestick.assets.drawing import Sketch
from marblestick.assets.journey_art.holes import joints, pit, rim
from marblestick.assets.journey_art.texture import Grid, Y, bricks, noise, ramp, scatter, spots
from marblestick.assets.journey_art.walls import Walls

WALL = 0xE0D8C0


def floor() -> Grid:
    flags = bricks(1, 17, 68 / 6)
    light = 0.22 * flags.tone + 0.25 * flags.bevel() + 0.14 * noise(2, 20, 20) + 0.1 * noise(3)
    stone = ramp(np.where(flags.inside < 1, -0.65, light), 0x404454, 0x606878, 0x848C98)
    scatter(stone, spots(4, 2)[:2], "c... .cc. ...c ...c", {"c": 0x505464})
    return np.where((flags.inside < 1) & (noise(5, 7, 7) > 0.4), 0x486040FF, stone)


def block() -> Grid:
    tiles = bricks(6, 68 / 12, 68 / 16)
    light = 0.3 * tiles.tone + 0.2 * (Y % (68 / 16)) - 0.2
    return ramp(np.where(tiles.inside < 1, light - 0.45, light), 0x903828, 0xD87048, 0xF8A870)


def walls(walls: Walls) -> None:
    walls.cast_shadows()
    is_gap = (walls.along + 1) * 3 % 17 > 11
    walls.paint_thin(np.where(is_gap, 0xB0A898FF, 0xF0E8D4FF), 0x585050FF)
    walls.paint_posts(0xF8F0E0FF, 0xA8A090FF)
    walls.paint_front(np.where((walls.x + 3 * walls.y) % 6, 0x908878FF, 0x686058FF))
    walls.shade_rim(3)
    walls.paint(walls.top & (walls.depth <= 3), 0xC0B8A4FF)
    walls.paint(walls.top & (walls.depth <= 2), np.where(is_gap, 0x787068FF, 0xF8F0E0FF))


def hole() -> Sketch:
    return pit(joints(rim(0xE0DCD0FF, 0x989088FF), 8, 0.7, 0x686468FF), 0x383844FF, 0x04040CFF)
