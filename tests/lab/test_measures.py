import random
from itertools import pairwise

import pytest

import mazes
from marble.lab import code
from marble.lab.measures import Attempt, Course
from marble.rules.physics import PIXEL, STEP_MS, centre_y
from marble.rules.run import Run
from marblestick.sim.autopilot import Autopilot

# Two equally short ways round the block, a longer way below it, and a forked dead end.
DRAWING = """
###########
#S . . . .#
# ##### # #
#. . . .#.#
# ##### # #
#. . . . G#
# ####### #
#. . .#. .#
### #######
#. . . . .#
###########
"""
WIDTH = 11


def cell(column, row):
    return (2 * row + 1) * WIDTH + 2 * column + 1


def surveyed(maze, start, goal):
    course = Course(maze, start, goal)
    list(course.survey())
    return course


@pytest.fixture
def attempt():
    maze = mazes.Maze(WIDTH, WIDTH)
    maze.tiles[:] = bytes(tile == "#" for tile in DRAWING.replace("\n", ""))
    return Attempt(surveyed(maze, cell(0, 0), cell(4, 2)))


def roll(attempt, *cells, until=None):
    ball = attempt.ball
    for target in cells:
        pilot = Autopilot(attempt.arena, target)
        for _ in range(2000):
            there = ball.cell == target and max(abs(ball.offset_x), abs(ball.offset_y)) < PIXEL
            if attempt.finished or (until() if until else there):
                break
            attempt.step(*pilot.lean(ball))


@pytest.mark.parametrize("by_way_of", [(4, 0), (0, 2), (1, 1)])
def test_any_shortest_route_is_correct(attempt, by_way_of):
    roll(attempt, cell(*by_way_of), attempt.goal)
    assert attempt.finished
    assert (attempt.errors, attempt.path_cells, attempt.course.shortest_cells) == (0, 7, 7)


def test_a_detour_is_one_error_however_long(attempt):
    roll(attempt, cell(2, 3), cell(4, 4), cell(0, 4), cell(0, 2))
    assert attempt.errors == 1
    roll(attempt, cell(0, 3), attempt.goal)
    assert attempt.errors == 2


def test_backing_up_along_the_route_adds_cells_but_no_error(attempt):
    roll(attempt, cell(2, 0), cell(0, 0), cell(4, 0), attempt.goal)
    assert (attempt.errors, attempt.path_cells) == (0, 11)


@pytest.mark.parametrize(("depth_px", "errors", "cells"), [(7, 0, 3), (11, 0, 3), (16, 1, 5)])
def test_a_wobble_into_an_opening_counts_for_nothing(attempt, depth_px, errors, cells):
    roll(attempt, cell(0, 2))
    mouth = centre_y(attempt.arena, cell(0, 2)) + depth_px * PIXEL
    roll(attempt, cell(0, 3), until=lambda: attempt.ball.y >= mouth)
    attempt.ball.speed_y = 0
    roll(attempt, cell(0, 2))
    assert (attempt.errors, attempt.path_cells) == (errors, cells)


def test_the_clock_starts_on_leaving_the_start_cell(attempt):
    for _ in range(200):
        attempt.step(-300, -300)
    roll(attempt, cell(1, 0), until=lambda: attempt.ball.cell != attempt.start)
    assert attempt.time_ms == STEP_MS


@pytest.mark.parametrize("seed", range(8))
def test_wild_tilts_roll_as_in_classic_and_skip_no_cell(seed):
    chance = random.Random(seed)
    maze, start, goal = code.make(seed, 21, chance.choice(code.ALGORITHMS)).layout()
    attempt = Attempt(surveyed(maze, start, goal))
    plain = Run(attempt.arena, start, goal)
    entered = [start]
    attempt.course.enter = entered.append
    for step in range(4000):
        if step % 25 == 0:
            lean = chance.randint(-1500, 1500), chance.randint(-1500, 1500)
        attempt.step(*lean)
        plain.step(*lean)
        assert (attempt.ball.x, attempt.ball.y, attempt.time_ms) == (
            plain.ball.x,
            plain.ball.y,
            plain.time_ms,
        )
    assert attempt.path_cells == len(entered) > 10
    for here, there in pairwise(entered):
        assert (there - here) // 2 in maze.steps
        assert maze.can_go(here, (there - here) // 2)
