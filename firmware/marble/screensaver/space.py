"""Lengths, angles and places in a maze whose walls are thin lines."""

from marble.rules.const import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Maze

CELL = const(4096)  # Lengths are in these parts of a cell.
QUARTER = const(256)  # Angles are in these parts of a right angle, clockwise from east.
ONE = const(4096)  # of a fraction
CLEARANCE = const(1280)  # No wall may come nearer than this to the camera.

EAST = (1, 0, -1, 0)  # for each heading
SOUTH = (0, 1, 0, -1)


class Pose:
    def __init__(self, x: int = 0, y: int = 0, angle: int = 0) -> None:
        self.x = x
        self.y = y
        self.angle = angle


@micropython.viper
def sine(angle: int) -> int:
    """Return the sine as a fraction, from a polynomial that is right to two parts in `ONE`."""
    folded = (angle + QUARTER & 4 * QUARTER - 1) - QUARTER
    part = (2 * QUARTER - folded if folded > QUARTER else folded) << 6
    square = part * part >> 14
    return part * (25733 - (square * (10538 - (square * 1189 >> 14)) >> 14)) + 32768 >> 16


def cosine(angle: int) -> int:
    return sine(angle + QUARTER)


@micropython.viper
def ease(part: int) -> int:
    """Return a part from 0 to `ONE`, starting and ending gently."""
    return (part * part >> 12) * (3 * ONE - 2 * part) >> 12


def nearest_step(angle: int, steps: int) -> int:
    """Return the nearest of so many steps to a full turn."""
    return (angle * steps + 2 * QUARTER) // (4 * QUARTER) % steps


def shortest_turn(angle: int) -> int:
    """Return the same turn as one of at most half a circle, to the left or the right."""
    return (angle + 2 * QUARTER & 4 * QUARTER - 1) - 2 * QUARTER


def x_of(maze: "Maze", tile: int) -> int:
    """Return how far east the middle of a cell, a wall or a post is."""
    return tile % maze.width * (CELL // 2)


def y_of(maze: "Maze", tile: int) -> int:
    return tile // maze.width * (CELL // 2)


def cell_at(maze: "Maze", x: int, y: int) -> int:
    return maze.start + 2 * (y // CELL * maze.width + x // CELL)
