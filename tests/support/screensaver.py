"""Ways to put the 3D maze at a chosen moment of a chosen round, and a simulated player."""

import cmath
import math
import random
from collections import deque

import mazes
from marble.screensaver.chart import Chart
from marble.screensaver.round import WIDE, Round
from marble.screensaver.show import OVER, Show
from marble.screensaver.space import CELL, QUARTER, x_of, y_of
from support import probe

_NAMES = """
from marble.screensaver.round import *
from marble.screensaver.show import *
from marble.screensaver.space import Pose
from marble.screensaver.screens.loading import loader
"""


def open_screensaver(sim, loaded=True):
    """Open it, and make `saver`, `Round`, the sizes and the phases names inside."""
    probe.open_mode(sim, "screensaver")
    probe.name_inside(sim, saver="scene")
    sim.exec(_NAMES)
    if loaded:
        sim.exec("while loader.first_person is None: loader.step(game.screen)")
        sim.frames(1)
    return sim


def play_round(sim, seed, has_island=False, size="WIDE"):
    """Begin that round, and make `show` a name inside."""
    sim.exec(f"saver.play_round(Round({seed}, {has_island}, {size})); show = saver.show")
    sim.frames(1)


def skip_to(sim, condition, then_ms=0):
    """Wind the show on until the condition holds, and further, and run the two frames that show it."""
    sim.exec(
        f"while not ({condition}):\n assert show.phase != OVER\n show.advance(20)\nshow.advance({then_ms})"
    )
    sim.frames(2)


def hold_clock(sim, frame_ms=0):
    """Give each frame that length, so that a picture does not depend on how long frames take."""
    sim.exec(f"saver.tick = lambda: {frame_ms}")


def take_over(sim):
    """Tilt ahead until the game notices, and lay the stick flat again."""
    for down in 0, -0.3, 0:
        sim.tilt(0, down)
        sim.frames(100, until=f"bool(game.tilt.y) == {bool(down)}")
        sim.frames(1)


def new_show(seed, has_island=False, size=WIDE):
    played = Round(seed, has_island, size)
    return Show(played, Chart(played.maze, 5, 1))


def moments(show, step_ms):
    while show.phase != OVER:
        yield show
        show.advance(step_ms)


def clearance(maze, x, y):
    """Return the distance from a point to the nearest wall, in cells, by trying all around it."""
    if not (0 < x < maze.width // 2 and 0 < y < maze.height // 2):
        return 0
    gaps = [1]
    for row in range(max(0, 2 * int(y) - 1), min(maze.height, 2 * int(y) + 4)):
        for column in range(max(0, 2 * int(x) - 1), min(maze.width, 2 * int(x) + 4)):
            if (row + column) % 2 and maze.tiles[row * maze.width + column]:
                east, south = abs(x - column / 2) - column % 2 / 2, abs(y - row / 2) - row % 2 / 2
                gaps.append(math.hypot(max(0, east), max(0, south)))
    return min(gaps)


class Player:
    """A simulated player who knows the way, sees late, and has an unsteady hand that moves gradually."""

    def __init__(self, maze, goal, seed, frame_ms, lag_ms=250):
        self._maze, self._moves = maze, mazes.distances(maze, goal)
        self._chance = random.Random(seed)
        self._sights = deque(maxlen=lag_ms // frame_ms + 1)
        self._follow = min(1, frame_ms / 100)
        self._tilt = 0

    def tilt(self, x, y, angle, upside_down):
        """Return the tilt, right and down in g, for a frame in which the camera has this pose."""
        self._sights.append((complex(x, y), 1j ** (angle / QUARTER), upside_down))
        place, ahead, upside_down = self._sights[0]
        maze = self._maze
        cell = maze.start + 2 * (int(place.imag) // CELL * maze.width + int(place.real) // CELL)
        ways = [cell + 2 * step for step in maze.steps if not maze.tiles[cell + step]]
        target = min([cell, *ways], key=self._moves.__getitem__)
        turn = cmath.phase((complex(x_of(maze, target), y_of(maze, target)) - place) / ahead)
        right = max(-0.3, min(0.3, 0.35 * turn)) * (-1 if upside_down else 1)
        wanted = complex(right, -0.3 * max(0, 1 - abs(turn) / 1.3))
        self._tilt += (wanted - self._tilt) * self._follow
        return self._tilt.real + self._chance.gauss(0, 0.02), self._tilt.imag + self._chance.gauss(0, 0.02)
