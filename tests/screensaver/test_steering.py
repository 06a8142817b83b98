"""The rules of walking by hand, on CPython."""

import math
import random
from array import array

import pytest

import mazes
from marble.rules.tilt import Tilt
from marble.screensaver import rivals
from marble.screensaver.body import Body
from marble.screensaver.round import LARGE, SIZES, SMALL, WIDE
from marble.screensaver.show import ARRIVED, RISING, STEERING, WALKING
from marble.screensaver.space import CELL, CLEARANCE, ONE, QUARTER, Pose, sine
from support.screensaver import Player, clearance, moments, new_show

FRAME_MS = 18
FULL_LEAN = 400


def steered_show(seed, size=WIDE):
    show = new_show(seed, seed % 3 == 1, size)
    show.is_steered = True
    while show.phase != STEERING:
        show.advance(100)
    return show


def play(show, seed):
    """Let a simulated player walk to the smiley, through the game's own `Tilt`, and return the seconds."""
    player, tilt, began_ms = Player(show.round.maze, show.round.goal, seed, FRAME_MS), Tilt(), show.clock_ms
    while show.phase != ARRIVED and show.clock_ms - began_ms < 900_000:
        right, down = player.tilt(show.body.x, show.body.y, show.body.angle, show.upside_down)
        tilt.update(array("h", (round(-8192 * right), round(8192 * down), 8192)))
        show.body.steer(-tilt.x if show.upside_down else tilt.x, -tilt.y)
        show.advance(FRAME_MS)
    return (show.clock_ms - began_ms) / 1000


def test_a_simulated_player_with_human_lag_reaches_the_smiley_in_100_mazes_by_tilt_alone():
    for seed in range(100):
        show = steered_show(seed, [SMALL, SMALL, WIDE][seed // 3 % 3] if seed > 1 else LARGE)
        shortest = mazes.distances(show.round.maze, show.round.goal)[show.origin_cell]
        seconds = play(show, seed)
        assert show.phase == ARRIVED and not show.was_helped
        assert shortest <= show.moves <= shortest + 4 and seconds < 8 + 1.8 * shortest


@pytest.mark.parametrize("size", SIZES)
def test_random_input_never_puts_the_camera_in_a_wall_or_through_one(size):
    chance = random.Random(size[0])
    for seed in range(4):
        show = steered_show(seed, size)
        maze, last = show.round.maze, (show.camera.x, show.camera.y)
        show.round.goal = maze.width  # in the border, so that the walk goes on
        for _ in range(1500):
            if chance.random() < 0.1:
                show.body.steer(chance.choice([0, chance.randint(-1536, 1536)]), chance.randint(-500, 1536))
            if chance.random() < (0.01 if show.is_steered else 0.1) and show.guide.hand:
                show.is_steered = not show.is_steered
            elapsed_ms = chance.choice([1, 8, 18, 18, 35, 100])
            show.advance(elapsed_ms)
            place = show.camera.x, show.camera.y
            assert clearance(maze, place[0] / CELL, place[1] / CELL) * CELL >= CLEARANCE - 2
            assert math.dist(last, place) <= 8 * elapsed_ms + 40
            last = place


def maze_of(drawing):
    rows = drawing.replace("#", "1").replace(".", "0").split()
    return mazes.Maze.from_rows(len(rows[0]), [int(row, 2) for row in rows])


def body_in(drawing, x, y, degrees):
    body = Body(maze_of(drawing))
    body.stand_at(Pose(round(x * CELL), round(y * CELL), degrees * QUARTER // 90))
    return body


HALL = "######### #.......# #.#.###.# #.......# #########"


@pytest.mark.parametrize(("y", "degrees"), [(0.5, -40), (0.5, -15), (1, 0), (0.9, 0), (1.1, 0)])
def test_the_body_slides_along_a_wall_and_round_its_end_even_head_on(y, degrees):
    body = body_in(HALL, 1.4, y, degrees)
    body.steer(0, FULL_LEAN)
    body.advance(2000)
    assert body.x > 3 * CELL


def test_only_running_into_a_wall_is_a_bump_and_only_once():
    body, bumps = body_in(HALL, 0.5, 1.5, -90), []
    body.steer(0, FULL_LEAN)
    for _ in range(100):
        body.advance(FRAME_MS)
        bumps.append(body.bump)
    assert [bump > 0.8 * ONE for bump in bumps if bump] == [True] and not body.walked


def test_control_is_fine_near_flat_and_alike_to_both_sides():
    def degrees_a_second(lean):
        body = body_in(HALL, 0.5, 0.5, 180)
        body.steer(lean, 0)
        body.advance(1000)
        return body.angle * 90 / QUARTER - 180

    assert degrees_a_second(25) == 0 and 2 < degrees_a_second(60) < 6 and 120 < degrees_a_second(1536) < 140
    assert all(abs(degrees_a_second(lean) + degrees_a_second(-lean)) < 1 for lean in (60, 200, 400))


@pytest.mark.parametrize("seed", range(9))
def test_the_walker_goes_on_from_where_the_player_stands_and_finds_the_smiley(seed):
    show = steered_show(seed, SMALL)
    show.body.steer(90, 400)
    goal, show.round.goal = show.round.goal, show.round.maze.width
    show.rocks.clear()
    show.advance(1500 + 300 * seed)
    show.round.goal = goal
    stood = show.body.x, show.body.y, show.body.angle
    show.is_steered = False
    show.advance(1)
    assert math.dist(stood, (show.camera.x, show.camera.y, show.camera.angle)) < 3
    assert ARRIVED in {show.phase for show in moments(show, 100)} and show.cell == show.round.goal


def test_a_player_who_waits_for_the_maze_is_not_shown_it_from_above():
    show = new_show(1)
    show.is_steered = True
    phases = [show.phase for show, _ in zip(moments(show, 50), range(400), strict=False)]
    assert sorted(set(phases)) == [0, RISING, WALKING, STEERING] and show.chart.is_hidden


def test_each_method_has_its_count_and_a_hand_that_circles_has_none():
    maze, moves = maze_of("####### #.....# #.###.# #.#.#.# #.#.#.# #.....# #######"), []
    list(rivals.count_moves(maze, maze.start, 0, 3 * 7 + 3, moves))
    assert moves[:2] == [rivals.NEVER] * 2 and moves[2] > moves[3] == 4
    list(rivals.count_moves(maze, maze.start, 0, 5 * 7 + 1, moves))
    assert moves[4:] == [6, 2, 6, 2]


def test_the_sine_is_right_to_two_parts():
    assert all(
        abs(sine(angle) - ONE * math.sin(angle * math.pi / 2 / QUARTER)) < 2 for angle in range(-1024, 2048)
    )
