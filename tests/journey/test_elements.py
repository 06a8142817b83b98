"""What each element does to the ball, and that none can put it in a wall."""

import math
import random

import pytest

from marble.journey import medals
from marble.journey.element import BEAT_MS
from marble.journey.elements import KINDS
from marble.journey.elements.gem import Gem
from marble.journey.elements.mover import FINE, Mover
from marble.journey.level import WIDTH
from marble.rules.physics import CELL_PX, PITCH_PX, PIXEL, RADIUS, STEP_MS, WALL_PX, centre_x
from marblestick.assets.journey_art import PICTURES
from marblestick.assets.journey_art.worlds import meadow
from marblestick.journey.survey import ready_run
from support.levels import cell, clockwork, cluttered, level_of, roll, run_of

MIDDLE = cell(6, 3)


def thrown(symbols, speed, aside_px=0.0, start=None):
    """Return a run whose ball is rolling east along the middle row, at `speed` pixels a step."""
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
    assert run.tune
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
    roll_until(run, lambda: run.tune)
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


def test_the_wind_stops_at_a_shut_gate_and_blows_through_an_open_one():
    run = run_of({cell(2, 3): ">", cell(4, 3) + 1: "1", cell(0, 6): "1"})

    def is_blown(tile):
        run.ball.place(tile)
        return roll(run, 5).ball.speed_x > 0

    def arrows():
        return sum(element.look() == 0 for element in run.elements if element.picture == "wind")

    assert (is_blown(cell(4, 3)), is_blown(cell(5, 3)), arrows()) == (True, False, 0)
    is_blown(cell(0, 6))
    assert (is_blown(cell(4, 3)), is_blown(cell(5, 3)), arrows()) == (True, True, 8)


def test_a_gate_shows_how_many_keys_it_still_wants():
    keys = [cell(0, 5), cell(2, 5), cell(4, 5)]
    run = run_of(dict.fromkeys([*keys, MIDDLE + 1], "2"))
    shown = [run.elements[-1].number]
    for key in keys:
        run.ball.place(key)
        shown.append(roll(run, 3).elements[-1].number)
    run.restart()
    assert [*shown, run.elements[-1].number] == [3, 2, 1, 0, 3]


@pytest.mark.parametrize(
    ("tile", "speed", "taken"), [(MIDDLE, 0.25, 1), (MIDDLE + 1, 0.25, 0), (MIDDLE + 1, 1, 1)]
)
def test_a_gem_is_taken_in_its_cell_or_by_rolling_onto_it_and_is_outside_the_record(tile, speed, taken):
    run = roll(thrown({tile: "$"}, speed), 200)
    assert run.keys == taken * Gem.bit
    assert run.level.content == run_of({}).level.content


def timed(symbols, tile):
    """Return a run whose clock has just started, with the ball at rest in a cell."""
    run = run_of(symbols)
    run.ball.place(tile)
    return roll(run, 1)


@pytest.mark.parametrize(("symbol", "opens_first"), [("T", True), ("U", False)])
def test_a_timed_gate_opens_and_shuts_on_the_beat(symbol, opens_first):
    run = timed({MIDDLE + 1: symbol}, MIDDLE)
    roll(run, 1)
    is_open = [not roll(run, BEAT_MS // STEP_MS // 2).arena.tiles[MIDDLE + 1] for _ in range(5)]
    assert [state == opens_first for state in is_open] == [True, False, False, True, True]


@pytest.mark.parametrize("symbols", [{MIDDLE + 1: "T"}, {MIDDLE + 1: "4", MIDDLE: "4"}])
def test_nothing_shuts_on_the_ball(symbols):
    run = timed(symbols, MIDDLE)
    run.ball.x += 10 * PIXEL
    for _ in range(600):
        assert not roll(run, 1).arena.tiles[MIDDLE + 1] and run.time_ms
    run.ball.place(cell(9, 3))
    assert roll(run, 1 if "4" in symbols.values() else 2).arena.tiles[MIDDLE + 1]


@pytest.mark.parametrize("seconds", [4, 5, 6])
def test_a_switch_opens_its_own_doors_for_as_many_seconds_as_it_shows(seconds):
    other = str(4 + seconds % 3)
    run = timed(
        {MIDDLE: str(seconds), cell(1, 1) + 1: str(seconds), cell(3, 5): other, cell(1, 5) + 1: other}, MIDDLE
    )
    run.ball.place(cell(9, 3))
    (door,) = (element for element in run.elements if element.tile == cell(1, 1) + 1)
    assert run.arena.tiles[cell(1, 5) + 1]
    roll(run, 250)
    door.look()
    assert door.number == seconds - 2
    assert roll_until(run, lambda: run.arena.tiles[door.tile]) * STEP_MS == 1000 * (seconds - 2)
    assert not run.keys


def test_clockwork_stands_still_until_the_clock_starts_and_is_the_same_in_every_run():
    run = ready_run(level_of(clockwork(random.Random(1))))

    def looks(steps):
        roll(run, steps)
        return [(element.look(), element.shift) for element in run.elements if element.animated]

    waiting = looks(50)
    assert looks(333) == waiting
    later = []
    for _ in range(2):
        run.restart()
        run.time_ms = STEP_MS
        later.append(looks(150))
    assert later[0] == later[1] != waiting


def test_a_sliding_wall_pushes_the_ball_off_its_rail_and_comes_back():
    run = timed({cell(4, 3): "W", cell(5, 3): "=", MIDDLE: "=", cell(7, 3): "O"}, MIDDLE)
    (wall,) = (element for element in run.elements if element.picture == "slider")
    roll_until(run, lambda: run.falls)
    places = set()
    for _ in range(2 * BEAT_MS // STEP_MS):
        roll(run, 1)
        wall.look()
        places.add(wall.shift)
    assert places == set(range(2 * PITCH_PX + 1))


def test_a_sliding_wall_waits_quietly_for_a_pinched_ball_and_then_keeps_its_timetable_again():
    run = timed({cell(5, 3): "W", MIDDLE: "=", MIDDLE + 1: "|"}, MIDDLE)
    wall = run.elements[-1]
    roll(run, 80)
    assert sum(roll(run, 1).ball.impact for _ in range(80)) == 0
    assert wall.place_at(run.time_ms) < 8 * FINE < wall.due_at(run.time_ms)
    run.ball.place(cell(9, 5))
    roll(run, 30)
    assert wall.place_at(run.time_ms) == wall.due_at(run.time_ms)


@pytest.mark.parametrize(("symbol", "second"), [("X", cell(7, 3)), ("Y", cell(6, 4))])
def test_a_turnstile_carries_the_ball_round_its_room(symbol, second):
    hub = MIDDLE + WIDTH + 1
    room = {hub + side + along: "#" for side in (-2, 2) for along in (-WIDTH, WIDTH)}
    room |= {hub + side + along: "#" for side in (-2 * WIDTH, 2 * WIDTH) for along in (-1, 1)}
    run = timed(room | {hub: symbol}, MIDDLE)
    visited = [roll(run, 1).ball.cell for _ in range(3 * BEAT_MS // STEP_MS + 100)]
    assert list(dict.fromkeys(visited)) == [MIDDLE, second, cell(7, 4), MIDDLE + cell(7, 4) - second]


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
    """Return the distance from the ball's middle to the nearest solid tile, without using the physics."""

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


def shaken(run, chance, rounds=40):
    """Tilt the board about. After each step the ball must be in no wall, and not have jumped."""
    cells = [tile for row in range(7) for tile in range(cell(0, row), cell(13, row), 2)]
    movers = [element for element in run.elements if isinstance(element, Mover)]
    cells = [at for mover in movers for at in swept_by(mover)] or cells
    for _ in range(rounds):
        if not run.falling_ms and chance.random() < 0.3:
            run.ball.place(chance.choice([at for at in cells if not run.arena.tiles[at]]))
            if any(is_in_the_way(mover) for mover in movers):
                run.ball.place(run.start)
        angle, size = chance.uniform(0, math.tau), chance.choice([0, 200, 600, 1536])
        for _ in range(chance.randrange(5, 90)):
            x, y, falling = run.ball.x, run.ball.y, run.falling_ms
            run.step(round(size * math.cos(angle)), round(size * math.sin(angle)))
            assert clearance_px(run) > RADIUS / PIXEL - 0.05, run.steps
            assert falling or math.hypot(run.ball.x - x, run.ball.y - y) < RADIUS, run.steps
            yield


def is_in_the_way(mover):
    """Return whether the ball was put down on it. `overlap` cannot see a ball that is wholly inside."""
    place = mover.place_at(mover.run.time_ms)
    rail = getattr(mover, "cells", [])
    if mover.ball.cell in rail and abs(rail.index(mover.ball.cell) * PITCH_PX * FINE - place) < 13 * FINE:
        return True
    return mover.overlap(place) > 0 or (mover.picture == "turnstile" and mover.look() != 0)


def swept_by(mover):
    return getattr(mover, "cells", None) or mover.around(mover.tile, 1)


@pytest.mark.parametrize("symbols", ["O", "C", "/", ":", "B", "><^V", "M", "B/M>^", "OC/:B><^VM#"])
def test_no_element_puts_the_ball_in_a_wall_or_through_one(symbols):
    for seed in range(8):
        chance = random.Random(seed)
        assert len(list(shaken(ready_run(level_of(cluttered(chance, symbols))), chance))) > 1000


def test_no_clockwork_puts_the_ball_in_a_wall_or_passes_through_it():
    pinches = 0
    for seed in range(16):
        chance = random.Random(seed)
        run = ready_run(level_of(clockwork(chance)))
        movers = [element for element in run.elements if isinstance(element, Mover)]
        movers = {
            at: [mover for mover in movers if at in mover.reach()] for at in range(len(run.arena.tiles))
        }
        for _ in shaken(run, chance, rounds=60):
            pinches += run.pinched == run.steps
            for mover in movers[run.ball.cell]:
                assert mover.overlap(mover.place_at(run.time_ms)) < 3 * FINE, (seed, run.steps)
    assert pinches > 100


def test_every_element_has_symbols_of_its_own_and_a_picture_for_each_look():
    symbols = [(symbol, kind.stands_on) for kind in KINDS for symbol in kind.symbols]
    assert len(set(symbols)) == len(symbols)
    frames = {draw.__name__: draw() for draw in PICTURES} | {"hole": [meadow.hole()]}
    assert {name for kind in KINDS for name in (kind.picture, kind.trace) if name} | {"number"} == set(frames)
    texts = cluttered(random.Random(2), things=60, walls=10), clockwork(random.Random(2))
    runs = [ready_run(level_of(text)) for text in texts] + [run_of({MIDDLE + n: "$"}) for n in (0, 1)]
    elements = [element for run in runs for element in run.elements]
    assert {type(element) for element in elements} >= set(KINDS)
    for element in elements:
        assert all(0 <= frame < len(frames[element.trace]) for _, frame in element.traces())
        if element.picture:
            assert element.look() < len(frames[element.picture])


@pytest.mark.parametrize(
    ("time_ms", "medal"), [(5096, 4), (5104, 3), (8000, 3), (8104, 2), (16_096, 2), (16_104, 1)]
)
def test_a_time_earns_what_the_result_shows(time_ms, medal):
    assert medals.earned((16_000, 8000, 5000), time_ms) == medal
