import math
from itertools import groupby, pairwise

import pytest

from marble.screensaver import show as phases
from marble.screensaver.round import SIZES
from marble.screensaver.space import CELL, QUARTER, x_of, y_of
from support import screensaver
from support.screensaver import clearance, new_show

STEP_MS = 25


def moments(show, step_ms=STEP_MS):
    return screensaver.moments(show, step_ms)


def pose(glide):
    return glide.x / CELL, glide.y / CELL, glide.angle * 90 / QUARTER


@pytest.mark.parametrize("size", SIZES)
def test_carving_takes_about_eight_seconds(size):
    carving = sum(show.phase == phases.CARVING for show in moments(new_show(1, size=size)))
    assert carving * STEP_MS == pytest.approx(8000, abs=200)


def test_a_round_with_two_rocks_rolls_twice():
    seen = [key for key, _ in groupby((show.phase, show.upside_down) for show in moments(new_show(102)))]
    rock = [phases.WALKING, phases.TOUCHING, phases.ROLLING]
    assert seen == [
        *((phase, False) for phase in [phases.CARVING, phases.CARVED, phases.RISING, *rock]),
        *((phase, True) for phase in rock),
        *((phase, False) for phase in [phases.WALKING, phases.ARRIVED, phases.SINKING]),
    ]


def test_on_an_island_it_stops_to_notice_once():
    seen = [phase for phase, _ in groupby(show.phase for show in moments(new_show(3, True)))]
    assert seen[3:] == [phases.WALKING, phases.NOTICING, phases.WALKING, phases.ARRIVED, phases.SINKING]


@pytest.mark.parametrize("seed", range(12))
def test_the_camera_and_the_rat_glide_and_keep_clear_of_walls(seed):
    show = new_show(seed, seed % 3 == 0)
    poses = [(pose(show.camera), pose(show.rat)) for show in moments(show) if show.rat]
    for track in zip(*poses, strict=True):
        assert min(clearance(show.round.maze, x, y) for x, y, _ in track if x >= 0.5) > 0.498
        assert min(x for x, _, _ in track) >= 0
        for (x, y, degrees), (next_x, next_y, next_degrees) in pairwise(track):
            assert math.hypot(next_x - x, next_y - y) < 0.045
            assert abs((next_degrees - degrees + 180) % 360 - 180) < 6
    x, y, _ = poses[-1][0]
    maze, goal = show.round.maze, show.round.goal
    assert math.hypot(x - x_of(maze, goal) / CELL, y - y_of(maze, goal) / CELL) == 0.5


@pytest.mark.parametrize("step_ms", [8, 21, 100])
def test_motion_follows_the_clock_and_not_the_frames(step_ms):
    def after(step_ms):
        show = new_show(26)
        for _ in range(42_000 // step_ms):
            show.advance(step_ms)
        return show.phase, show.cell, pose(show.camera), pose(show.rat)

    assert after(step_ms) == after(1000)
