import math
from itertools import groupby, pairwise

import pytest

from marble.screensaver import show as phases
from marble.screensaver.glide import CELL, QUARTER
from marble.screensaver.round import Round, column_of, row_of
from marble.screensaver.show import Show

STEP_MS = 25


def moments(show, step_ms=STEP_MS):
    while show.phase != phases.OVER:
        yield show
        show.advance(step_ms)


def pose(glide):
    return glide.x / CELL, glide.y / CELL, glide.angle * 90 / QUARTER


def clearance(maze, x, y):
    """Return the distance from a point to the nearest wall or post of its cell, in cells."""
    cell = (2 * int(y) + 1) * maze.width + 2 * int(x) + 1
    x, y = x % 1, y % 1
    sides = [
        gap for gap, step in zip((1 - x, 1 - y, x, y), maze.steps, strict=True) if maze.tiles[cell + step]
    ]
    return min([*sides, math.hypot(min(x, 1 - x), min(y, 1 - y))])


def test_carving_takes_about_eight_seconds():
    carving = sum(show.phase == phases.CARVING for show in moments(Show(Round(1, False))))
    assert carving * STEP_MS == pytest.approx(8000, abs=200)


def test_a_round_with_two_rocks_rolls_twice():
    seen = [
        key for key, _ in groupby((show.phase, show.upside_down) for show in moments(Show(Round(102, False))))
    ]
    rock = [phases.WALKING, phases.TOUCHING, phases.ROLLING]
    assert seen == [
        *((phase, False) for phase in [phases.CARVING, phases.CARVED, phases.RISING, *rock]),
        *((phase, True) for phase in rock),
        *((phase, False) for phase in [phases.WALKING, phases.ARRIVED, phases.SINKING]),
    ]


def test_on_an_island_it_stops_to_notice_once():
    seen = [phase for phase, _ in groupby(show.phase for show in moments(Show(Round(3, True))))]
    assert seen[3:] == [phases.WALKING, phases.NOTICING, phases.WALKING, phases.ARRIVED, phases.SINKING]


@pytest.mark.parametrize("seed", range(12))
def test_the_camera_and_the_rat_glide_and_keep_clear_of_walls(seed):
    show = Show(Round(seed, seed % 3 == 0))
    poses = [(pose(show.camera), pose(show.rat.pose())) for show in moments(show) if show.moves_done]
    for track in zip(*poses, strict=True):
        assert min(clearance(show.round.maze, x, y) for x, y, _ in track if x % 11) > 0.498
        for (x, y, degrees), (next_x, next_y, next_degrees) in pairwise(track):
            assert math.hypot(next_x - x, next_y - y) < 0.045
            assert abs((next_degrees - degrees + 180) % 360 - 180) < 6
    x, y, _ = poses[-1][0]
    assert math.hypot(x - column_of(show.round.goal) - 0.5, y - row_of(show.round.goal) - 0.5) == 0.5


@pytest.mark.parametrize("step_ms", [8, 21, 100])
def test_motion_follows_the_clock_and_not_the_frames(step_ms):
    def after(step_ms):
        show = Show(Round(26, False))
        for _ in range(42_000 // step_ms):
            show.advance(step_ms)
        return show.phase, show.moves_done, pose(show.camera), pose(show.rat.pose())

    assert after(step_ms) == after(1000)
