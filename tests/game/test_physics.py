import inspect
import math
import random

import pytest

import mazes
from marble import maze_library
from marble.rules.arena import Arena
from marble.rules.physics import (
    ONE_G,
    PIXEL,
    RADIUS,
    STEP_MS,
    TOP_SPEED,
    Ball,
    centre_x,
    centre_y,
    square_root,
)
from marble.rules.run import Run
from marblestick.sim.autopilot import Autopilot
from support.walls import arena_of, clearance

CORRIDOR = arena_of("#" * 27, "#" + " " * 25 + "#", "#" * 27)
SIDE_DOOR = arena_of(
    "#####################",
    "#                   #",
    "########### #########",
    "########### #########",
    "#####################",
)


def classic(maze):
    arena = Arena.sideways(maze)
    return Run(arena, arena.bottom_left(), arena.top_right())


def roll(ball, push_x, push_y, seconds):
    for _ in range(round(seconds * 1000 / STEP_MS)):
        ball.step(push_x, push_y)


@pytest.mark.parametrize("seed", range(12))
def test_no_tilt_or_shaking_puts_the_ball_in_or_through_a_wall(seed):
    chance = random.Random(seed)
    run = classic(mazes.generate("prim" if seed % 2 else "backtracker", 15, 27, seed=seed, loops=5 * seed))
    ball, strength = run.ball, ONE_G * (1 + seed % 4) ** 2 // 4
    for _ in range(120):
        push = chance.randint(-strength, strength), chance.randint(-strength, strength)
        for _ in range(chance.choice([1, 2, 10, 60])):
            x, y = ball.x, ball.y
            ball.step(*push)
            assert clearance(ball) > RADIUS - PIXEL // 64
            assert math.dist((x, y), (ball.x, ball.y)) < RADIUS


def test_a_ball_at_top_speed_from_any_side_stays_clear_of_a_lone_post():
    arena = arena_of("#####", "#   #", "# # #", "#   #", "#####")
    chance = random.Random(1)
    for _ in range(400):
        ball = Ball(arena, chance.choice([6, 8, 16, 18]))
        ball.speed_x, ball.speed_y = (chance.randint(-TOP_SPEED, TOP_SPEED) for _ in "xy")
        for _ in range(12):
            speed = math.hypot(ball.speed_x, ball.speed_y)
            ball.step(0, 0)
            assert clearance(ball) > RADIUS - PIXEL // 64
            assert math.hypot(ball.speed_x, ball.speed_y) <= speed


def test_rolling_along_a_wall_feels_no_seam():
    free, leaning = (Ball(CORRIDOR, CORRIDOR.bottom_left()) for _ in range(2))
    speeds = []
    for _ in range(180):
        free.step(150, 0)
        leaning.step(150, 300)
        speeds.append(leaning.speed_x)
    assert speeds == sorted(speeds)
    assert leaning.x == pytest.approx(free.x, rel=0.03)
    assert leaning.x > 80 * PIXEL


def test_it_coasts_and_then_stops():
    ball = Ball(CORRIDOR, CORRIDOR.bottom_left())
    roll(ball, 300, 0, 0.4)
    let_go = ball.x
    roll(ball, 0, 0, 4)
    assert 30 < (ball.x - let_go) / PIXEL < 80
    assert (ball.speed_x, ball.impact) == (0, 0)


def test_it_bounces_a_little_and_settles_against_the_wall():
    ball = Ball(CORRIDOR, CORRIDOR.top_right() - 4)
    while not ball.impact:
        ball.step(300, 0)
    assert 0.2 < -ball.speed_x / ball.impact < 0.35
    roll(ball, 300, 0, 1)
    resting = ball.x
    for _ in range(100):
        ball.step(300, 0)
        assert (ball.x, ball.impact) == (resting, 0)


@pytest.mark.parametrize(("along", "towards"), [(60, 60), (150, 150), (300, 300), (100, 400), (400, 500)])
def test_it_slips_into_an_opening_that_it_is_leaned_towards(along, towards):
    ball = Ball(SIDE_DOOR, 22)
    roll(ball, along, towards, 5)
    assert ball.cell == 3 * 21 + 11


def test_it_passes_an_opening_that_it_is_hardly_leaned_towards():
    ball = Ball(SIDE_DOOR, 22)
    roll(ball, 300, 30, 4)
    assert ball.cell == 21 + 19


def test_it_rolls_round_a_wall_end():
    ball = Ball(SIDE_DOOR, 21 + 11)
    ball.x -= 6 * PIXEL  # most of the way over the wall's end
    roll(ball, 0, 120, 3)
    assert ball.cell == 3 * 21 + 11


def test_it_rolls_alike_in_all_four_directions():
    room = arena_of("#" * 41, *["#" + " " * 39 + "#"] * 39, "#" * 41)
    middle = 19 * 41 + 19
    distances = []
    for push in (90, 0), (-90, 0), (0, 90), (0, -90):
        ball = Ball(room, middle)
        roll(ball, *push, 1)
        distances.append(math.dist((ball.x, ball.y), (centre_x(room, middle), centre_y(room, middle))))
    assert max(distances) - min(distances) < PIXEL / 20 < min(distances)


def test_square_root():
    chance = random.Random(2)
    for square in [*range(300), *(chance.randrange(1 << 26) for _ in range(2000))]:
        assert square_root(square) == math.isqrt(square)


def test_a_library_maze_lies_with_its_entrance_bottom_left_and_both_gaps_shut():
    maze = mazes.generate("backtracker", 15, 27, seed=3)
    arena = Arena.sideways(maze)
    assert (arena.width_px, arena.height_px) == (223, 121)
    changed = [
        (row, column)
        for row in range(27)
        for column in range(15)
        if arena.tiles[(14 - column) * 27 + row] != maze.rows[row] >> 14 - column & 1
    ]
    assert changed == [(1, 0), (25, 14)]


def test_walls_that_a_drawing_leaves_out_are_completed():
    arena = arena_of("#######", "# #   #", "#     #", "#    ##", "#######")
    assert arena.tiles == arena_of("#######", "# #   #", "# # ###", "#   ###", "#######").tiles
    assert arena.tiles[2 * 7 + 2] and arena.tiles[2 * 7 + 4]


def test_the_clock_starts_when_the_ball_leaves_its_first_cell():
    run = Run(CORRIDOR, CORRIDOR.bottom_left(), CORRIDOR.top_right())
    while run.ball.cell == run.start:
        assert run.time_ms == 0
        run.step(100, 0)
    for _ in range(250):
        run.step(-300, 0)
    assert run.ball.cell == run.start
    assert run.time_ms == 251 * STEP_MS


def test_an_autopilot_that_only_tilts_finishes_every_library_maze():
    for index in range(maze_library.COUNT):
        run = classic(mazes.Maze.unpack(maze_library.ROWS, index))
        pilot = Autopilot(run.arena, run.goal)
        for _ in range(60_000 // STEP_MS):
            run.step(*pilot.lean(run.ball))
            if run.finished:
                break
        assert run.finished, f"maze {index + 1}"


def shaken_path(seed):
    import mazes
    from marble.rules.arena import Arena
    from marble.rules.physics import Ball

    arena = Arena.sideways(mazes.generate("prim", 15, 27, seed=seed, loops=20))
    ball, chance, path = Ball(arena, arena.bottom_left()), mazes.Random(seed), []
    for _ in range(100):
        push_x, push_y = chance.below(2001) - 1000, chance.below(2001) - 1000
        for _ in range(30):
            ball.step(push_x, push_y)
        path.append([ball.x, ball.y, ball.speed_x, ball.speed_y])
    return path


def test_physics_is_identical_on_micropython(start):
    sim = start(boot=False)
    sim.exec(inspect.getsource(shaken_path))
    for seed in range(3):
        assert sim.eval(f"shaken_path({seed})") == shaken_path(seed)
