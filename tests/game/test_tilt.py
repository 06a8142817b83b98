import itertools
import math
import random

import pytest

from marble.rules.physics import ONE_G, PIXEL, Ball
from marble.rules.tilt import DEFAULT_AXES, Tilt, pose
from support.walls import arena_of


def counts(x, y, z=None):
    z = math.sqrt(1 - x * x - y * y) if z is None else z
    return [round(8192 * part) for part in (x, y, z)]


def lean(reading, level=None, flip=False, sensitivity=3):
    tilt = Tilt()
    tilt.configure(DEFAULT_AXES, level and pose(level), flip, sensitivity)
    tilt.update(reading)
    return tilt.x, tilt.y


def moves(push):
    ball = Ball(arena_of("###", "# #", "###"), 4)
    ball.step(*push)
    return bool(ball.speed_x or ball.speed_y)


def test_the_axes_are_those_of_the_board():
    assert lean(counts(-0.3, 0))[0] > 0 == lean(counts(-0.3, 0))[1]
    assert lean(counts(0, 0.3))[1] > 0 == lean(counts(0, 0.3))[0]
    assert lean(counts(-0.25, 0.125), flip=True) == tuple(-part for part in lean(counts(-0.25, 0.125)))


@pytest.mark.parametrize("sensitivity", [1, 2, 3, 4, 5])
def test_a_sensor_that_is_a_little_off_leaves_the_ball_still_on_a_table(sensitivity):
    for degrees in range(0, 360, 15):
        off = [0.028 * part(math.radians(degrees)) for part in (math.cos, math.sin)]
        assert not moves(lean(counts(*off), sensitivity=sensitivity))


def test_response_is_fine_near_level():
    pushes = [lean(counts(-math.sin(math.radians(tenths / 10)), 0))[0] for tenths in range(15, 100)]
    assert all(0 <= after - before <= 4 for before, after in itertools.pairwise(pushes))
    assert moves(lean(counts(-math.sin(math.radians(2.5)), 0)))


@pytest.mark.parametrize("pitch", [-30, 20, 45, 90, 110, 180])
def test_any_pose_can_be_level_and_steers_as_strongly_as_flat(pitch):
    def held(towards_me, right=0.0):
        pitched, rolled = math.radians(pitch + towards_me), math.radians(right)
        upright = math.cos(rolled)
        return counts(-math.sin(rolled), math.sin(pitched) * upright, math.cos(pitched) * upright)

    flat, _ = lean(counts(-math.sin(math.radians(10)), 0))
    assert lean(held(0), held(0)) == (0, 0)
    assert lean(held(0, right=10), held(0)) == pytest.approx((flat, 0), abs=8)
    # Overhead, the same turn raises the edge that it lowers when the stick is held face up.
    assert lean(held(10), held(0)) == pytest.approx((0, -flat if pitch == 180 else flat), abs=8)


def test_shaking_gives_a_bounded_push_and_no_pose():
    assert max(map(abs, lean([32767, -32768, 32767], sensitivity=5))) <= 1.5 * ONE_G
    assert pose([32767, 0, 0]) is None
    assert pose([0, 0, 0]) is None


def roll(reading, seconds):
    """Return how many pixels the ball rolls on an open floor, with the readings of `reading(time_ms)`."""
    tilt, ball = Tilt(), Ball(arena_of("#" * 41, *["#" + " " * 39 + "#"] * 39, "#" * 41), 21 * 41 + 21)
    start = ball.x, ball.y
    for time_ms in range(0, seconds * 1000, 8):
        now = reading(time_ms)
        tilt.update(now)
        ball.step(tilt.x, tilt.y)
        if time_ms % 112 == 0:
            tilt.watch(112, now)
    return math.dist(start, (ball.x, ball.y)) / PIXEL


@pytest.mark.parametrize("seed", range(8))
def test_a_table_holds_the_ball_though_the_sensor_is_off_and_a_hand_does_not(seed):
    chance = random.Random(seed)

    def table(size):
        x, y = size * math.cos(seed), size * math.sin(seed)
        return lambda _: counts(x + chance.gauss(0, 0.0023), y + chance.gauss(0, 0.0023))

    def hand(time_ms):
        return table(0.04 + 0.012 * math.sin(time_ms / 110))(time_ms)

    assert roll(table(0.04), 10) < 3  # It takes a second to tell.
    assert roll(hand, 10) > 15
    assert roll(table(0.07), 3) > 15


def test_the_table_teaches_it_no_offset():
    tilt = Tilt()
    for _ in range(100):
        tilt.watch(112, counts(0.04, 0))
    tilt.update(counts(0.1, 0))
    assert (tilt.x, tilt.y) == lean(counts(0.1, 0))
