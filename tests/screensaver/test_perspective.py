"""The picture's geometry against plain floating point, read from a screen whose walls are white."""

from itertools import product

import numpy as np
import pytest

from marble.screensaver.glide import CELL, QUARTER
from marble.screensaver.lens import FOCAL_PX, WALL_PX
from marble.screensaver.round import COLUMNS, ROWS, WIDTH, cell_at
from support.screensaver import hold_clock, open_screensaver, play_round, skip_to

PLAIN_SCENERY = b"""
FLOOR_PALETTES = CEILING_PALETTES = bytes(len(FLOOR_PALETTES))
_margins = BRICKS[0], BRICKS[BRICK_TEXELS - 1]
BRICK_PALETTES = b"".join([b"\\0\\0" if index in _margins else b"\\xff\\xff" for index in range(128)]) * 32
"""
PLAIN_THINGS = b"""
PALETTES = b"\\xf8\\0" * (len(PALETTES) // 2)
SIGN = RAT = ROCK = ((64, 1, bytes(64 * 64)),)
"""
SMILEY_SIDES = (-0.14, 0.14)


@pytest.fixture
def sim(start, stage):
    scenery, things = "marble/assets/screensaver_scenery.py", "marble/assets/screensaver_things.py"
    sim = open_screensaver(
        start({scenery: stage[scenery] + PLAIN_SCENERY, things: stage[things] + PLAIN_THINGS})
    )
    hold_clock(sim)
    sim.exec("saver._hud.update = lambda *arguments: None")
    return sim


class Eye:
    def __init__(self, sim):
        x, y, angle = sim.eval("[show.camera.x, show.camera.y, show.camera.angle]")
        self.place = complex(x, y) / CELL
        self.ahead = 1j ** (angle / QUARTER)
        self.tiles = sim.eval("bytes(show.round.maze.tiles)")

    def wall_depth(self, column):
        """Return the depth of the nearest wall, by trying every one."""
        ray = self.ahead * complex(1, (column - 119.5) / FOCAL_PX)
        tiles = np.flatnonzero(np.frombuffer(self.tiles, np.uint8))
        across, down = tiles % WIDTH, tiles // WIDTH
        middles = (across + 1j * down) / 2 - self.place
        with np.errstate(divide="ignore", invalid="ignore"):
            depths = np.where(across % 2, middles.imag / ray.imag, middles.real / ray.real)
            return depths[
                ((across + down) % 2 == 1) & (depths > 1e-3) & (abs(depths * ray - middles) <= 0.5)
            ].min()

    def wall_height(self, column):
        return WALL_PX / self.wall_depth(column)


def test_wall_heights_agree_with_a_floating_point_ray_caster_to_a_pixel(sim):
    compared = 0
    for seed in range(3):
        play_round(sim, seed, has_island=True)
        skip_to(sim, "show.phase == WALKING")
        for _ in range(10):
            skip_to(sim, "True", 1130)
            eye = Eye(sim)
            heights = [eye.wall_height(column) for column in range(-1, 241)]
            pixels = np.asarray(sim.screen())
            for column in np.flatnonzero(~(pixels == (255, 0, 0)).all(2).any(0)):
                rows = np.flatnonzero(pixels[:, column, 1])
                assert list(rows) == list(range(rows[0], 135 - rows[0]))
                before, height, after = around = heights[column : column + 3]
                if abs(before + after - 2 * height) < 0.01:
                    assert abs(len(rows) - min(135, round(height))) <= 1
                    compared += 1
                else:  # where a wall ends, it may do so a column early or late
                    assert min(135, *around) - 1.5 < len(rows) < max(around) + 1.5
    assert compared > 6500


def sightings(sim):
    """Yield each near cell in which the smiley would be wholly on the screen, its columns and depth."""
    while True:
        skip_to(sim, "True", 170)
        eye = Eye(sim)
        for column, row in product(range(COLUMNS), range(ROWS)):
            seen = (complex(column + 0.5, row + 0.5) - eye.place) / eye.ahead
            if 0.5 < seen.real < 3.2:
                left, right = (120 + FOCAL_PX * (seen.imag + side) / seen.real for side in SMILEY_SIDES)
                if left > 0 and right < 240:
                    yield eye, cell_at(column, row), range(round(left) + 1, round(right) - 1), seen.real


def test_the_smiley_is_scaled_by_distance_and_hidden_by_walls(sim):
    play_round(sim, 3, has_island=True)
    skip_to(sim, "show.phase == WALKING")
    wanted = {0: 6, 1: 4, 2: 6}  # by how many of its two sides are clear
    for eye, cell, columns, depth in sightings(sim):
        sides = sum(eye.wall_depth(column) > depth for column in (columns[0], columns[-1]))
        if wanted[sides]:
            wanted[sides] -= 1
            sim.exec(f"show.round.goal = {cell}")
            sim.frames(1)
            drawn = set(np.flatnonzero((np.asarray(sim.screen()) == (255, 0, 0)).all(2).any(0)))
            clear = {column for column in columns if eye.wall_depth(column) > depth}
            assert len(clear - drawn) <= 2 and len(drawn - clear) <= 2 * sides
        if not any(wanted.values()):
            break
