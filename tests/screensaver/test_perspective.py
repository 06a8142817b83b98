"""The picture's geometry against plain floating point, read from a screen whose walls are white."""

import random
from itertools import product

import numpy as np
import pytest

from marble.screensaver.raycaster.lens import FOCAL_PX, WALL_PX
from marble.screensaver.space import CELL, CLEARANCE, QUARTER, cell_at
from support import probe
from support.screensaver import hold_clock, new_show, open_screensaver, play_round, skip_to

PLAIN_SCENERY = b"""
FLOOR_PALETTES = CEILING_PALETTES = bytes(len(FLOOR_PALETTES))
_margins = BRICKS[0], BRICKS[BRICK_TEXELS - 1]
BRICK_PALETTES = b"".join([b"\\0\\0" if index in _margins else b"\\xff\\xff" for index in range(128)]) * 32
"""
PLAIN_THINGS = b"""
PALETTES = b"\\xf8\\0" * (len(PALETTES) // 2)
RAT = ROCK = ((64, 1, bytes(64 * 64)),)
"""
NO_SIGN = b"SIGNS = {'en': ((64, 1, bytes(64)),)}"
SMILEY_SIDES = (-0.14, 0.14)


@pytest.fixture
def sim(start, stage):
    changes = {"scenery": PLAIN_SCENERY, "things": PLAIN_THINGS, "signs": NO_SIGN}
    paths = {f"marble/assets/screensaver_{name}.py": change for name, change in changes.items()}
    sim = open_screensaver(start({path: stage[path] + change for path, change in paths.items()}))
    hold_clock(sim)
    sim.exec("loader.first_person.hud.update = lambda *arguments: None")
    return sim


class Eye:
    def __init__(self, sim):
        x, y, angle = sim.eval("[show.camera.x, show.camera.y, show.camera.angle]")
        self.place = complex(x, y) / CELL
        self.ahead = 1j ** (angle / QUARTER)
        self.tiles, self.width = sim.eval("bytes(show.round.maze.tiles)"), sim.eval("show.round.maze.width")

    def wall_depth(self, column):
        """Return the depth of the nearest wall, by trying every one."""
        ray = self.ahead * complex(1, (column - 119.5) / FOCAL_PX)
        tiles = np.flatnonzero(np.frombuffer(self.tiles, np.uint8))
        across, down = tiles % self.width, tiles // self.width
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


def test_no_wall_warps_or_is_seen_through_however_near_the_player_comes(sim):
    """A wall that is too high for the screen must still have its bricks at the right size."""
    probe.name_3d_view(sim)
    sim.exec("walls = view.walls")
    play_round(sim, 8, has_island=True, size="LARGE")
    skip_to(sim, "show.phase == WALKING", 900)
    sim.exec("show.is_steered = True; saver.advance = lambda elapsed_ms: None")
    chance, longest = random.Random(4), 0
    for _ in range(16):
        x, y = (chance.randrange(20) * CELL + CELL // 2 for _ in "xy")
        sim.exec(f"show.advance(1); show.body.stand_at(Pose({x}, {y}, {chance.randrange(4 * QUARTER)}))")
        sim.exec("show.body.steer(0, 400); show.body.advance(500)")
        sim.frames(1)
        eye, reaches = Eye(sim), sim.eval("[walls.columns[at] & 255 for at in range(0, 240, 2)]")
        wanted = [eye.wall_height(column) / 2 for column in range(0, 240, 2)]
        assert (
            sum(abs(reach - exact) > 1.3 for reach, exact in zip(reaches, wanted, strict=True)) <= 1
        )  # at a wall's end
        longest = max(longest, *reaches)
    assert longest > 1.2 * WALL_PX / 2 * CELL / CLEARANCE


def sightings(sim):
    """Yield each near cell in which the smiley would be wholly on the screen, its columns and depth."""
    maze = new_show(0).round.maze
    while True:
        skip_to(sim, "True", 170)
        eye = Eye(sim)
        for column, row in product(range(11), range(5)):
            seen = (complex(column + 0.5, row + 0.5) - eye.place) / eye.ahead
            if 0.5 < seen.real < 3.2:
                left, right = (120 + FOCAL_PX * (seen.imag + side) / seen.real for side in SMILEY_SIDES)
                if left > 0 and right < 240:
                    yield (
                        eye,
                        cell_at(maze, column * CELL, row * CELL),
                        range(round(left) + 1, round(right) - 1),
                        seen.real,
                    )


def test_the_smiley_is_scaled_by_distance_and_hidden_by_walls(sim):
    play_round(sim, 3, has_island=True)
    skip_to(sim, "show.phase == WALKING")
    wanted = {0: 6, 1: 4, 2: 6}  # by how many of its two sides are clear
    for eye, cell, columns, depth in sightings(sim):
        sides = sum(eye.wall_depth(column) > depth for column in (columns[0], columns[-1]))
        if wanted[sides]:
            wanted[sides] -= 1
            sim.exec(f"goal, show.round.goal = show.round.goal, {cell}")
            sim.frames(1)
            sim.exec("show.round.goal = goal")
            drawn = set(np.flatnonzero((np.asarray(sim.screen()) == (255, 0, 0)).all(2).any(0)))
            clear = {column for column in columns if eye.wall_depth(column) > depth}
            assert len(clear - drawn) <= 2 and len(drawn - clear) <= 2 * sides
        if not any(wanted.values()):
            break
