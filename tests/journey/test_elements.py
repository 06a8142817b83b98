"""What each element does to the ball, and that none can put it in a wall."""

import math
import random

import pytest

from marble.journey import medals
from marble.journey.elements import KINDS
from marble.journey.level import WIDTH
from marble.rules.physics import CELL_PX, PITCH_PX, PIXEL, RADIUS, STEP_MS, WALL_PX, centre_x
from marblestick.assets.journey_pictures import PICTURES
from marblestick.journey.survey import furnished
from support.levels import cell, cluttered, level_of, roll, run_of

MIDDLE = cell(6, 3)


def thrown(symbols, speed, aside_px=0.0, start=None):
    """A run whose ball is rolling east along the middle row, at `speed` pixels a step."""
    run = run_of(symbols)
    run.ball.place(start or cell(5, 3))
    run.ball.y += round(aside_px * PIXEL)
    run.ball.speed_x = round(speed * PIXEL)
    return run


def roll_until(run, done, right=0, down=0):
    for steps in range(2000):
        if done():
            return steps
        run.step(right, down)
    raise AssertionError("it never happened")


@pytest.mark.parametrize(
    ("speed", "aside_px", "falls"), [(0.5, 0, 1), (2.5, 0, 1), (0.5, 4, 1), (2, 4, 0), (0.5, 8.2, 0)]
)
def test_a_hole_swallows_the_ball_unless_it_is_skimmed_at_speed(speed, aside_px, falls):
    assert roll(thrown({MIDDLE: "O"}, speed, aside_px), 60).falls == falls


def test_a_ball_left_on_the_rim_is_drawn_in():
    assert roll(thrown({MIDDLE: "O"}, 0, 7.5, start=MIDDLE), 60).falls == 1


def test_a_skimmed_hole_bends_the_path():
    assert roll(thrown({MIDDLE: "O"}, 1.5, 6), 30).ball.speed_y < 0


def test_a_fall_costs_a_second_whatever_the_tilt():
    run = thrown({MIDDLE: "O"}, 0.5)
    roll_until(run, lambda: run.falls)
    before_ms = run.time_ms
    assert run.score
    assert roll_until(run, lambda: not run.falling_ms, 900, 900) * STEP_MS == run.time_ms - before_ms == 1000
    assert (run.ball.cell, run.ball.speed_x, run.ball.offset_x) == (run.start, 0, 0)


@pytest.mark.parametrize(
    ("flag", "wall", "reached"),
    [(cell(3, 3), {}, True), (cell(3, 2), {}, True), (cell(3, 2), {cell(3, 2) + WIDTH: "-"}, False)],
)
def test_a_fall_returns_to_a_checkpoint_that_was_passed_on_the_same_side_of_the_wall(flag, wall, reached):
    run = thrown({flag: "C", MIDDLE: "O"} | wall, 1.5, start=cell(1, 3))
    roll_until(run, lambda: run.falls and not run.falling_ms)
    assert run.ball.cell == (flag if reached else run.start)
    run.restart()
    assert run.checkpoint == run.start


def test_a_gate_needs_all_its_own_keys_which_a_fall_keeps_and_a_restart_puts_back():
    keys = {cell(0, 5): "1", cell(2, 5): "1", cell(4, 5): "2"}
    run = run_of(keys | {MIDDLE + 1: "1", cell(9, 0) + 1: "2", cell(6, 5): "O"})

    def passes_after(*visited):
        for tile in visited:
            run.ball.place(tile)
            roll(run, 130)
        run.ball.place(MIDDLE)
        return roll(run, 60, 300).ball.cell != MIDDLE

    assert not passes_after()
    assert not passes_after(cell(0, 5), cell(4, 5))
    assert passes_after(cell(2, 5))
    assert passes_after(cell(6, 5)) and run.falls == 1
    run.restart()
    assert not passes_after()


def test_the_ball_glides_on_ice_and_stops_short_in_sand():
    def glide_px(floor):
        run = thrown({cell(column, 3): floor for column in range(13)}, 0.6, start=cell(0, 3))
        return (roll(run, 250).ball.x - centre_x(run.arena, cell(0, 3))) / PIXEL

    assert glide_px("/") > 3 * glide_px(".") > 9 * glide_px(":") > 0


def test_a_gentle_tilt_still_crosses_sand():
    run = thrown({cell(column, 3): ":" for column in range(13)}, 0)
    assert roll(run, 250, 150).ball.cell > MIDDLE


def test_a_bumper_kicks_harder_than_a_slow_ball_came_and_cannot_be_leaned_through():
    run = thrown({MIDDLE: "B"}, 0.3)
    roll_until(run, lambda: run.score)
    assert run.ball.speed_x < -0.55 * PIXEL
    assert run.elements[0].look() == 1
    assert min(roll(run, 1, 1536).elements[0].distance() for _ in range(400)) > 10 * PIXEL


@pytest.mark.parametrize(("symbol", "east", "south"), [(">", 1, 0), ("v", 0, 1), ("<", -1, 0), ("^", 0, -1)])
def test_a_fan_blows_its_way_as_far_as_the_next_wall(symbol, east, south):
    step = east + south * WIDTH
    run = run_of({MIDDLE: symbol, MIDDLE + 5 * step: "-"})

    def drift(tile):
        run.ball.place(tile)
        roll(run, 5)
        return tuple((speed > 0) - (speed < 0) for speed in (run.ball.speed_x, run.ball.speed_y))

    assert drift(MIDDLE + 2 * step) == drift(MIDDLE + 4 * step) == (east, south)
    assert drift(MIDDLE + 6 * step) == drift(MIDDLE - 2 * step) == (0, 0)


@pytest.mark.parametrize("symbol", "><^V")
def test_a_fan_that_faces_the_border_blows_nowhere(symbol):
    tile = {">": cell(12, 3), "<": cell(0, 3), "^": cell(6, 0), "V": cell(6, 6)}[symbol]
    assert not run_of({tile: symbol}).elements[0].reach()


def test_a_magnet_catches_the_ball_and_holds_it_until_a_firm_tilt():
    run = roll(thrown({MIDDLE: "M"}, 0), 1500)
    assert run.elements[0].distance() < PIXEL
    assert roll(run, 300, 100).ball.cell == MIDDLE
    assert roll(run, 150, 300).ball.cell > MIDDLE + 4


def test_a_magnet_pulls_through_a_wall():
    assert roll(thrown({MIDDLE: "M", MIDDLE - 1: "|"}, 0), 100).ball.offset_x == 2 * PIXEL


def test_a_pin_turns_the_ball():
    assert roll(thrown({MIDDLE + WIDTH + 1: "*"}, 1, 5), 40).ball.speed_y < 0


def clearance_px(run):
    """From the ball's middle to the nearest solid tile, worked out apart from the physics."""

    def gap(place_px, index):
        low = index // 2 * PITCH_PX + index % 2 * WALL_PX
        return max(low - place_px, 0, place_px - low - (CELL_PX if index % 2 else WALL_PX))

    x, y = run.ball.x / PIXEL, run.ball.y / PIXEL
    column, row = (2 * int((place - 1) // PITCH_PX) + 1 for place in (x, y))
    return min(
        (
            math.hypot(gap(x, across), gap(y, down))
            for across in range(column - 1, column + 2)
            for down in range(row - 1, row + 2)
            if run.arena.tiles[down * WIDTH + across]
        ),
        default=PITCH_PX,
    )


@pytest.mark.parametrize("symbols", ["O", "C", "/", ":", "B", "><^V", "M", "B/M>^", "OC/:B><^VM#"])
def test_no_element_puts_the_ball_in_a_wall_or_through_one(symbols):
    for seed in range(8):
        chance = random.Random(seed)
        run = furnished(level_of(cluttered(chance, symbols)))
        cells = [tile for row in range(7) for tile in range(cell(0, row), cell(13, row), 2)]
        for _ in range(40):
            if not run.falling_ms and chance.random() < 0.3:
                run.ball.place(chance.choice([tile for tile in cells if not run.arena.tiles[tile]]))
            angle, size = chance.uniform(0, math.tau), chance.choice([0, 200, 600, 1536])
            for _ in range(chance.randrange(5, 90)):
                x, y, falling = run.ball.x, run.ball.y, run.falling_ms
                run.step(round(size * math.cos(angle)), round(size * math.sin(angle)))
                assert clearance_px(run) > RADIUS / PIXEL - 0.05, (seed, run.steps)
                assert falling or math.hypot(run.ball.x - x, run.ball.y - y) < RADIUS, (seed, run.steps)


def test_every_element_has_symbols_of_its_own_and_a_picture_for_each_look():
    symbols = [(symbol, kind.stands_on) for kind in KINDS for symbol in kind.symbols]
    assert len(set(symbols)) == len(symbols)
    frames = {draw.__name__: draw() for draw in PICTURES}
    assert {name for kind in KINDS for name in (kind.picture, kind.trace) if name} == set(frames)
    run = furnished(level_of(cluttered(random.Random(2), things=60, walls=10)))
    assert {type(element) for element in run.elements} == set(KINDS)
    for element in run.elements:
        assert all(0 <= frame < len(frames[element.trace]) for _, frame in element.traces())
        if element.picture:
            assert element.look() < len(frames[element.picture])
            assert max(frames[element.picture][0].size) <= CELL_PX


@pytest.mark.parametrize(
    ("time_ms", "medal"), [(5096, 4), (5104, 3), (8000, 3), (8104, 2), (16_096, 2), (16_104, 1)]
)
def test_a_time_earns_what_the_result_shows(time_ms, medal):
    assert medals.earned((16_000, 8000, 5000), time_ms) == medal
